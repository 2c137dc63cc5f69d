"""What a run is, how far it has come, and under which conditions it was played."""

from collections.abc import Iterator, Mapping

from arena.config.run_config import RunConfig
from arena.game.records import FORFEITS, Adjudication
from arena.players.limits import Limit
from arena.players.spec.labels import engine_labels
from arena.players.spec.public import file_name
from arena.standings.progress import Progress
from arena.text import counted, some_of
from arena.wording.figure import Figure
from arena.wording.game import ending_words


def run_title(config: RunConfig, labels: Mapping[str, str] | None = None) -> str:
    """'sargon vs turochamp', 'sargon against the ladder', '5 engines'."""
    names = list((labels or engine_labels(config.engines)).values())
    if config.climb and not config.climb.self_play:
        return f"{names[0]} against the ladder"
    if tune := config.tune:
        names = [each.name for each in tune.parameters or tune.asked]  # it may not have begun
        return (
            f"{names[0] if len(names) == 1 else counted(len(names), 'parameter')} of {tune.engine}"
        )
    if len(names) == 2:
        return " vs ".join(names)
    if config.kind == "gauntlet":
        heroes = names[0] if config.heroes == 1 else f"{config.heroes} heroes"
        return f"{heroes} against {counted(len(names) - config.heroes, 'opponent')}"
    return f"{len(names):,} entries" if config.entries else counted(len(names), "engine")


def count_words(progress: Progress) -> str:
    """'29 of 100 games' or, where a stopping rule decides their number, '29 games'."""
    played, total = progress.scores.played, progress.total
    if progress.config.sprt or progress.climb or not total:
        return counted(played, "game")
    return f"{played:,} of {counted(total, 'game')}"


def limit_words(config: RunConfig) -> str:
    """The limit that the engines share, or '' if they differ. On the ladder, the first one's."""
    engines = config.engines[:1] if config.climb else config.engines
    limits = {engine.limit.scaled(config.time_factor) for engine in engines}
    return str(limits.pop()) if len(limits) == 1 else ""


def effort_words(limit: Limit) -> str:
    """'at depth 5', 'at 2,000 nodes' or 'on a clock', to follow an engine's name."""
    fixed = [f"depth {limit.depth}"] * bool(limit.depth)
    fixed += [counted(limit.nodes, "node")] if limit.nodes else []
    return f"at {' and '.join(fixed)}" if fixed else "on a clock"


def limit_meaning(limit: Limit) -> str:
    """'4 seconds a game and 0.04 more for each move', for those who cannot read tc=4+0.04."""
    parts = []
    if tc := limit.tc:
        period = f"for {counted(tc.moves, 'move')}" if tc.moves else "a game"
        more = f" and {tc.increment:g} more for each move" * bool(tc.increment)
        parts.append(f"{tc.base:g} second{'s' * (tc.base != 1)} {period}{more}")
    if limit.movetime:
        parts.append(f"{limit.movetime:g} second{'s' * (limit.movetime != 1)} a move")
    if limit.depth:
        parts.append(f"a search {counted(limit.depth, 'half-move')} ahead")
    if limit.nodes:
        parts.append(f"a search of {counted(limit.nodes, 'position')} a move")
    return ", or ".join(parts) + ", whichever ends first" * (len(parts) > 1)


def limit_figures(config: RunConfig) -> Iterator[Figure]:
    """The limit that the engines share, in words."""
    if shared := limit_words(config):
        limit = config.engines[0].limit.scaled(config.time_factor)
        yield Figure("Limit", f"{shared}: {limit_meaning(limit)}")


def ending_figures(progress: Progress) -> Iterator[Figure]:
    """How the games ended that nobody forfeited."""
    scores = progress.scores
    fair = [
        f"{ending_words(ending)} {count:,}"
        for ending, count in scores.endings.most_common()
        if ending not in FORFEITS
    ]
    yield Figure("Endings", ", ".join(fair) or "none by the rules")
    if scores.repeats:
        repeats = f"{counted(scores.repeats, 'game')} repeated an earlier one: counted, not rated"
        yield Figure("Repeats", repeats, tone="warning")


def shows_ratings(progress: Progress) -> bool:
    """Not in a tune; nor in a match without a given Elo, where each would show half the gap;
    nor for a class, whose few games give points but no rating worth reading."""
    config = progress.config
    if config.tune or (config.entries and progress.ranked_by != "rating"):
        return False
    return config.kind != "match" or any(engine.elo is not None for engine in config.engines)


def left_out_words(progress: Progress) -> str:
    """Why a match's figures count fewer games than its table does; '' if they count all."""
    match, scores = progress.match, progress.scores
    if not match or not (left_out := scores.played - match.stats().games):
        return ""
    rules = ["only whole pairs"] * progress.config.paired + ["no repeats"] * bool(scores.repeats)
    if match.sprt:
        rules.append("nothing past the " + ("verdict" if match.verdict else "first missing game"))
    count = f"{left_out:,} of the {counted(scores.played, 'game')}"
    return f"These figures leave out {count}: they count {', and '.join(rules)}."


def earlier_words(progress: Progress) -> str:
    """The stored games that a run with --missing builds on; '' if there are none."""
    if not (progress.scores.earlier and (earlier := progress.config.earlier)):
        return ""
    runs = f"run{'s' * (len(earlier.runs) > 1)} {some_of(list(map(str, earlier.runs)), 8)}"
    return f"The standings include {counted(progress.scores.earlier, 'game')} from {runs}."


def openings_words(config: RunConfig) -> str:
    """A book goes by its file's name, since the words may be published."""
    book = config.openings.path and file_name(config.openings.path)
    if plies := config.openings.random_plies:
        book = f"{plies} random {'ply' if plies == 1 else 'plies'} after {book or 'the start'}"
    return (book or "the built-in openings") + ", each with both colours" * config.paired


def adjudication_words(rules: Adjudication) -> Iterator[str]:
    if draw := rules.draw:
        yield f"draw from move {draw.after}, after {draw.moves} moves within {draw.score} cp"
    if resign := rules.resign:
        yield f"loss after {resign.moves} moves at {resign.score} cp down"
    if rules.max_moves:
        yield f"draw after {rules.max_moves} moves"
    if rules.syzygy:
        yield "Syzygy tables"
