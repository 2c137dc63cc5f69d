"""A run as plain data: the user's request, and the plan that results.db keeps."""

import dataclasses
import functools
import json
import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

import pydantic

from arena.config.entries import Entries
from arena.config.events import (
    MAX_GAMES,
    Climb,
    Earlier,
    Event,
    Fixed,
    Gauntlet,
    Kind,
    Knockout,
    Match,
    Pairing,
    Swiss,
    Tune,
    check_range,
)
from arena.config.on_end import OnEnd
from arena.config.pairing_order import Order
from arena.formats.pgn.writer import PgnStyle
from arena.game.records import Adjudication, Inspection
from arena.players.limits import DEFAULT_LIMIT, Limit
from arena.players.spec import EngineSpec, unique_names
from arena.rating.sprt import Sprt
from arena.system.cores import Priority

MAX_CONCURRENCY = 1024
MAX_SEED = 2**63 - 1


@dataclass(frozen=True)
class Openings:
    path: str | None = None  # None: the shipped suite
    order: Literal["sequential", "random"] | None = None  # None: random for the shipped suite only
    start: int = 1
    plies: int | None = None
    hash: str | None = None  # of the file; only in a plan
    random_plies: int = 0  # moves drawn by lot that follow each opening
    encoding: str | None = None  # of the file, if the user named one


@dataclass(frozen=True)
class Rotation:
    """The order of pairings, colours and openings. Only `arena fastchess` departs from arena's."""

    order: Order = "arena"  # whose order of pairings, and of colours, is followed
    swap_colours: bool = True  # False: the first engine of a pairing is always White
    reverse_colours: bool = False  # every game has the opposite colours
    fresh_openings: bool = False  # each meeting takes the next opening, and not each round
    meetings_in_a_row: int = 1  # of one pairing, before the next has its turn


@dataclass(frozen=True)
class Machine:
    """How a run uses the computer. None of it changes which games are played."""

    concurrency: int | None = None  # None: one game per usable core, or one in all at a pace
    affinity: tuple[int, ...] | None = None  # cores to pin the slots to; empty: all usable ones
    priority: Priority = "normal"  # of the slots and engines
    wait: float = 0.0  # seconds between the games of a slot
    pace: float = 0.0  # seconds for which each move is shown; 0: as they come


@dataclass(frozen=True)
class Outputs:
    """What a run writes besides the database."""

    pgn: str | None = None
    epd: str | None = None  # takes each game's last position
    log: str | None = None
    tags: dict[str, str] = field(default_factory=dict)  # for each game's PGN
    pgn_extras: tuple[str, ...] = ()  # what a move's comment holds besides score, depth and time
    pgn_style: PgnStyle = field(default_factory=PgnStyle)

    @property
    def files(self) -> dict[str, str]:
        """The paths that are named, by field."""
        named = {"pgn": self.pgn, "epd": self.epd, "log": self.log}
        return {name: path for name, path in named.items() if path}

    def with_files(self, files: Mapping[str, str]) -> Self:
        return dataclasses.replace(self, **dict[str, Any](files))


@dataclass(frozen=True)
class Stage:
    """A run's place in a test."""

    name: str  # of its preset
    then: "RunRequest | None" = None  # the next stage, which is played if this one passes
    after: int | None = None  # the run of the stage that passed before this one


