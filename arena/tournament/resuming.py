"""Turns a stored run back into a config, refusing what would make it another run."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

from arena.errors import InputError
from arena.players.fingerprint import engine_files, program_hash
from arena.store.database import Results
from arena.store.runs import StoredRun, entrants
from arena.tournament.config import RunConfig
from arena.tournament.preflight import with_book_hash
from arena.tournament.progress import stored_config


@dataclass(frozen=True)
class Changes:
    """What may differ when a run is resumed. None keeps what the run had."""

    games: int | None = None  # a higher number extends the run
    precision: float | None = None
    concurrency: int | None = None
    pgn: Path | None = None
    force: bool = False  # go on although an engine or the book has changed


def resumed_config(db: Results, run: StoredRun, changes: Changes) -> RunConfig:
    before = stored_config(run)
    config = _extended(before, changes)
    if config.openings.path and not Path(config.openings.path).is_file():
        raise InputError(f"The run's openings, {config.openings.path}, are gone. Put them back.")
    config = with_book_hash(config)
    known = {entrant.name: entrant.program_hash for entrant in entrants(db, run.id)}
    changed = [] if config.openings == before.openings else [f"The book {config.openings.path}"]
    for engine in config.engines:
        if engine.command and not Path(engine.command[0]).is_file():
            raise InputError(f"{engine.name}'s program, {engine.command[0]}, is gone. Put it back.")
        if program_hash(engine) != known[engine.name]:
            files = ", ".join(map(str, engine_files(engine))) or "built in"
            changed.append(f"{engine.name} ({files})")
    if changed and not changes.force:
        raise InputError(
            f"{changed[0]} has changed since run {run.id} began, so its results would mix two"
            " versions. Put the old one back, start a new run, or add --force to go on."
        )
    return config.settled()


def _extended(config: RunConfig, changes: Changes) -> RunConfig:
    fewest = min(each.games or 0 for each in config.all_pairings())
    if changes.games is not None and changes.games < fewest:
        raise InputError(
            f"The run is already set to {fewest} games. --games takes the new number in all,"
            " not the number to add."
        )
    pairings = tuple(
        dataclasses.replace(each, games=max(each.games or 0, changes.games or 0) or None)
        for each in (config.all_pairings() if config.pairings else ())
    )
    climb, games = config.climb, config.games
    if changes.precision is not None:
        if climb is None:
            raise InputError("--precision applies only to a gauntlet on the ladder.")
        climb = dataclasses.replace(climb, precision=changes.precision)
        dataclasses.replace(config, climb=climb).settled()  # checks its range
        games = max(games or 0, climb.usual_cap)
    return dataclasses.replace(
        config,
        games=games if changes.games is None else changes.games,
        pairings=pairings,
        climb=climb,
        concurrency=config.concurrency if changes.concurrency is None else changes.concurrency,
        pgn=str(changes.pgn.absolute()) if changes.pgn else config.pgn,
    )
