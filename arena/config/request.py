"""Turns flags and a config file into a RunRequest."""

import dataclasses
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from arena.config.climb import as_climb, as_self_play
from arena.config.collection import read_config
from arena.config.engines import read_engines
from arena.config.events import (
    Event,
    Gauntlet,
    Kind,
    Knockout,
    Match,
    Pairing,
    RoundRobin,
    Swiss,
    missing_refused,
)
from arena.config.flags import FLAGS, spelling
from arena.config.on_end import parse_on_end
from arena.config.project import ProjectFile
from arena.config.run_config import Machine, Openings, Outputs, RunRequest
from arena.config.settings import ConfigFile, Settings
from arena.config.tune import as_tune
from arena.errors import InputError
from arena.files.reading import encoding_named
from arena.formats.pgn.extras import parse_extras
from arena.game.records import Adjudication, DrawRule, ResignRule
from arena.openings.shipped_books import shipped_book
from arena.players.limits import Limit
from arena.players.spec import EngineSpec
from arena.rating.sprt import Sprt

_CORES = re.compile(r"(\d{1,4})(?:-(\d{1,4}))?", re.ASCII)
_WITH_THE_LADDER = {
    name for name, flag in FLAGS.items() if flag.panel in ("Rating", "Machines", "Output", "Queue")
}


class Requested(NamedTuple):
    request: RunRequest
    settings: Settings  # for what is not part of the run: the database and the cluster
    as_json: bool  # the file asks for JSON


def read_request(
    kind: Kind, players: Sequence[str], flags: Settings, path: Path | None = None
) -> Requested:
    """`players` and `flags` override the config file at `path`. Raises InputError."""
    file, named = read_config(path, flags.encoding)
    is_project = isinstance(path, ProjectFile)
    field = [] if is_project else file.players or list(named)
    settings = flags.over(file_flags(kind, file, path))
    for_this_run = flags if is_project else settings
    on_ladder = kind == "gauntlet" and _wants_ladder(settings, for_this_run, len(players or field))
    if on_ladder and is_project:  # its conditions are for tests, and would spoil the calibration
        settings = flags.over(_only(file, lambda name: name in _WITH_THE_LADDER))
    _check_relevance(kind, for_this_run, settings)
    # A mistake in any of the file's tables is reported, whether or not that engine plays.
    tables, git = [named[name] for name in file.engines], named.git
    base = path.parent if path and not players else Path.cwd()
    engines = read_engines(players or field, named, base, settings, git)
    heroes = settings.heroes
    if kind == "gauntlet" and path and 0 < len(players) <= heroes and not on_ladder:
        others = read_engines(field, named, path.parent, settings, git)
        heroes = heroes if "heroes" in flags.model_fields_set else len(players)
        engines += [each for each in others if not any(_is_same(each, hero) for hero in engines)]
    pairings = (Pairing(p.engines[0], p.engines[1], flags.games or p.games) for p in file.pairings)
    event = _event(kind, settings, heroes, () if players else tuple(pairings))
    request = _request(event, engines, settings)
    if on_ladder and settings.earlier is not None:
        folder = path.parent if path and flags.earlier is None else Path.cwd()
        (earlier,) = read_engines([settings.earlier], named, folder, settings, git)
        request = as_self_play(request, earlier, settings)
    elif on_ladder:
        playing = {engine.name for engine in engines}
        unused = [each for each in tables if each.elo is not None and each.name not in playing]
        extras = [*engines[1:], *([] if is_project else unused)]
        request = as_climb(request, extras, settings)
    elif for_this_run.time is not None:
        raise InputError(
            "--time is how long a run with --elo may last. The time of a game is --tc."
        )
    if kind == "tune":
        request = as_tune(request, settings)
    return Requested(with_on_end(request, settings, flags, path), settings, file.as_json)


def _wants_ladder(settings: Settings, given: Settings, players: int) -> bool:
    """A project's `earlier` and `time` are for its ratings, and make no other gauntlet one."""
    if any(each is not None for each in (settings.precision, settings.ladder, given.earlier)):
        return True
    return settings.elo and (players <= 1 or given.time is not None)


def with_on_end(
    request: RunRequest, settings: Settings, flags: Settings, path: Path | None
) -> RunRequest:
    """The command of the config file at `path` is run in its folder. Raises InputError."""
    folder = Path(path).parent if path and flags.on_end is None else Path.cwd()
    return dataclasses.replace(request, on_end=parse_on_end(settings.on_end, folder.absolute()))


def match_request(engines: Sequence[EngineSpec], settings: Settings) -> RunRequest:
    """For engines that have been read. Raises InputError."""
    _check_relevance("match", settings, settings)
    return _request(Match(_sprt(settings)), engines, settings)


def file_flags(kind: Kind, file: ConfigFile, path: Path | None) -> Settings:
    """A project's file serves every kind of run, so a flag that is for another is no mistake."""
    if not isinstance(path, ProjectFile):
        return file
    return _only(file, lambda name: FLAGS[name].is_for(kind))


def _only(file: ConfigFile, is_wanted: Callable[[str], bool]) -> Settings:
    return Settings(**{k: v for k, v in file.flags().items() if is_wanted(k)})