@dataclass(frozen=True)
class RunRequest:
    """What the user asks for, whether in flags, a config file or a fastchess command line.

    Paths are absolute, so that a run can be resumed from any folder.
    """

    event: Event
    engines: tuple[EngineSpec, ...]
    games: int | None = None  # per pairing; in an SPRT or a climb, a cap on the run
    paired: bool = True  # each opening is played with both colours
    limit: Limit = field(default_factory=Limit)  # for engines that have none of their own
    time_factor: float = 1.0  # scales every clock
    openings: Openings = field(default_factory=Openings)
    chess960: bool = False
    adjudication: Adjudication = field(default_factory=Adjudication)
    inspection: Inspection | None = None
    recover: bool = False  # play on, however many games in a row an engine forfeits
    seed: int | None = None  # None: chosen at random
    note: str | None = None  # the user's words on what the run is for
    rotation: Rotation = field(default_factory=Rotation)
    machine: Machine = field(default_factory=Machine)
    outputs: Outputs = field(default_factory=Outputs)
    entries: Entries | None = None  # if its engines were handed in, in a folder
    on_end: OnEnd | None = None
    stage: Stage | None = None  # only in `arena test`

    @property
    def kind(self) -> Kind:
        return self.event.kind

    @property
    def sprt(self) -> Sprt | None:
        return self.event.sprt if isinstance(self.event, Match) else None

    @property
    def climb(self) -> Climb | None:
        return self.event if isinstance(self.event, Climb) else None

    @property
    def tune(self) -> Tune | None:
        return self.event if isinstance(self.event, Tune) else None

    @property
    def in_rounds(self) -> Swiss | Knockout | None:
        return self.event if isinstance(self.event, Swiss | Knockout) else None

    @property
    def missing(self) -> bool:
        return isinstance(self.event, Fixed) and self.event.missing

    @property
    def earlier(self) -> Earlier | None:
        return self.event.earlier if isinstance(self.event, Fixed) else None

    @property
    def heroes(self) -> int:
        """How many of the first engines the run is about; 0 if it is about all alike."""
        return self.event.heroes if isinstance(self.event, Gauntlet) else int(bool(self.climb))

    @property
    def meeting_size(self) -> int:
        """How many games two engines play from one opening."""
        return 2 if self.paired else 1

    def with_event(self, **changes: Any) -> Self:
        return dataclasses.replace(self, event=dataclasses.replace(self.event, **changes))

    def later_stages(self) -> Iterator["RunRequest"]:
        if self.stage and self.stage.then:
            yield self.stage.then
            yield from self.stage.then.later_stages()

    def with_next_stage(self, change: Callable[["RunRequest"], "RunRequest"]) -> Self:
        """With that change made to the stage that follows, if there is one."""
        if not (self.stage and self.stage.then):
            return self
        stage = dataclasses.replace(self.stage, then=change(self.stage.then))
        return dataclasses.replace(self, stage=stage)

    def settled(self) -> Self:
        """With every default filled in and names made unique. Raises InputError."""
        names = list(unique_names(self.engines))
        check_range("number of games", self.games, 1, MAX_GAMES)
        check_range("number of meetings in a row", self.rotation.meetings_in_a_row, 1, MAX_GAMES)
        check_range("seed", self.seed, 0, MAX_SEED)
        check_range("concurrency", self.machine.concurrency, 1, MAX_CONCURRENCY)
        self.event.check(names, self.games, self.meeting_size)
        usual_limit = self.limit or DEFAULT_LIMIT
        return dataclasses.replace(
            self.with_next_stage(RunRequest.settled),
            engines=tuple(
                dataclasses.replace(engine, name=name, limit=engine.limit or usual_limit)
                for engine, name in zip(self.engines, names, strict=True)
            ),
            games=self.games or self.event.usual_games,
            seed=secrets.randbelow(2**31) if self.seed is None else self.seed,
        )

    def all_pairings(self) -> list[Pairing]:
        """Who plays whom, each with its number of games."""
        if isinstance(self.event, Fixed) and self.event.pairings:
            return [Pairing(p.first, p.second, p.games or self.games) for p in self.event.pairings]
        names = [engine.name for engine in self.engines]
        pairs = self.event.opponents(len(names), self.rotation.order)
        return [Pairing(names[first], names[second], self.games) for first, second in pairs]

    def total_games(self) -> int | None:
        """How many games the run has at most; None if only a stopping rule ends it.

        A knockout's matches may turn out shorter or longer than they are counted here.
        """
        if self.earlier:
            return sum(self.earlier.lacking(*each) for each in enumerate(self.all_pairings()))
        if self.in_rounds:
            return self.games and self.in_rounds.match_count(len(self.engines)) * self.games
        games = [self.games] if self.climb else [each.games for each in self.all_pairings()]
        return None if None in games else sum(filter(None, games))


@dataclass(frozen=True)
class RunConfig(RunRequest):
    """The plan: a request with its defaults filled in, and what was found out before game one.

    Besides the fields below, that is the engines' snapshots and protocols, `openings.hash`,
    the clock of a climb and `tune.parameters`. It is made by `runner.plan`, and never changes
    during play.
    """

    database: str = ""  # where it was, so that a resume can tell that it has moved

    def to_json(self) -> str:
        return json.dumps({"kind": self.kind, **dataclasses.asdict(self)})

    @staticmethod
    def from_json(text: str) -> "RunConfig":
        return _adapter().validate_python(json.loads(text))


@functools.cache
def _adapter() -> pydantic.TypeAdapter[RunConfig]:
    return pydantic.TypeAdapter(RunConfig)
