"""Fits the projection: the anchors' listed ratings, from their ladder figures and their clocks."""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import linalg, optimize, stats

from arena.players.limits import TimeControl
from arena.rating.ccrl import ClockUse, Estimate, Knot, Projection
from arena.rating.hindrance import LONGER, doubted
from arena.rating.ladder import Placement, Rung, place
from arena.rating.scale import Z95
from tools.calibration.tables import Anchor, Climb, Pairs

REFERENCE_SPEED = 1_000_000  # about what the calibration's machine does with both cores busy
DEFAULT_CLOCK = "2+0.04"
LONGER_CLOCK = str(TimeControl.parse(DEFAULT_CLOCK).scaled(LONGER))
LEVELS = np.arange(-800, 4001, 400)  # the ladder figures of the curve's knots
_CORNER = 20  # ladder points over which the fit rounds the curve at a knot
# What is assumed before the anchors, each as a standard deviation.
_BEND = 0.25  # by which the logarithm of the curve's slope changes from knot to knot
_GAIN_SLOPE, _GAIN_SLOPE_DOUBT = -15, 15  # a doubling gains a stronger player less
# The share of the scatter's variance that comes of an engine gaining more or less from time than is
# usual. The rest is its style, which is the same at any clock.
_OWN_GAIN = 0.5
# How far the listed rating may be from that of the version which played here.
_LISTING_DOUBT = {"exact": 0, "likely": 40, "uncertain": 100, "another list": 200}


class Measurement(NamedTuple):
    """An anchor's ladder figure under one limit."""

    anchor: Anchor
    limit: str
    placement: Placement
    doublings: float
    hindered: bool = False  # the anchor is one that the default clock hinders

    @property
    def is_default(self) -> bool:
        """Whether this is what a plain `arena gauntlet ENGINE --elo` measures."""
        clock = LONGER_CLOCK if self.hindered else DEFAULT_CLOCK
        return self.limit in (f"tc={clock}", self.anchor.limit)

    @property
    def is_fitted(self) -> bool:
        """A clock that is too short says nothing of what the others gain."""
        return self.is_default or self.limit == f"tc={LONGER_CLOCK}"

    def estimate(self, projection: Projection) -> Estimate:
        return projection.estimate(self.placement, self.doublings, self.hindered)


class Check(NamedTuple):
    """What the other anchors predict for one that was left out of the fit."""

    measurement: Measurement
    estimate: Estimate

    @property
    def miss(self) -> float:
        return self.estimate.elo - self.measurement.anchor.listed

    @property
    def inside(self) -> bool:
        return self.estimate.low <= self.measurement.anchor.listed <= self.estimate.high


def measurements(
    anchors: Sequence[Anchor],
    climbs: Sequence[Climb],
    pairs: Sequence[Pairs],
    rungs: Sequence[Rung],
) -> Iterator[Measurement]:
    """Each is worked out as a run works out its own. Runs under the same limit are pooled."""
    results = defaultdict(list)
    for row in pairs:
        results[row.run] += row.results()
    for anchor in anchors:
        by_limit = defaultdict(list)
        for climb in climbs:
            as_listed = "clock" if climb.limit.startswith("tc=") else climb.limit
            if (climb.engine, as_listed) == (anchor.engine, anchor.limit) and results[climb.run]:
                by_limit[climb.limit].append(climb)
        hindered = any(climb.hindrance for runs in by_limit.values() for climb in runs)
        for limit, runs in by_limit.items():
            found = place(rungs, [result for climb in runs for result in results[climb.run]])
            weights = [len(results[climb.run]) for climb in runs]
            doublings = statistics.fmean(map(_doublings, runs), weights)
            if found.elo is not None:
                yield Measurement(anchor, limit, found, doublings, hindered)


def _doublings(climb: Climb) -> float:
    use = ClockUse(climb.effort == "fixed", climb.ceiling or None, climb.cost)
    return use.doublings(climb.seconds_per_move, climb.speed / REFERENCE_SPEED)


