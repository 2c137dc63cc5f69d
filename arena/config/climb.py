"""Makes a climb of a gauntlet: one engine, the hero, is rated by playing the rungs of a ladder that
are closest to its strength, or else an earlier version of itself."""

import dataclasses
from collections.abc import Sequence

from arena.config.events import Climb, missing_refused
from arena.config.ladder_file import LadderFile, read_ladder
from arena.config.run_config import RunRequest
from arena.config.settings import Settings
from arena.errors import InputError
from arena.players.limits import Limit
from arena.players.spec import EngineSpec, unique_names
from arena.quantities import duration
from arena.rating.ladder import SPREAD
from arena.rating.self_play import SelfPlay

DEFAULT_PRECISION = 50.0
# Seconds of play, summed over all games, after which a run that was given no precision and no limit
# settles for a rougher result. With start-up, that is about ten minutes on two cores.
DEFAULT_BUDGET = 1100.0
# Seconds by which a move may overrun its time. Many engines overshoot a short clock, and losses on
# time would hide their strength. The CCRL estimate allows for the time that they really took.
TIME_MARGIN = 30.0
# With --time, a run goes on to this, past which more games do not narrow its interval.
FINEST_PRECISION = 10.0


def as_climb(request: RunRequest, extras: Sequence[EngineSpec], settings: Settings) -> RunRequest:
    """The request's first engine against the ladder, with `extras` as further rungs."""
    ladder, rungs = read_ladder(settings.ladder, request.openings.encoding)
    opponents, request = [*rungs, *extras], _on_ladder(request, ladder, settings)
    for rung in opponents:
        if rung.elo is None:
            raise InputError(f"{rung.name} needs elo=RATING to stand on the ladder.")
    if not opponents:
        raise InputError(f"{settings.ladder} has no engines to climb.")
    request = _against(request, opponents)
    _, *names = unique_names(request.engines)  # a rung is renamed if the hero has its name
    errors = {name: ladder.errors.get(r.name, 0.0) for r, name in zip(rungs, names, strict=False)}
    return request.with_event(rung_errors=errors, projection=ladder.projection())


def as_self_play(request: RunRequest, earlier: EngineSpec, settings: Settings) -> RunRequest:
    """The request's only engine against an earlier version, whose rating `settings` gives."""
    ladder, _ = read_ladder(settings.ladder, request.openings.encoding)
    if ladder.self_play is None:
        raise InputError(f"{settings.ladder} has no [self-play] table, which --earlier needs.")
    if others := request.engines[1:]:
        raise InputError(f"--earlier names the only opponent. Leave out {others[0].name}.")
    request = _on_ladder(request, ladder, settings)
    if earlier.limit != request.engines[0].limit:
        raise InputError(
            "A lead over the earlier version tells a rating only if both have the same limit."
            " Give it as a flag, such as --tc, or leave it out."
        )
    assert settings.listed is not None
    # As an anchor, a rating from the list would be mixed with the rungs' in `arena ratings`.
    request = _against(request, [dataclasses.replace(earlier, elo=None)])
    self_play = SelfPlay(settings.listed, **ladder.self_play.model_dump())
    return request.with_event(scale="the lead over the earlier version", self_play=self_play)


def seconds_of(time: str) -> float:
    """The value of --time. Raises InputError."""
    if not (seconds := duration(time)):
        raise InputError(
            f"--time takes how long the whole run may last, such as 30m or 2h, not '{time:.80}'."
            " The time of a game is --tc."
        )
    return seconds


def _on_ladder(request: RunRequest, ladder: LadderFile, settings: Settings) -> RunRequest:
    if not request.engines or request.heroes != 1:
        raise InputError("The ladder rates one engine: arena gauntlet ENGINE --elo")
    if request.missing:
        raise missing_refused("the ladder")
    on_default_clock = not (request.engines[0].limit or request.limit)
    time = None if settings.time is None else seconds_of(settings.time)
    precision = settings.precision
    climb = Climb(
        (FINEST_PRECISION if time else DEFAULT_PRECISION) if precision is None else precision,
        ladder.scale,
        ladder.scale_error,
        reference_speed=ladder.speed if on_default_clock else None,
        spread=SPREAD,
        pause=ladder.pause,
        budget=DEFAULT_BUDGET if on_default_clock and precision is None and not time else None,
        time=time,
    )
    return dataclasses.replace(request, event=climb, limit=request.limit or Limit.parse(ladder.tc))


def _against(request: RunRequest, opponents: Sequence[EngineSpec]) -> RunRequest:
    engines = dataclasses.replace(request.engines[0], elo=None), *opponents
    return dataclasses.replace(request, engines=tuple(map(_with_time_margin, engines)))


def _with_time_margin(engine: EngineSpec) -> EngineSpec:
    if engine.time_margin is None:
        return dataclasses.replace(engine, time_margin=TIME_MARGIN)
    return engine
