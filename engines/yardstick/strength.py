"""What `UCI_Elo` means: the ladder's ratings of Yardstick at fixed settings."""

import bisect
from typing import NamedTuple


class Level(NamedTuple):
    elo: int
    nodes: int
    random_moves: int  # percent


# Weakest first. These are estimates until the ladder's calibration replaces them.
LEVELS = (
    Level(200, 64, 100),
    Level(600, 64, 40),
    Level(1000, 64, 10),
    Level(1300, 64, 0),
    Level(1700, 512, 0),
    Level(2100, 2048, 0),
    Level(2500, 16384, 0),
)


def level_for(elo: int) -> Level:
    """Settings between those of the two nearest levels, for a rating within their range."""
    above = max(1, bisect.bisect_left(LEVELS, elo, key=lambda level: level.elo))
    low, high = LEVELS[above - 1], LEVELS[above]
    share = (elo - low.elo) / (high.elo - low.elo)
    nodes = low.nodes * (high.nodes / low.nodes) ** share  # a doubling is worth a steady amount
    random_moves = low.random_moves + (high.random_moves - low.random_moves) * share
    return Level(elo, round(nodes), round(random_moves))