class Fit:
    """Generalised least squares. An anchor strays from the curve by an amount of its own, which
    is much the same at every clock: so its runs at two clocks show what a doubling gains."""

    def __init__(self, measured: Sequence[Measurement], near: "Fit | None" = None) -> None:
        """A fit that is `near` only saves time, as the place to start from."""
        self._groups = defaultdict(list)
        for each in measured:
            if each.is_fitted:
                self._groups[each.anchor].append(each)
        usual = (each for each in measured if each.is_default and not each.hindered)
        self._usual = statistics.median(each.doublings for each in usual)
        # The gain, its slope, the lowest knot's rating, and the logarithm of each slope above it.
        self._values = np.array([100.0, _GAIN_SLOPE, 0.0, *[-0.3] * (len(LEVELS) - 1)])
        self.scatter = 90.0  # of real engines about the curve: a standard deviation
        if near:
            self._values, self.scatter = near._values, near.scatter
        for _ in range(30):
            before = self.scatter
            self._refit()
            if abs(self.scatter - before) < 0.1:
                break

    def projection(self) -> Projection:
        bare, knots = self._bare(self._values), []
        for knot in bare.knots:
            start = bare.level(knot.ladder, -self._usual)
            errors = self._error(knot.ladder, 0), self._error(start, self._usual)
            knots.append(Knot(round(knot.ladder), round(knot.ccrl), *map(round, errors)))
        gain, slope = round(bare.gain, 1), round(bare.gain_slope, 1)
        usual, own_gain = round(self._usual, 2), round(self._width * self.scatter * _OWN_GAIN**0.5)
        return Projection(REFERENCE_SPEED, gain, slope, usual, tuple(knots), own_gain)

    def _bare(self, values: np.ndarray) -> Projection:
        """The projection that those values stand for, without its errors."""
        ratings = values[2] + np.cumsum([0, *np.exp(values[3:]) * np.diff(LEVELS)])
        knots = tuple(Knot(*point, 0, 0) for point in zip(LEVELS, ratings, strict=True))
        return Projection(REFERENCE_SPEED, values[0], values[1], self._usual, knots)

    def _refit(self) -> None:
        """Fit with the present scatter, then correct the scatter by the misses that are left."""
        blocks = [self._covariance(anchor, group) for anchor, group in self._groups.items()]
        whitener = np.linalg.inv(np.linalg.cholesky(linalg.block_diag(*blocks)))

        def residuals(values: np.ndarray) -> np.ndarray:
            return np.array(
                [
                    *whitener @ self._misses(values),
                    (values[1] - _GAIN_SLOPE) / _GAIN_SLOPE_DOUBT,
                    *np.diff(values[3:]) / _BEND,
                ]
            )

        solution = optimize.least_squares(residuals, self._values, x_scale="jac")
        self._values = solution.x
        self._doubt = np.linalg.inv(solution.jac.T @ solution.jac)
        # The step of restricted maximum likelihood for a variance.
        slopes, misses = solution.jac[: len(whitener)], solution.fun[: len(whitener)]
        own = linalg.block_diag(*map(self._likeness, self._groups.values()))
        own = whitener @ own @ whitener.T
        expected = np.trace(own - own @ slopes @ self._doubt @ slopes.T)
        self.scatter *= np.sqrt(misses @ own @ misses / expected)
        freedom = len(self._groups) - np.trace(slopes @ self._doubt @ slopes.T)
        self._width = stats.t.ppf(0.975, freedom)  # of half an interval, in standard deviations

    def _misses(self, values: np.ndarray) -> np.ndarray:
        """From the curve with its corners slightly rounded. At a sharp corner the optimiser stops
        early, in a place that depends on the machine's rounding errors."""
        bare, slopes = self._bare(values), np.exp(values[3:])
        measured = [each for group in self._groups.values() for each in group]
        levels = np.array([bare.level(each.placement.elo, each.doublings) for each in measured])
        past_corners = _CORNER * np.logaddexp(0, (levels[:, None] - LEVELS[1:-1]) / _CORNER)
        ratings = values[2] + slopes[0] * (levels - LEVELS[0]) + past_corners @ np.diff(slopes)
        return ratings - [each.anchor.listed for each in measured]

    def _likeness(self, group: Sequence[Measurement]) -> np.ndarray:
        """How an anchor's straying at one clock goes with that at another."""
        reach = np.array([doubted(each.doublings, each.hindered) for each in group])
        return 1 - _OWN_GAIN + _OWN_GAIN * np.outer(reach, reach) / self._usual**2

    def _covariance(self, anchor: Anchor, group: Sequence[Measurement]) -> np.ndarray:
        bare = self._bare(self._values)
        estimates = [bare.estimate(each.placement, each.doublings) for each in group]
        sampling = np.diag([((each.high - each.low) / 2 / Z95) ** 2 for each in estimates])
        listing = _LISTING_DOUBT[anchor.version_match] ** 2
        return sampling + listing + self.scatter**2 * self._likeness(group)

    def _error(self, ladder: float, doublings: float) -> float:
        slopes = optimize.approx_fprime(
            self._values, lambda values: self._bare(values).rating(ladder, doublings), 1e-4
        )
        own = self.scatter**2 * (1 - _OWN_GAIN + _OWN_GAIN * (doublings / self._usual) ** 2)
        return self._width * np.sqrt(own + slopes @ self._doubt @ slopes)


def leave_each_out(measured: Sequence[Measurement], whole: Fit) -> Iterator[Check]:
    """All of an anchor's runs are left out together, and the scatter is fitted anew each time."""
    for anchor in dict.fromkeys(each.anchor for each in measured):
        projection = Fit([each for each in measured if each.anchor != anchor], whole).projection()
        for each in measured:
            if each.anchor == anchor:
                yield Check(each, each.estimate(projection))
