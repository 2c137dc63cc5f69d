"""An engine's rating on the ladder, and how far it can be trusted."""

from collections.abc import Iterator

from arena.config.run_config import RunConfig
from arena.players.limits import Limit
from arena.rating.ccrl import CCRL_SECONDS, Estimate
from arena.rating.ladder import Placement
from arena.standings.climb import LadderClimb
from arena.text import counted
from arena.wording.climb_clock import clock_sentence
from arena.wording.figure import Figure
from arena.wording.format import format_move_time
from arena.wording.match import bound_words
from arena.wording.run import limit_meaning, limit_words, openings_words

_LADDER_NOTE = (
    "The ladder is a set of opponents of known strength. The engine meets those nearest to its own"
    " level, until its rating is known well enough."
)
GRAPH_NOTE = "where its level may lie, game by game"


def about_words(climb: LadderClimb) -> str:
    """What kind of run it is, for a reader who did not start it."""
    if climb.settings.self_play:
        return "The engine plays an earlier version of itself, whose rating is on the list."
    return f"{_LADDER_NOTE} {next_to_beat_words(climb)}".strip()


def measured_figure(climb: LadderClimb, found: Placement | None = None) -> Figure:
    """What the games themselves give: the place on the ladder, or the lead in self-play."""
    found = found or climb.placement
    if not climb.settings.self_play:
        return placement_figure(found)
    if found.elo is not None:
        return Figure("Lead", f"{found.elo:+z.0f}", f"± {found.error:.0f}")
    return Figure("Lead", bound_words(found.bound) if found.bound else "no games yet")


def placement_figure(found: Placement) -> Figure:
    """'1834 ± 49' or 'at least 2731'."""
    if found.elo is not None:
        return Figure("Ladder", f"{found.elo:z.0f}", f"± {found.error:.0f}")
    return Figure(
        "Ladder", bound_words(found.bound, signed=False) if found.bound else "no games yet"
    )


def ccrl_figure(estimate: Estimate) -> Figure:
    """'1840 (1650 to 2030)' or 'at least 3350'. Rounded to tens, as the error is far larger."""
    elo, low, high = (None if each is None else round(each / 10) * 10 for each in estimate)
    value, margin, within = str(elo), f"({low} to {high})", "in that range"
    if elo is None:
        value, margin = f"at most {high}" if low is None else f"at least {low}", ""
        within = "within that bound"
    meaning = (
        "This is what it should expect on CCRL Blitz, a public list of chess engines. It is not a"
        f" human rating. 19 times in 20, the listed rating would be {within}."
    )
    return Figure("CCRL Blitz rating", value, margin, meaning=meaning, main=True)


def rating_figure(climb: LadderClimb, found: Placement | None = None) -> Figure:
    """The result: on CCRL's scale if the ladder is calibrated for it, and else on the ladder's."""
    found = found or climb.placement
    if estimate := climb.ccrl(found):
        return ccrl_figure(estimate)
    meaning = "Its strength on the scale of its opponents' ratings, with a 95% margin."
    return placement_figure(found)._replace(label="Rating", meaning=meaning, main=True)


def rating_so_far(climb: LadderClimb, found: Placement, verbose: bool = False) -> str:
    """On one line: 'CCRL Blitz 1840 (1650 to 2030)', and if `verbose` ', ladder 1834 ± 49'.
    From a ladder that is not calibrated, 'Elo 1834 ± 49'."""
    measured = measured_figure(climb, found)
    if estimate := climb.ccrl(found):
        more = f", {measured.label.lower()} {measured.text}"
        return f"CCRL Blitz {ccrl_figure(estimate).text}" + more * verbose
    return f"Elo {measured.text}"


def next_to_beat_words(climb: LadderClimb) -> str:
    """What the rating means, in a sentence that names engines as they are typed. It is '' if the
    ladder has no built-in engine to name."""
    beaten, following, is_level = climb.milestones()
    # The rating may be for a longer clock, but these engines were met on this one.
    it = "On this clock it" if climb.doublings else "It"
    level = ", which it may already match" * is_level
    if beaten and following:
        return f"{it} beats `{beaten}`, and the next to beat is `{following}`{level}."
    if beaten:
        return f"{it} beats `{beaten}`, the strongest built-in engine on the ladder."
    if following:
        return f"The first built-in engine to beat is `{following}`{level}."
    return ""


def rungs_words(config: RunConfig) -> str:
    """What the opponents are, since a name such as noisy-37 does not say."""
    if config.climb and config.climb.self_play:
        return "Its points against its earlier version."
    stems = {each.name.split("-")[0] for each in config.engines[1:] if each.builtin == "yardstick"}
    names = ", ".join(sorted(stems - {"yardstick"}))
    aliases = f" Those called {names} are the built-in yardstick, held back." * bool(names)
    return f"Its points against opponents of known strength, the strongest first.{aliases}"


