"""Resolves a request into the plan that is stored and played."""

import dataclasses
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from arena.config.run_config import RunConfig, RunRequest
from arena.config.tune import with_parameters
from arena.players.build import git
from arena.players.build.make import all_built
from arena.players.player import Identity
from arena.players.snapshot import kept
from arena.players.snapshot.take import with_snapshots
from arena.players.spec import EngineSpec
from arena.players.spec.options import checked_options, without_skipped_options
from arena.runner.climb_clock import with_clock
from arena.store.database import Results
from arena.store.diffs import Diff, changes, store_diff
from arena.store.runs import create_run


def resolved(
    request: RunRequest,
    prepare: Callable[[Sequence[EngineSpec]], Sequence[EngineSpec]] = all_built,
) -> RunRequest:
    """With its engines prepared, their snapshots taken, and its book hashed. Whenever it is played
    from then on, it is the same run. Call it outside trio. Raises InputError."""

    def resolved_once(stage: RunRequest) -> RunRequest:
        """A later stage is resolved with the first, and is then left as it is until its turn."""
        return stage if all(each.snapshot for each in stage.engines) else resolved(stage, prepare)

    book, engines = request.openings, with_snapshots(prepare(request.engines))
    return dataclasses.replace(
        request.with_next_stage(resolved_once),
        engines=engines,
        openings=dataclasses.replace(book, hash=book.path and kept.seen(Path(book.path)).hash),
    )


def store_plan(db: Results, plan: RunConfig) -> int:
    """Store a new run, with the diffs of its git engines. Call it inside `db.transaction()`."""
    # A diff is the user's source code, so it is kept only where it is what the run is about.
    if plan.sprt or any(engine.revision and engine.revision.edited for engine in plan.engines):
        for change in changes(plan.engines):
            assert change.engine.source
            if found := git.diff(Path(change.engine.source.repo), change.old, change.new):
                store_diff(db, Diff(change, *found))
    return create_run(db, plan.kind, plan.to_json(), plan.seed)


async def make_plan(
    request: RunRequest,
    database: Path,
    identities: Sequence[Identity],
    slots: int,
    status: Callable[[str], None],
) -> RunConfig:
    """The request is `resolved`. `identities` are what its engines said on starting."""
    # With its protocol in the plan, no slot has to detect an engine's again.
    engines = tuple(
        without_skipped_options(
            dataclasses.replace(engine, protocol=identity.protocol) if engine.command else engine,
            identity.declared,
        )
        for engine, identity in zip(request.engines, identities, strict=True)
    )
    for stage in request.later_stages():  # so that a mistake does not wait hours for its turn
        for engine, identity in zip(stage.engines, identities, strict=True):
            checked_options(engine, identity.declared)
    request = dataclasses.replace(request, engines=engines)
    if request.climb and request.climb.clock_use is None:  # a resumed run already has it
        request = await with_clock(request, slots, status)
    if request.tune:
        tune = with_parameters(request.tune, engines[0], identities[0].declared)
        request = dataclasses.replace(request, event=tune)
    found: dict[str, Any] = {"database": str(database.resolve())}
    return RunConfig(**vars(request) | found)
