"""The kinds of run. Each has the settings that are its own, and says who may meet whom."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

import pydantic

from arena.config import pairing_order
from arena.config.pairing_order import Order
from arena.errors import InputError, suggestion
from arena.formats.parameters import ParameterLine
from arena.rating.ccrl import ClockUse, Projection
from arena.rating.hindrance import Hindrance
from arena.rating.ladder import NARROW_SPREAD
from arena.rating.self_play import SelfPlay
from arena.rating.sprt import Sprt
from arena.rating.spsa import Parameter
from arena.text import counted

Kind = Literal["match", "gauntlet", "tournament", "tune"]  # the command that starts a run
KINDS: tuple[Kind, ...] = ("match", "gauntlet", "tournament", "tune")

MAX_GAMES = 100_000_000
MAX_ENGINES = 1000


@dataclass(frozen=True)
class Pairing:
    """Two engines, by name. The first is White in the odd games."""

    first: str
    second: str
    games: int | None = None  # None: the run's number


@dataclass(frozen=True)
class Earlier:
    """The stored games that a run with --missing counts, as they were when it began."""

    names: dict[int, str]  # by entrant of an earlier run, the engine of this run that it is
    newest_game: int  # the id of the last game that was stored by then
    runs: tuple[int, ...]  # those that have any of the games
    # By place in `all_pairings()`: the whole pairs, and the ids of games that are half of one.
    pairs: tuple[int, ...]
    halves: dict[int, tuple[int, ...]]

    def lacking(self, index: int, pairing: Pairing) -> int:
        """How many of the pairing's games are not stored."""
        stored = 2 * self.pairs[index] + len(self.halves.get(index, ()))
        return max(0, (pairing.games or 0) - stored)


class _Event:
    """Each kind also has a field `type`, by which a stored plan is read back."""

    kind: ClassVar[Kind]

    @property
    def usual_games(self) -> int | None:
        """For each pairing, unless the user gives a number. None for no end."""
        return 100

    def opponents(self, engines: int, order: Order) -> list[tuple[int, int]]:
        """Who may meet whom, as indices."""
        return pairing_order.round_robin(engines, order)

    def check(self, names: Sequence[str], games: int | None, meeting_size: int) -> None:
        """Raises InputError unless these engines can play it."""
        if not 2 <= len(names) <= MAX_ENGINES:
            raise InputError(
                f"A {self.kind} takes 2 to {MAX_ENGINES:,} engines, not {len(names):,}."
                + " Name opponents, or add --elo to use the ladder." * (self.kind == "gauntlet")
            )


@dataclass(frozen=True, kw_only=True)
class Fixed(_Event):
    """A run whose every pairing is known in advance."""

    pairings: tuple[Pairing, ...] = ()  # if given, only these are played
    missing: bool = False  # play only what the database lacks
    earlier: Earlier | None = None  # what it has; the run fills this in

    def check(self, names: Sequence[str], games: int | None, meeting_size: int) -> None:
        super().check(names, games, meeting_size)
        for pairing in self.pairings:
            check_range("number of games", pairing.games, 1, MAX_GAMES)
            for name in (pairing.first, pairing.second):
                if name not in names:
                    raise InputError(
                        f"A pairing names no engine: '{name}'.{suggestion(name, names)}"
                    )
            if pairing.first == pairing.second:
                raise InputError(f"A pairing needs two engines, not '{pairing.first}' twice.")
        distinct = {frozenset((each.first, each.second)) for each in self.pairings}
        if len(distinct) < len(self.pairings):
            raise InputError("Two pairings name the same engines. Merge them into one.")


@dataclass(frozen=True)
class Match(Fixed):
    kind: ClassVar[Kind] = "match"
    type: Literal["match"] = field(default="match", kw_only=True)
    sprt: Sprt | None = None

    @property
    def usual_games(self) -> int | None:
        return None if self.sprt else super().usual_games

    def check(self, names: Sequence[str], games: int | None, meeting_size: int) -> None:
        if len(names) != 2:
            more, fewer = "For more, use `arena tournament`.", "Example: arena match ./new ./old"
            advice = more if len(names) > 2 else fewer
            raise InputError(f"A match takes two engines, not {len(names)}. {advice}")
        super().check(names, games, meeting_size)


@dataclass(frozen=True)
class Gauntlet(Fixed):
    kind: ClassVar[Kind] = "gauntlet"
    type: Literal["gauntlet"] = field(default="gauntlet", kw_only=True)
    heroes: int = 1  # the first this many engines play each of the rest
    heroes_meet: bool = False  # and each other

    def opponents(self, engines: int, order: Order) -> list[tuple[int, int]]:
        return pairing_order.gauntlet(engines, self.heroes, self.heroes_meet, order)

    def check(self, names: Sequence[str], games: int | None, meeting_size: int) -> None:
        super().check(names, games, meeting_size)
        if not 1 <= self.heroes < len(names):
            raise InputError(f"Of {len(names)} engines, 1 to {len(names) - 1} can be heroes.")


