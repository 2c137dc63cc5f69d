"""From a figure on the ladder to the rating that a player should expect on CCRL Blitz.

There are two steps. A player that uses its clock is first moved up the ladder by what the longer
clock of CCRL would gain it. A monotone curve then turns that figure into a listed rating.
tools/calibration fits both steps; docs/ladder.md has the method.
"""

import math
from bisect import bisect
from dataclasses import dataclass
from typing import NamedTuple

from arena.rating.hindrance import doubted
from arena.rating.ladder import Placement
from arena.rating.scale import Bound

# What a typical engine spends on each of its first 40 moves at CCRL's 2 minutes and 1 second.
CCRL_SECONDS = 3.0
GAIN_LEVEL = 2000  # the ladder figure at which `Projection.gain` is stated
_SHORTEST = 0.001  # seconds; moves are timed in milliseconds


@dataclass(frozen=True)
class ClockUse:
    """What a player does when it is given more time."""

    fixed: bool  # it searches the same amount on any clock
    ceiling: float | None = None  # the most seconds that it spends on a move, if it has a limit
    cost: float = 0.0  # the seconds of each move that do not go into its search

    def doublings(self, seconds: float, speed_ratio: float) -> float:
        """How often its time would double on CCRL's clock, if it took `seconds` a move on a
        machine that is `speed_ratio` times as fast as the calibration's."""
        if self.fixed:
            return 0.0
        seconds = max(seconds - self.cost, _SHORTEST)
        growth = CCRL_SECONDS / (seconds * speed_ratio)
        if self.ceiling is not None:
            growth = min(growth, max(1.0, (self.ceiling - self.cost) / seconds))
        return math.log2(growth)


class Estimate(NamedTuple):
    """A rating and its 95% interval. Off an end of the ladder there is only `low` or `high`."""

    elo: float | None
    low: float | None
    high: float | None

    @classmethod
    def beyond(cls, bound: Bound, rating: float, error: float) -> "Estimate":
        """From the rating at a bound."""
        if bound.side == "at least":
            return cls(None, rating - error, None)
        return cls(None, None, rating + error)


@dataclass(frozen=True)
class Knot:
    """A point of the curve. Each error is half of the 95% interval for a player whose ladder
    figure is known exactly: it covers the scatter of real engines and the fit's own error."""

    ladder: float
    ccrl: float
    fixed_error: float  # for a player of fixed effort
    clock_error: float  # for one that has been projected here from the default clock


@dataclass(frozen=True)
class Projection:
    speed: float  # of the machine that stands for CCRL's, in Yardstick's nodes a second
    gain: float  # ladder points for a doubling of time, at GAIN_LEVEL
    gain_slope: float  # how that gain changes with each 1,000 points
    usual_doublings: float  # from the default clock to CCRL's
    knots: tuple[Knot, ...]  # at least two, rising
    # The part of a knot's `clock_error` that comes of an engine's own gain not being the usual one.
    gain_error: float = 0.0

    def level(self, ladder: float, doublings: float) -> float:
        """The ladder figure after so many doublings. The gain follows the figure as it rises."""
        rate = self.gain_slope / 1000
        first_gain = self.gain + rate * (ladder - GAIN_LEVEL)
        return ladder + first_gain * (math.expm1(rate * doublings) / rate if rate else doublings)

    def rating(self, ladder: float, doublings: float) -> float:
        return self._knot_at(self.level(ladder, doublings)).ccrl

    def error(self, ladder: float, doublings: float, hindered: bool = False) -> float:
        """Half of the 95% interval, without the sampling error of the ladder figure."""
        first, last = self.knots[0].ladder, self.knots[-1].ladder
        knot = self._knot_at(min(max(self.level(ladder, doublings), first), last))
        share = doubted(doublings, hindered) / self.usual_doublings
        if share > 1:  # a shorter clock than the default leaves further to project
            return knot.clock_error * share
        # A longer one leaves less to the engine's own gain, and more to the fit of the usual gain.
        own = min(self.gain_error, knot.clock_error) ** 2
        anyway = knot.clock_error**2 - own
        fit = knot.fixed_error**2 - anyway
        return math.sqrt(anyway + own * share**2 + fit * (1 - share) ** 2)

    def estimate(
        self, found: Placement, doublings: float, hindered: bool = False
    ) -> Estimate | None:
        """None before the first pair."""
        if found.bound:
            rating = self.rating(found.bound.elo, doublings)
            error = self.error(found.bound.elo, doublings, hindered)
            return Estimate.beyond(found.bound, rating, error)
        if found.elo is None or found.error is None:
            return None
        rating, error = (
            self.rating(found.elo, doublings),
            self.error(found.elo, doublings, hindered),
        )
        low, high = (self.rating(found.elo + sign * found.error, doublings) for sign in (-1, 1))
        return Estimate(
            rating,
            rating - math.hypot(error, rating - low),
            rating + math.hypot(error, high - rating),
        )

    def _knot_at(self, level: float) -> Knot:
        """On the straight line through the two nearest knots."""
        above = bisect(self.knots, level, 1, len(self.knots) - 1, key=lambda knot: knot.ladder)
        low, high = self.knots[above - 1], self.knots[above]
        share = (level - low.ladder) / (high.ladder - low.ladder)
        ends = zip(vars(low).values(), vars(high).values(), strict=True)
        return Knot(*(start + (end - start) * share for start, end in ends))
