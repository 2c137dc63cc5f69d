"""The 400-point Elo scale, and the one-sided bound that stands in for an infinite rating."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Z95 = 1.959963984540054
TAIL = 0.05  # the chance that a one-sided bound leaves out
ELO_PER_LOGIT = 400 / math.log(10)
NELO_PER_SIGMA = 800 / math.log(10)

Side = Literal["at least", "at most"]


@dataclass(frozen=True)
class Bound:
    """What can be said, with 95% confidence, of a rating whose interval has only one end."""

    side: Side
    elo: float

    def words(self, *, signed: bool = True) -> str:
        """'at least +183', or 'at most 1317' for a rating that is not a difference."""
        return f"{self.side} {round(self.elo):{'+' * signed}d}"

    def to_json(self) -> dict[str, object]:
        return {"side": self.side, "elo": self.elo}


def expected_score(difference: float) -> float:
    """The mean score of a player who is `difference` Elo stronger than the opponent."""
    odds = math.exp(-abs(difference) / ELO_PER_LOGIT)
    return (1 if difference >= 0 else odds) / (1 + odds)


def elo_difference(score: float) -> float:
    """The inverse of `expected_score`, for a score strictly between 0 and 1."""
    return ELO_PER_LOGIT * math.log(score / (1 - score))


def crossing(rising: Callable[[float], float], low: float, high: float) -> float:
    """The Elo, to a millionth, at which a rising function passes zero; else the nearer end."""
    # Bisection in four lines spares every run the import of scipy.optimize.
    while high - low > 1e-6:
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < 0 else (low, middle)
    return (low + high) / 2


def sweep_bound(side: Side, opponents: list[tuple[float, float]]) -> Bound:
    """The bound for winning ("at least") or losing every sample against (rating, samples).

    A game or pair is swept no more often than its expected score, whatever the draw rate,
    so past the bound the whole sweep has a chance of under 5%.
    """
    sign = 1 if side == "at least" else -1

    def log_chance(elo: float) -> float:
        return sum(n * math.log(expected_score(elo - sign * rating)) for rating, n in opponents)

    top = max(sign * rating for rating, _ in opponents)
    found = crossing(lambda elo: log_chance(elo) - math.log(TAIL), top - 1000, top + 10_000)
    return Bound(side, sign * found)
