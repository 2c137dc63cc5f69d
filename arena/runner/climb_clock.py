"""Chooses the clock of a run on the ladder, from what its engines do before game one."""

import dataclasses
import statistics
from collections.abc import Callable

import trio

from arena.config.run_config import RunRequest
from arena.players.snapshot.copies import startable
from arena.players.spec import EngineSpec
from arena.rating.hindrance import LONGER, Hindrance, Trial
from arena.rating.time_budget import best_multiple
from arena.runner.clock_probe import probe_clock_use, undisturbed
from arena.runner.clock_trial import try_clock

# A clock that gives a move more seconds than this hinders no engine, and is slow to try.
_SURELY_ENOUGH = 0.12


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
    factor = await _time_factor(climb.reference_speed)
    trials = {each.name: await _trial(each, factor, climb.pause, status) for each in rated}
    hindrance = next(filter(None, map(Hindrance.of, trials, trials.values())), None)
    own, multiple = trials[hero.name], 1
    if climb.reference_speed:  # a clock that the user gave is left as it is
        if climb.time and climb.projection and own.seconds:
            pace = statistics.fmean(own.seconds)
            multiple = best_multiple(climb.projection, climb.time, slots, pace, bool(hindrance))
        multiple = max(multiple, LONGER if hindrance else 1)
    longer = [dataclasses.replace(each, limit=each.limit.scaled(multiple)) for each in rated]
    request = dataclasses.replace(request, engines=(*longer, *request.engines[len(longer) :]))
    return request.with_event(
        clock_use=dataclasses.replace(use, cost=round(own.cost, 4)),
        hindrance=hindrance,
        clock_multiple=multiple,
        # Twice the time pays for half as many games.
        budget=climb.budget and climb.budget * multiple**0.5,
    )


async def _time_factor(reference_speed: float | None) -> float:
    """By which the games' clocks will be scaled, near enough."""
    if reference_speed is None:
        return 1.0
    from arena.runner.machine_speed import bench_speed  # imports the built-in engines

    return reference_speed / await trio.to_thread.run_sync(bench_speed, abandon_on_cancel=True)


async def _trial(
    engine: EngineSpec, factor: float, pause: float, status: Callable[[str], None]
) -> Trial:
    status(f"Finding out whether the clock is long enough for {engine.name}")
    return await undisturbed(lambda: try_clock(startable(engine), factor, pause))