def ladder_figures(climb: LadderClimb, config: RunConfig) -> Iterator[Figure]:
    """The details of `rating_figure`: how it came about, and each source of uncertainty."""
    found, settings = climb.placement, climb.settings
    if sentence := clock_sentence(config):
        yield Figure("Clock", sentence)
    if self_play := settings.self_play:
        lead, earlier = measured_figure(climb), config.engines[1].name
        yield Figure(
            lead.label,
            f"{lead.text} over {earlier}, which is listed at {self_play.listed:.0f}. Such a lead"
            f" counts at {self_play.share:.0%}, as it has for other engines on that list.",
        )
        yield from _sampling(climb)
    elif climb.ccrl():
        yield Figure("Search", _search_words(climb, config.engines[0].limit))
        meaning = (
            "What the games measured, on the scale of the opponents' ratings. The CCRL rating is"
            " worked out from it. Compare versions by this figure, as its margin is narrower."
        )
        yield placement_figure(found)._replace(meaning=meaning, technical=True)
        yield from _sampling(climb)
        yield Figure("Scale", settings.scale, technical=True)
    else:
        yield from _sampling(climb)
        yield Figure("Scale", settings.scale, technical=settings.projection is not None)
        if settings.projection is None:
            doubt = f"±{settings.scale_error:.0f} in the ladder's tie to that scale"
            if found.scale_error:
                doubt += f", and ±{found.scale_error:.0f} in the ratings of the rungs played"
            yield Figure("Scale error", f"{doubt}; more games do not narrow this")
    if fair := climb.without_forfeits():
        pairs = f"from the {counted(fair.pairs, 'pair')} in which no game was forfeited"
        yield Figure("No forfeits", f"{rating_so_far(climb, fair)}, {pairs}")
    if climb.pace.overshoots:
        yield Figure("Overshoots", _overshoot_words(climb))
    conditions = f"{_clock_words(climb, config)}, {openings_words(config)}"
    yield Figure("Conditions", conditions, technical=True)


def _search_words(climb: LadderClimb, limit: Limit) -> str:
    """Whether the CCRL rating is of the engine as it played, or projected to a longer clock."""
    use, seconds = climb.settings.clock_use, climb.pace.seconds_per_move
    if not limit.timed:
        return (
            f"It was held to {limit_meaning(limit)}, and is rated as it played."
            " On a clock it may search deeper, and rate far higher."
        )
    if use is None or use.fixed or seconds is None:
        return "It thinks no longer when it has more time, so it is rated as it played."
    there = "CCRL's longer clock, 2 minutes a game and 1 second a move"
    if use.ceiling is not None and use.ceiling < CCRL_SECONDS:
        there = f"the {format_move_time(use.ceiling)} that it would take on {there}"
    return (
        "It searches deeper when it has more time. The rating is projected from the"
        f" {format_move_time(seconds)} a move that it took here to {there}. Held to a shallow"
        " depth, it would rate far lower."
    )


def _overshoot_words(climb: LadderClimb) -> str:
    pace = climb.pace
    return (
        f"{counted(pace.overshoots, 'late move')} in {pace.overshot_games:,} of"
        f" {counted(pace.games, 'game')}, forgiven here; in a match those games are lost on time"
    )


def _sampling(climb: LadderClimb) -> Iterator[Figure]:
    found, precision = climb.placement, climb.settings.precision
    pairs = f"from {counted(found.pairs, 'pair')} of games"
    meaning = "The part of the doubt that is the luck of the games. More games narrow it."
    if found.bound:
        end = "above the top" if found.bound.side == "at least" else "below the bottom"
        why = f"it is {end} of the ladder"
        if climb.settings.self_play:
            why = "the versions are too far apart, so rate it without --earlier"
        why = why if found.done else "the games so far give no more"
        yield Figure("Sampling", f"a 95% bound {pairs}: {why}", meaning=meaning)
    elif found.error is not None:
        short = "" if found.done else f", short of the ±{precision:g} asked for"
        if climb.settings.time and not found.done:
            short = "" if climb.out_of_time else ", in less than the time that was asked for"
        elif climb.out_of_time and not found.done:
            short = f"; to go on to ±{precision:g}: arena resume --precision {precision:g}"
        text = f"±{found.error:.0f} at 95%, {pairs}{short}"
        yield Figure("Sampling", text, meaning=meaning, technical=not short)


def _clock_words(climb: LadderClimb, config: RunConfig) -> str:
    words, limit = limit_words(config), config.engines[0].limit
    reference, pace = climb.settings.reference_speed, climb.pace
    if reference and pace.games:
        least, most = reference / pace.fastest_speed, reference / pace.slowest_speed
        return f"{words} times {least:.2f} to {most:.2f} for this machine's speed"
    if config.time_factor != 1 and limit.timed:
        return f"{words} ({limit} scaled to this machine)"
    return words
