"""Whether a clock is too short for an engine, judged from how it uses that clock."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

Sign = Literal["cost", "reserve", "overshoots", "no move"]

LONGER = 4  # times the usual clock, for an engine that it hinders
# The first two are shares of the time that the clock has for a move.
_MOST_COST = 0.15
_LEAST_SEARCH = 0.22
_MOST_OVERSHOOTS = 0.1  # of its moves
_SHORTEST = 0.001  # seconds; no move counts as quicker


def doubted(doublings: float, hindered: bool) -> float:
    """The doublings that set an interval's width. An engine that was `hindered` by a clock may be
    in ways that were not seen, so the longer clock that it got does not count."""
    return doublings + hindered * math.log2(LONGER)


class Trial(NamedTuple):
    """What an engine did in some moves on one clock."""

    allowance: float  # the seconds that the clock has for a move
    seconds: Sequence[float]  # for each move that called for a search
    overshoots: int
    cost: float  # the seconds of each move that do not go into its search
    starved: bool = False  # it had no legal move ready, and found one when given more time

    @property
    def search(self) -> float:
        """Its typical seconds of search. Games are lost by their worst moves, so in this mean a
        move counts for more the less time it got."""
        searches = (max(each - self.cost, _SHORTEST) for each in self.seconds)
        return float(statistics.fmean(each**-0.5 for each in searches) ** -2)


@dataclass(frozen=True)
class Hindrance:
    """Why the usual clock is too short for a run."""

    engine: str  # its name
    sign: Sign
    seconds: float = 0.0  # its cost a move, or with "reserve" its typical search

    @classmethod
    def of(cls, engine: str, trial: Trial) -> Self | None:
        """None if the clock of the trial suits the engine, or the trial shows nothing."""
        if trial.starved:
            return cls(engine, "no move")
        if not trial.seconds:
            return None
        if trial.cost > _MOST_COST * trial.allowance:
            return cls(engine, "cost", trial.cost)
        if trial.overshoots > _MOST_OVERSHOOTS * len(trial.seconds):
            return cls(engine, "overshoots")
        if trial.search < _LEAST_SEARCH * trial.allowance:
            return cls(engine, "reserve", trial.search)
        return None