@dataclass(frozen=True)
class RoundRobin(Fixed):
    kind: ClassVar[Kind] = "tournament"
    type: Literal["round-robin"] = field(default="round-robin", kw_only=True)
    pyramid: bool = False  # each engine in turn takes on all those before it

    def opponents(self, engines: int, order: Order) -> list[tuple[int, int]]:
        return pairing_order.pyramid(engines) if self.pyramid else super().opponents(engines, order)


class InRounds(_Event):
    """A tournament in which the results so far decide who meets next."""

    kind: ClassVar[Kind] = "tournament"
    title: ClassVar[str]

    @property
    def usual_games(self) -> int:
        return 2

    def check(self, names: Sequence[str], games: int | None, meeting_size: int) -> None:
        super().check(names, games, meeting_size)
        if games and games % meeting_size:
            raise InputError(
                f"{self.title} plays each opening with both colours, so its matches cannot have"
                f" {counted(games, 'game')}. Give an even number."
            )


@dataclass(frozen=True)
class Swiss(InRounds):
    title: ClassVar[str] = "A Swiss"
    type: Literal["swiss"] = field(default="swiss", kw_only=True)
    rounds: int

    def round_count(self, engines: int) -> int:
        return self.rounds

    def match_count(self, engines: int) -> int:
        return self.rounds * (engines // 2)

    def check(self, names: Sequence[str], games: int | None, meeting_size: int) -> None:
        super().check(names, games, meeting_size)
        most = len(names) - 1 + len(names) % 2
        if not 1 <= self.rounds <= most:
            raise InputError(
                f"A Swiss of {len(names):,} engines takes 1 to {most:,} rounds, not"
                f" {self.rounds}. By then each could have met all the others."
            )


@dataclass(frozen=True)
class Knockout(InRounds):
    title: ClassVar[str] = "A knockout"
    type: Literal["knockout"] = field(default="knockout", kw_only=True)
    seeds: int | None = None  # the engines after this many are placed by lot

    def round_count(self, engines: int) -> int:
        return (engines - 1).bit_length()

    def match_count(self, engines: int) -> int:
        return engines - 1


@dataclass(frozen=True)
class Climb(_Event):
    """A gauntlet whose first engine meets opponents picked from the others, the ladder's rungs."""

    kind: ClassVar[Kind] = "gauntlet"
    type: Literal["climb"] = field(default="climb", kw_only=True)
    precision: float  # stop once the 95% interval is this narrow, either way
    scale: str  # names the scale of the rungs' ratings
    scale_error: float  # the 95% error of that scale as a whole
    rung_errors: dict[str, float] = field(default_factory=dict)
    reference_speed: float | None = None  # clocks are scaled as for a machine of this speed
    spread: float = NARROW_SPREAD  # opponents come from this far either side of the estimate
    pause: float = 0.02  # the fewest seconds that a rung takes to answer an engine on a clock
    budget: float | None = None  # seconds of play after which a rougher result will do
    time: float | None = None  # seconds, by the clock on the wall, after which the run ends
    projection: Projection | None = None  # to CCRL Blitz, if the ladder is calibrated for it
    self_play: SelfPlay | None = None  # in its place, if the only rung is an earlier version
    # The rest is only in a plan.
    clock_use: ClockUse | None = None  # the first engine's
    hindrance: Hindrance | None = None
    clock_multiple: float = 1  # by which the default clock was made longer

    @property
    def predicts(self) -> bool:
        """Whether the result is a rating on CCRL Blitz, and not one on the ladder's own scale."""
        return bool(self.projection or self.self_play)

    @property
    def usual_games(self) -> int:
        """A cap: several times as many as this precision usually needs."""
        return 2 * round(500 * max(1, 50 / self.precision) ** 2)

    def opponents(self, engines: int, order: Order) -> list[tuple[int, int]]:
        return pairing_order.gauntlet(engines, 1, False, order)

    def check(self, names: Sequence[str], games: int | None, meeting_size: int) -> None:
        super().check(names, games, meeting_size)
        check_range("precision", self.precision, 5, 1000)


@dataclass(frozen=True)
class Tune(_Event):
    """A run whose two engines are one engine, with its options varied either way in each pair."""

    kind: ClassVar[Kind] = "tune"
    type: Literal["tune"] = field(default="tune", kw_only=True)
    engine: str  # its name
    pairs: int  # for which the steps are sized; extending the run does not change it
    lag: int  # a pair's values come from the results up to this many pairs before it
    asked: tuple[ParameterLine, ...] = ()  # only in a request
    parameters: tuple[Parameter, ...] = ()  # only in a plan

    def check(self, names: Sequence[str], games: int | None, meeting_size: int) -> None:
        if games and games % 2:
            raise InputError(f"A tune plays pairs of games, so it cannot have {games:,}.")


Event = Annotated[
    Match | Gauntlet | RoundRobin | Swiss | Knockout | Climb | Tune, pydantic.Discriminator("type")
]


def check_range(what: str, value: float | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise InputError(f"The {what} must be from {least} to {most:,}, not {value}.")


def missing_refused(chooser: str) -> InputError:
    return InputError(
        f"--missing needs to know every pairing in advance, but {chooser} picks opponents by"
        " their results. Leave one or the other out."
    )
