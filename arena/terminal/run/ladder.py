"""The ladder's opponents (rungs), beside a graph of the rated engine's interval."""

from bisect import bisect_left
from collections.abc import Sequence

from arena.rating.ladder import REACH, Placement, Rung
from arena.rating.self_play import LONGEST_LEAD
from arena.standings.climb import LadderClimb
from arena.standings.progress import Progress
from arena.terminal.run.results import BOUND_SIGNS, lead_style
from arena.terminal.widgets import theme
from arena.terminal.widgets.block import Line, fit, gap, length, words
from arena.terminal.widgets.graph import bar_graph, resampled
from arena.terminal.widgets.table import Column, Table, table
from arena.wording.standings import tally_words

_POINTER_WIDTH = 7
_LEAD_STEP = 100
_UNBOUNDED = 10_000  # Elo: the open end of a bound


def rows_of(climb: LadderClimb) -> list[Rung]:
    """The rungs. In self-play there is one, so nameless rows give the graph its scale."""
    if not climb.settings.self_play:
        return climb.rungs
    leads = range(-LONGEST_LEAD, LONGEST_LEAD + 1, _LEAD_STEP)
    return [Rung("", lead) if lead else climb.rungs[0] for lead in leads]


def ladder_lines(
    progress: Progress, climb: LadderClimb, width: int, height: int, verbose: bool
) -> list[Line]:
    """A row for each of the rungs that are nearest the rated engine, the strongest at the top."""
    rated = _shows_ratings(climb, verbose)
    level, rows = climb.placement.level, rows_of(climb)
    centre = len(rows) / 2 if level is None else _position(rows, level) + 0.5
    first = max(0, min(len(rows) - height, round(centre - height / 2)))
    rungs = rows[first : first + height][::-1]
    labels = table(_columns(progress, climb, rungs, rated), width * 3 // 5)
    if not labels:
        return []

    def dot(elo: float) -> int:
        return round(4 * (first + len(rungs) - 1 - _position(rows, elo)) + 1.5)

    dots = 2 * max(1, width - length(labels[0]) - 1 - _POINTER_WIDTH)
    intervals = [_interval(found) for found in resampled(climb.history, dots)] or [None] * dots
    bars = [range(dot(span[1]), dot(span[0]) + 1) if span else range(0) for span in intervals]
    graph = bar_graph(bars, [theme.ACCENT] * len(rungs), range(1, 4 * len(rungs), 4))
    lines = [[*label, gap(1), *row] for label, row in zip(labels, graph, strict=True)]
    if level is not None:
        row = min(len(rungs) - 1, max(0, dot(level) // 4))
        bound = climb.placement.bound
        sign = BOUND_SIGNS[bound.side] if bound else " "
        place = f"{level:z.0f}" if rated else "here"
        lines[row] += fit([words(f" ◂{sign}{place}", theme.TITLE)], _POINTER_WIDTH)
    return lines


def opponents_table(progress: Progress, climb: LadderClimb, verbose: bool) -> Table:
    """The rungs that were played, the strongest at the top, as plain figures."""
    results = {rung: progress.scores.versus(climb.hero, rung.name) for rung in climb.rungs[::-1]}
    played = {rung: each for rung, each in results.items() if each.games}
    points = list(map(tally_words, played.values()))
    elos = Column.of("Ladder", [f"{rung.elo:z.0f}" for rung in played])
    return Table(
        [
            Column.of("Opponent", [progress.labels[rung.name] for rung in played], names=True),
            *[elos] * _shows_ratings(climb, verbose),
            Column.of("Points", points),
            Column.of("Score", [f"{each.score:.0%}" for each in played.values()]),
        ]
    )


def _shows_ratings(climb: LadderClimb, verbose: bool) -> bool:
    """Beside a CCRL rating, the ladder's own figures would be taken for more of the same."""
    return not climb.settings.self_play and (verbose or not climb.settings.predicts)


def _columns(
    progress: Progress, climb: LadderClimb, rungs: Sequence[Rung], rated: bool
) -> list[Column]:
    names, points = [], []
    for rung in rungs:
        results = progress.scores.versus(climb.hero, rung.name)
        label = progress.labels[rung.name] if rung.name else f"a lead of {rung.elo:+}"
        names.append([words(label, None if results.games else theme.FAINT)])
        text = tally_words(results) if results.games else ""
        points.append([words(text.rjust(6), lead_style(results.wins, results.losses))])
    return [
        *[Column.of("", [f"{rung.elo:z.0f}" for rung in rungs], theme.FAINT)] * rated,
        Column.of_engines("", names),
        Column("", points),
    ]


def _interval(found: Placement) -> tuple[float, float] | None:
    if found.bound:
        end = found.bound.elo
        return (end, _UNBOUNDED) if found.bound.side == "at least" else (-_UNBOUNDED, end)
    if found.elo is None or found.error is None:
        return None
    return found.elo - found.error, found.elo + found.error


def _position(rungs: Sequence[Rung], elo: float) -> float:
    """The rating as a number of rungs above the lowest."""
    above = bisect_left(rungs, elo, key=lambda rung: rung.elo)
    if above in (0, len(rungs)):
        end = min(above, len(rungs) - 1)
        return end + (elo - rungs[end].elo) / REACH
    return above - (rungs[above].elo - elo) / (rungs[above].elo - rungs[above - 1].elo)
