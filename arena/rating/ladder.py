"""Rates one engine, the hero, on a ladder of opponents with known ratings, which are its rungs.

Whom it plays next and where it stands depend only on the results in schedule order, so a resumed
run makes the same choices.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arena.rating.scale import (
    ELO_PER_LOGIT,
    Z95,
    Bound,
    Encounter,
    expected_score,
    one_sided_bound,
    performance,
)

REACH = 200  # how far past its end rungs a ladder still measures
# Opponents come from this far either side of the estimate. That takes in several different
# engines, so the answer hardly depends on which of them the hero happened to meet first.
SPREAD = 200.0
# Older stored runs name no spread and used this one. They keep it, to resume with the same rungs.
NARROW_SPREAD = 60.0
_GOLDEN_RATIO = (1 + math.sqrt(5)) / 2  # its multiples fill an interval evenly
# The error includes so many imaginary pairs with random results, so that a few similar results
# at the start cannot end a run early.
_PRIOR_PAIRS = 4
# The choice of opponent includes this share of an imaginary pair won against the bottom rung and
# lost against the top one. That keeps the estimate finite while the hero wins or loses every game.
_SEARCH_PRIOR = 0.1


class Rung(NamedTuple):
    name: str
    elo: float
    error: float = 0.0  # half the width of its own 95% interval


class PairResult(NamedTuple):
    rung: str  # its name
    points: float  # the hero's, from both games: 0 to 2


@dataclass(frozen=True)
class Placement:
    """Where the hero stands. Off either end of the ladder it has a `bound` and no `elo`."""

    pairs: int
    elo: float | None = None
    error: float | None = None  # from sampling: half the width of the 95% interval
    scale_error: float | None = None  # the same, from the rungs' own ratings
    bound: Bound | None = None
    done: bool = False  # the precision is reached, or the hero is surely out of reach

    @property
    def level(self) -> float | None:
        """Its rating, or else its bound."""
        return self.bound.elo if self.bound else self.elo

    def to_json(self) -> dict[str, object]:
        return {**vars(self), "bound": self.bound.to_json() if self.bound else None}


def known(pair: int) -> int:
    """How many of the first pairs' results decide the opponent of pair number `pair` (from 1).

    Later pairs may still be in play. More are left out as the estimate settles, so that more
    games can run at once.
    """
    return max(0, pair - max(2, pair // 4))


def next_rung(
    rungs: Sequence[Rung], results: Sequence[PairResult], pair: int, spread: float = NARROW_SPREAD
) -> Rung:
    """The opponent of pair number `pair`. `results` must hold the first `known(pair)` pairs."""
    if len(results) < known(pair):
        raise ValueError(f"pair {pair} needs {known(pair)} results, not {len(results)}")
    elos = [rung.elo for rung in rungs]
    prior = [Encounter(min(elos), _SEARCH_PRIOR, 1), Encounter(max(elos), _SEARCH_PRIOR, 0)]
    level = performance(_encounters(rungs, Counter(results[: known(pair)])) + prior)
    target = level + spread * (2 * (pair * _GOLDEN_RATIO % 1) - 1)
    # Rungs of one rating take turns.
    distance = min(abs(elo - target) for elo in elos)
    nearest = sorted(rung for rung in rungs if abs(rung.elo - target) == distance)
    return nearest[pair % len(nearest)]


def place(
    rungs: Sequence[Rung],
    results: Iterable[PairResult],
    precision: float = 50,
    reach: float = REACH,
) -> Placement:
    """The hero's rating on the ladder's scale, and whether to stop."""
    counts = Counter(results)
    pairs, encounters = counts.total(), _encounters(rungs, counts)
    if not pairs:
        return Placement(0)
    top, bottom = max(r.elo for r in rungs) + reach, min(r.elo for r in rungs) - reach
    scores = {encounter.score for encounter in encounters}
    elo = math.inf if scores == {1} else -math.inf if scores == {0} else performance(encounters)
    precise = False
    if math.isfinite(elo):
        error, scale_error = _errors(rungs, counts, elo)
        precise = error <= precision
        if bottom <= elo <= top:
            return Placement(pairs, elo, error, scale_error, done=precise)
    bound = one_sided_bound("at least" if elo > top else "at most", encounters)
    out_of_reach = bound.elo >= top if elo > top else bound.elo <= bottom
    return Placement(pairs, bound=bound, done=precise or out_of_reach)


def _encounters(rungs: Sequence[Rung], counts: Counter[PairResult]) -> list[Encounter]:
    pairs: dict[str, int] = {}
    points: dict[str, float] = {}
    for (name, scored), count in counts.items():
        pairs[name] = pairs.get(name, 0) + count
        points[name] = points.get(name, 0) + count * scored
    return [
        Encounter(elo, pairs[name], points[name] / (2 * pairs[name]))
        for name, elo, _ in rungs
        if name in pairs
    ]


def _errors(rungs: Sequence[Rung], counts: Counter[PairResult], elo: float) -> tuple[float, float]:
    """The sampling error, and the rungs' errors weighted by each one's share in the estimate."""
    by_name = {rung.name: rung for rung in rungs}
    information = scatter = scale_error = 0.0
    for (name, points), count in counts.items():
        rung = by_name[name]
        expected = expected_score(elo - rung.elo)
        weight = 2 * count * expected * expected_score(rung.elo - elo)
        information += weight
        scatter += count * (points - 2 * expected) ** 2
        scale_error += weight * rung.error  # neighbours err together, so these do not average out
    dispersion = (scatter + _PRIOR_PAIRS / 2) / (information + _PRIOR_PAIRS / 2)
    return Z95 * ELO_PER_LOGIT * math.sqrt(dispersion / information), scale_error / information
