"""A small finished game, for tests that need a record but no engines."""

import dataclasses

from arena.game.records import Ending, GameRecord, Opening, Ply
from arena.players.limits import Limit

FOOLS_MATE = GameRecord(
    number=3,
    white="one",
    black="two",
    opening=Opening(moves=("f2f3",), name="Barnes Opening", eco="A00"),
    plies=(
        Ply("e7e5", cp=31, depth=12, nodes=4000, ms=105),
        Ply("g2g4", mate=-1, depth=2, nodes=30, ms=0),
        Ply("d8h4", mate=1, depth=1, nodes=9, ms=1500),
    ),
    result="0-1",
    ending=Ending.CHECKMATE,
    reason="Black mates",
    started=1_800_000_000.5,
    seconds=62.0,
    white_limit=Limit.parse("40/2:30+0.1"),
    black_limit=Limit.parse("40/2:30+0.1"),
)


def record(**changes):
    return dataclasses.replace(FOOLS_MATE, **changes)
