"""Turns a stored plan into the request that continues it."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from arena.config.climb import FINEST_PRECISION, seconds_of
from arena.config.events import Fixed, Swiss
from arena.config.run_config import RunConfig, RunRequest
from arena.errors import InputError
from arena.players.build import working_tree
from arena.players.build.make import is_built
from arena.players.snapshot import copies, kept
from arena.players.spec import EngineSpec
from arena.players.spec.program import is_file
from arena.runner.resume import trust
from arena.runner.resume.engines import as_it_is, as_it_was, check_stored, for_todays_tools
from arena.runner.resume.moving import moved_run
from arena.standings.progress import stored_config
from arena.store.database import Results
from arena.store.decoding import decoding
from arena.store.diffs import Change, find_diff
from arena.store.runs import StoredRun, entrants
from arena.text import some_of

_IF_MOVED = "If the run's folder has moved, resume from inside the new one."


@dataclass(frozen=True)
class Changes:
    """What may differ when a run is resumed. None keeps what the run had."""

    games: int | None = None  # a higher number extends the run
    precision: float | None = None
    concurrency: int | None = None
    pgn: Path | None = None
    force: bool = False  # take the engines and the book as they are now, even if they have changed
    epd: Path | None = None
    log: Path | None = None
    rounds: int | None = None  # a higher number extends a Swiss
    ask: trust.Ask = None
    pace: float | None = None
    time: str | None = None  # for a run on the ladder, in all


class Resumption(NamedTuple):
    request: RunRequest
    players: dict[str, int]  # by name, the stored player that each unchanged engine still is
    notices: list[str]  # for the user
    is_own: bool  # this user started the run, or has vouched for it


class Confirmed(NamedTuple):
    """A stored plan with its changes, at a point where nothing has been built or started."""

    request: RunRequest
    is_own: bool


def confirmed(db: Results, run: StoredRun, changes: Changes) -> Confirmed:
    """Raises InputError."""
    before = stored_config(run)
    with decoding(f"the plan of run {run.id}"):
        for engine in effects(before).engines:
            check_stored(engine)
        moved = moved_run(before, db.path)
    request = _extended(moved, changes).settled()
    is_own = trust.confirm(run.id, run.token, effects(before), effects(request), changes.ask)
    return Confirmed(request, is_own)


def resumption(db: Results, run: StoredRun, plan: Confirmed, changes: Changes) -> Resumption:
    """Builds what has to be built. Raises InputError."""
    before, (request, is_own), entered = stored_config(run), plan, entrants(db, run.id)
    if book := request.openings.path:
        if not is_file(Path(book)):
            raise InputError(f"The run's openings, {book}, are gone. Put them back. {_IF_MOVED}")
        if kept.seen(Path(book)).hash != before.openings.hash and not changes.force:
            raise _refusal(f"The book {book}", run)
    _restore_working_trees(db, request.engines)
    pinned, tools = (request.engines, []) if entered else for_todays_tools(request.engines)
    engines = tuple(_continued(engine, run, changes.force) for engine in pinned)
    notices = [*_new_outputs(before, request, changes)]
    if tools:
        notices.append(
            f"While the run waited, {some_of(tools, 4)} changed. Its engines are built with what"
            " there is now."
        )
    notices += [copies.notice(engine) for engine in engines if copies.changed(engine)]
    # Its settings hold paths, so a search by them would miss a player whose folder has moved.
    players = {}
    for stored, engine in zip(before.engines, engines, strict=True):
        versions = [each for each in entered if each.name == engine.name]
        same = [each for each in versions if each.program_hash == engine.digest]
        if known := same or versions * (engine.digest == stored.digest):
            players[engine.name] = known[-1].player_id
    return Resumption(dataclasses.replace(request, engines=engines), players, notices, is_own)


def effects(run: RunRequest) -> trust.Effects:
    """With those of the stages that follow it."""
    stages = [run, *run.later_stages()]
    return trust.Effects(
        [engine for stage in stages for engine in stage.engines],
        [path for stage in stages for path in stage.outputs.files.values()],
        [stage.on_end for stage in stages if stage.on_end],
    )


def _restore_working_trees(db: Results, engines: Sequence[EngineSpec]) -> None:
    """Their commits are in the cache, which may have been cleared."""
    for engine in engines:
        if engine.source and (tree := engine.revision) and tree.edited and not is_built(engine):
            diff = find_diff(db, Change(engine, None, tree.edited, tree.commit))
            if diff and diff.whole:
                working_tree.restore(Path(engine.source.repo), tree.edited, diff.patch)


def _continued(stored: EngineSpec, run: StoredRun, force: bool) -> EngineSpec:
    engine, lost = as_it_was(stored)
    if force and (lost or copies.changed(engine)):
        return as_it_is(engine)
    if lost:
        raise _refusal(f"{engine.name} ({lost})", run, f" {_IF_MOVED}" * lost.endswith("gone"))
    return engine


def _refusal(what: str, run: StoredRun, advice: str = "") -> InputError:
    return InputError(
        f"{what} has changed since run {run.id} began, so its results would mix two"
        f" versions. Put the old one back, start a new run, or add --force to go on.{advice}"
    )


def _new_outputs(before: RunConfig, config: RunRequest, changes: Changes) -> Iterator[str]:
    for kind, old in before.outputs.files.items():
        new = config.outputs.files[kind]
        if old != new and getattr(changes, kind) is None:
            yield f"The run has been moved or copied, so it now writes {new} and not {old}."


def _extended(config: RunRequest, changes: Changes) -> RunRequest:
    if changes.rounds is not None:
        config = _with_rounds(config, changes.rounds)
    if changes.games is not None:
        config = _with_games(config, changes.games)
    if changes.precision is not None or changes.time is not None:
        config = _with_aim(config, changes)
    if changes.concurrency is not None:
        machine = dataclasses.replace(config.machine, concurrency=changes.concurrency)
        config = dataclasses.replace(config, machine=machine)
    if changes.pace is not None:
        machine = dataclasses.replace(config.machine, pace=changes.pace)
        config = dataclasses.replace(config, machine=machine)
    named = {"pgn": changes.pgn, "epd": changes.epd, "log": changes.log}
    files = {kind: str(path.absolute()) for kind, path in named.items() if path}
    return dataclasses.replace(config, outputs=config.outputs.with_files(files))


def _with_rounds(config: RunRequest, rounds: int) -> RunRequest:
    if not isinstance(config.event, Swiss):
        raise InputError("--rounds applies only to a Swiss.")
    if rounds < config.event.rounds:
        raise _not_more(config.event.rounds, "rounds")
    return config.with_event(rounds=rounds)


def _with_aim(config: RunRequest, changes: Changes) -> RunRequest:
    """A climb's new precision or time takes the place of all that ended it before."""
    if config.climb is None:
        flag = "--precision" if changes.time is None else "--time"
        raise InputError(f"{flag} applies only to a gauntlet on the ladder.")
    finer = config.with_event(
        precision=FINEST_PRECISION if changes.precision is None else changes.precision,
        time=None if changes.time is None else seconds_of(changes.time),
        budget=None,
    ).settled()  # checks the precision's range
    cap = max(config.games or 0, finer.event.usual_games or 0)
    return dataclasses.replace(finer, games=cap) if changes.games is None else finer


def _with_games(config: RunRequest, games: int) -> RunRequest:
    if config.in_rounds and games != config.games:
        raise InputError(
            f"Each round of this run is paired by the results of matches of {config.games} games,"
            " so that number cannot change."
            + " --rounds adds rounds."
            * isinstance(config.event, Swiss)
        )
    pairings = config.all_pairings()
    if games < (fewest := min(each.games or 0 for each in pairings)):
        raise _not_more(fewest, "games")
    if isinstance(config.event, Fixed) and config.event.pairings:
        longer = (dataclasses.replace(each, games=max(each.games or 0, games)) for each in pairings)
        config = config.with_event(pairings=tuple(longer))
    return dataclasses.replace(config, games=games)


def _not_more(number: int, what: str) -> InputError:
    return InputError(
        f"The run is already set to {number} {what}. --{what} takes the new number in all,"
        " not the number to add."
    )