def _request(event: Event, engines: Sequence[EngineSpec], settings: Settings) -> RunRequest:
    book, order = settings.openings, settings.order
    if book and (own := shipped_book(book, Path.cwd())):
        book, order = own, order or "random"
    request = RunRequest(
        event,
        engines=tuple(engines),
        games=settings.games,
        paired=not settings.unpaired,
        limit=Limit.parse(settings.tc, settings.movetime, settings.depth, settings.nodes),
        openings=Openings(
            _absolute(book),
            order,
            settings.start,
            settings.plies,
            random_plies=settings.random_plies or 0,
            encoding=settings.encoding and encoding_named(settings.encoding),
        ),
        chess960=settings.chess960,
        adjudication=_adjudication(settings),
        seed=settings.seed,
        note=settings.note,
        machine=Machine(
            settings.concurrency,
            parse_cores(settings.affinity),
            settings.priority,
            pace=settings.pace or 0.0,
        ),
        outputs=Outputs(
            pgn=_absolute(settings.pgn),
            epd=_absolute(settings.epd),
            log=_absolute(settings.log),
            pgn_extras=parse_extras(settings.pgn_extras or ""),
        ),
    )
    if settings.tc is not None and not request.limit:
        raise InputError("--tc inf needs another limit: --movetime, --depth or --nodes.")
    return request


def parse_cores(text: str | None) -> tuple[int, ...] | None:
    """`3,5,7-11`; `all` gives the empty tuple."""
    if text is None or text.strip().lower() == "all":
        return None if text is None else ()
    cores: list[int] = []
    for part in text.split(","):
        found = _CORES.fullmatch(part.strip())
        if not found or not (span := range(int(found[1]), int(found[2] or found[1]) + 1)):
            raise InputError(f"--affinity takes 'all' or cores such as 3,5,7-11, not '{text}'.")
        cores += span
    return tuple(dict.fromkeys(cores))


def _check_relevance(kind: Kind, given: Settings, settings: Settings) -> None:
    for name in sorted(given.model_fields_set):
        flag = FLAGS[name]
        if flag.needs and getattr(settings, flag.needs) is None:
            raise InputError(f"{spelling(name)} means nothing without {spelling(flag.needs)}.")
        # Every run gives Elo figures, so `elo = true` in a shared config file is no mistake.
        if not flag.is_for(kind) and name != "elo":
            commands = " and ".join(f"`arena {each}`" for each in flag.kinds)
            raise InputError(f"{spelling(name)} is for {commands}, not for a {kind}.")


def _is_same(one: EngineSpec, other: EngineSpec) -> bool:
    """Whether a hero on the command line is an engine of the config file, by name or by path."""
    folder = one.directory if one.command[1:] else other.directory  # where its arguments lead
    return dataclasses.replace(one, name=other.name, elo=other.elo, directory=folder) == other


def _event(kind: Kind, settings: Settings, heroes: int, pairings: tuple[Pairing, ...]) -> Event:
    """A climb and a tune are made later, from a gauntlet and a match."""
    if kind == "gauntlet":
        return Gauntlet(heroes, pairings=pairings, missing=settings.missing)
    if kind != "tournament":
        return Match(_sprt(settings), pairings=pairings)
    if settings.swiss is None and not settings.knockout:
        return RoundRobin(pairings=pairings, missing=settings.missing)
    if settings.swiss is not None and settings.knockout:
        raise InputError("Choose --swiss or --knockout, not both.")
    event = Knockout() if settings.swiss is None else Swiss(settings.swiss)
    if settings.missing:
        raise missing_refused("a Swiss or a knockout")
    if pairings:
        raise InputError(
            f"{event.title} makes its own pairings. Leave out those of the config file."
        )
    return event


def _absolute(path: Path | None) -> str | None:
    return None if path is None else str(path.absolute())


def _sprt(settings: Settings) -> Sprt | None:
    if settings.sprt is None:
        return None
    return Sprt.parse(settings.sprt, settings.alpha, settings.beta, settings.sprt_model)


def _adjudication(settings: Settings) -> Adjudication:
    draw = resign = None
    if settings.draw is not None:
        draw = DrawRule(*_numbers("--draw", settings.draw, "FROM_MOVE,MOVES,CP", "34,8,20"))
    if settings.resign is not None:
        moves, score = _numbers("--resign", settings.resign, "MOVES,CP", "3,600")
        resign = ResignRule(moves, score, two_sided=not settings.one_sided)
    syzygy = tuple(str(folder.absolute()) for folder in settings.syzygy)
    return Adjudication(draw, resign, settings.max_moves, syzygy)


def _numbers(flag: str, text: str, form: str, example: str) -> list[int]:
    parts = [part.strip() for part in text.split(",")]
    if len(parts) == len(form.split(",")) and all(re.fullmatch("[0-9]{1,6}", p) for p in parts):
        numbers = [int(part) for part in parts]
        if numbers[-2] > 0:
            return numbers
    raise InputError(f"{flag} takes {form}, such as {example}, not '{text}'.")
