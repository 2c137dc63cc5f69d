"""The charts of a run: how its figures moved, and how its engines used their time."""

from collections.abc import Iterator, Mapping

from arena.pages.charts import Chart, Mark, line_chart
from arena.pages.text import Label, clipped
from arena.standings.history import MOST_FOLLOWED, History, Point
from arena.standings.tuner import Tuner
from arena.store.digest import STRETCH, Effort
from arena.wording.format import format_move_time
from arena.wording.match import hypotheses_words
from arena.wording.tuning import tuned_words

_RARE_MOVE = 0.05  # a move number that fewer of the games reach is left out of the time chart


def history_charts(history: History, label: Label) -> list[Chart]:
    tuner = history.progress and history.progress.tuner
    charts = _tune_charts(tuner) if tuner else [_llr_chart(history), _elo_chart(history, label)]
    return list(filter(None, charts))


def time_chart(efforts: Mapping[str, Effort]) -> Chart | None:
    series = {}
    for name, effort in list(efforts.items())[:MOST_FOLLOWED]:
        least = _RARE_MOVE * max((count for _, count, _ in effort.by_move), default=0)
        series[name] = [Point(at, mean) for at, count, mean in effort.by_move if count >= least]
    caption = f"The mean time of a move, {STRETCH} moves at a time." + (
        f" Shown are the top {MOST_FOLLOWED}." * (len(efforts) > MOST_FOLLOWED)
    )
    return line_chart(
        "Time through the game", caption, series, format_move_time, x_name="move", from_zero=True
    )


def _llr_chart(history: History) -> Chart | None:
    if not (sprt := history.progress and history.progress.config.sprt):
        return None
    return line_chart(
        "Log-likelihood ratio",
        f"SPRT {hypotheses_words(sprt)}. The test ends when the line reaches a bound.",
        {"LLR": [Point(0, 0.0), *history.llr]},
        "{:zg}".format,
        rules=[
            Mark(sprt.upper, f"accept H1: {sprt.upper:.2f}", "good"),
            Mark(sprt.lower, f"accept H0: {sprt.lower:.2f}", "bad"),
        ],
    )


def _elo_chart(history: History, label: Label) -> Chart | None:
    progress = history.progress
    match, climb = progress and progress.match, progress and progress.climb
    is_lead = match or (climb and climb.settings.self_play)
    absolute = not is_lead and any(
        row.absolute for row in history.standings if row.name in history.elo
    )
    rated = sum(row.elo is not None and not row.anchored for row in history.standings)
    whose = " of the first line" * (len(history.elo) > 2)
    caption = f"As the games came in. Shading marks the 95% interval{whose}."
    if not is_lead and rated > len(history.elo):
        caption += f" Shown are {len(history.elo)} of the {rated:,} rated players."
    return line_chart(
        "Elo difference" if is_lead else "Rating on the ladder" if climb else "Elo",
        caption,
        {label(name): points for name, points in history.elo.items()},
        lambda elo: f"{elo:{'' if absolute or not elo else '+'}g}",
        rules=[] if absolute else [Mark(0, "")],
    )


def _tune_charts(tuner: Tuner) -> Iterator[Chart | None]:
    """Of the parameters that moved most."""
    results, history = tuner.results(), tuner.history()
    by_move = sorted(
        range(len(results)), key=lambda at: -abs(results[at].change) / (results[at].chance or 1)
    )
    for at in sorted(by_move[:MOST_FOLLOWED]):
        each, words = results[at].parameter, tuned_words(results[at])
        yield line_chart(
            clipped(each.name),
            f"From {words.start} to {words.value}. Chance alone could move it by {words.chance}.",
            {each.name: [Point(2 * pairs, values[at]) for pairs, values in history]},
            "{:zg}".format,
            rules=[Mark(each.start, "start")],
            least_margin=each.c_end / 4,
        )
