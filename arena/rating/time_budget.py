"""How to spend a given time on the ladder: on a longer clock, or on more games.

A longer clock leaves less to project, and fewer games leave more to luck. The best clock is the one
with which the two together give the narrowest interval.
"""

import math
from typing import NamedTuple

from arena.rating.ccrl import Projection
from arena.rating.ladder import known

# Of the default clock. The last is within a few doublings of CCRL's own.
MULTIPLES = (1, 2, 4, 8, 16)
_TYPICAL_LEVEL = 2400  # on the ladder; the hero's own is not known before its games
_PAIR_ERROR = 560  # Elo on the list: the sampling error at 95%, times the root of the pairs
# A pair lasts as long as this many of the hero's moves: its rungs take about as long as it does.
_MOVES_IN_A_PAIR = 4 * 72


class UsualClock(NamedTuple):
    """The hero on the default clock."""

    move_seconds: float
    doublings: float  # from there to CCRL's
    hindered: bool = False


def best_multiple(projection: Projection, seconds: float, slots: int, usual: UsualClock) -> int:
    """Of the default clock, for a run of so many `seconds` with so many games at once."""
    move_seconds, doublings, hindered = usual

    def error(multiple: int) -> float:
        pairs = pairs_played(int(seconds / (multiple * move_seconds * _MOVES_IN_A_PAIR)), slots)
        left = doublings - math.log2(multiple)
        luck = _PAIR_ERROR / math.sqrt(pairs) if pairs else math.inf
        return math.hypot(projection.error(_TYPICAL_LEVEL, left, hindered), luck)

    return min((each for each in MULTIPLES if math.log2(each) < doublings), key=error, default=1)


def pairs_played(rounds: int, slots: int) -> int:
    """In the time of so many pairs on end. At first few are in play at once, since each opponent
    is chosen by earlier results."""
    pairs = 0
    for done in range(rounds):
        at_once = sum(known(pairs + ahead) <= pairs for ahead in range(1, slots + 1))
        if at_once == slots:
            return pairs + slots * (rounds - done)
        pairs += at_once
    return pairs
