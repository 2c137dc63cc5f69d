"""Chooses the clock of a run on the ladder, from what its engines do before game one."""

import dataclasses
import statistics
from collections.abc import Callable

import trio

from arena.config.run_config import RunRequest
from arena.players.snapshot.copies import startable
from arena.players.spec import EngineSpec
from arena.rating.hindrance import LONGER, Hindrance, Trial
from arena.rating.time_budget import UsualClock, best_multiple
from arena.runner.clock_probe import probe_clock_use, undisturbed
from arena.runner.clock_trial import try_clock

# A clock that gives a move more seconds than this hinders no engine, and is slow to try.
_SURELY_ENOUGH = 0.12
# A fast machine shortens the clock to no less than this share, because engines' reserves and timers
# are in real milliseconds. What they gain from the rest of its speed leaves less to project.
_LEAST_FACTOR = 0.8


async def with_clock(request: RunRequest, slots: int, status: Callable[[str], None]) -> RunRequest:
    """With `clock_use` filled in, and the default clock made longer where that is better for a run
    with so many `slots`."""
    climb, hero = request.climb, request.engines[0]
    assert climb
    if hero.limit.timed:
        status(f"Finding out whether {hero.name} uses its clock")
    use = await probe_clock_use(startable(hero))
    tc = hero.limit.tc
    if use.fixed or not (tc and climb.predicts) or tc.per_move > _SURELY_ENOUGH:
        return request.with_event(clock_use=use)
    rated = request.engines[: 2 if climb.self_play else 1]
    reference, factor = None, 1.0
    if climb.reference_speed:  # a clock that the user gave is left as it is
        speed = await _speed()
        reference = max(climb.reference_speed, round(_LEAST_FACTOR * speed))
        factor = reference / speed
    trials = {each.name: await _trial(each, factor, climb.pause, status) for each in rated}
    hindrance = next(filter(None, map(Hindrance.of, trials, trials.values())), None)
    own, multiple = trials[hero.name], 1
    use = dataclasses.replace(use, cost=round(own.cost, 4))
    if reference:
        if climb.time and (projection := climb.projection) and own.seconds:
            pace = statistics.fmean(own.seconds)
            doublings = use.doublings(pace, speed / projection.speed)
            usual = UsualClock(pace, doublings, bool(hindrance))
            multiple = best_multiple(projection, climb.time, slots, usual)
        multiple = max(multiple, LONGER if hindrance else 1)
    longer = [dataclasses.replace(each, limit=each.limit.scaled(multiple)) for each in rated]
    request = dataclasses.replace(request, engines=(*longer, *request.engines[len(longer) :]))
    return request.with_event(
        reference_speed=reference,
        clock_use=use,
        hindrance=hindrance,
        clock_multiple=multiple,
        # Twice the time pays for half as many games.
        budget=climb.budget and climb.budget * multiple**0.5,
    )


async def _speed() -> float:
    """By which the games' clocks will be scaled, near enough."""
    from arena.runner.machine_speed import bench_speed  # imports the built-in engines

    return await trio.to_thread.run_sync(bench_speed, abandon_on_cancel=True)


async def _trial(
    engine: EngineSpec, factor: float, pause: float, status: Callable[[str], None]
) -> Trial:
    status(f"Finding out whether the clock is long enough for {engine.name}")
    return await undisturbed(lambda: try_clock(startable(engine), factor, pause))
