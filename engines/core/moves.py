"""A move in 16 bits: the origin square, the target square and its kind."""

import functools
from typing import Any

import chess
from numba import int64

from engines.core.native import I64, instruction

NO_MOVE = 0

# Kinds 2 to 5 are promotions, to python-chess's piece type of that number.
PLAIN, EN_PASSANT, CASTLING, DOUBLE_STEP = 0, 1, 6, 7


@instruction(int64, int64, int64, int64)
def new_move(builder: Any, origin: Any, target: Any, kind: Any) -> Any:
    return builder.or_(builder.or_(origin, builder.shl(target, I64(6))), builder.shl(kind, I64(12)))


@instruction(int64, int64)
def origin_of(builder: Any, move: Any) -> Any:
    return builder.and_(move, I64(63))


@instruction(int64, int64)
def target_of(builder: Any, move: Any) -> Any:
    return builder.and_(builder.lshr(move, I64(6)), I64(63))


@instruction(int64, int64)
def kind_of(builder: Any, move: Any) -> Any:
    return builder.and_(builder.lshr(move, I64(12)), I64(7))


@instruction(int64, int64)
def promotion_of(builder: Any, move: Any) -> Any:
    """The type of the new piece, or 0."""
    kind = builder.and_(builder.lshr(move, I64(12)), I64(7))
    promotes = builder.icmp_unsigned("<", builder.sub(kind, I64(chess.KNIGHT)), I64(4))
    return builder.select(promotes, kind, I64(0))


@functools.cache
def decode_move(move: int) -> chess.Move:
    """For Python: python-chess's form of a move."""
    move = int(move)
    kind = move >> 12
    promotion = kind if chess.KNIGHT <= kind <= chess.QUEEN else None
    return chess.Move(move & 63, move >> 6 & 63, promotion)


def encode_move(move: chess.Move) -> int:
    """For Python: the squares and the promotion. `position.classify` finds the other kinds."""
    return move.from_square | move.to_square << 6 | (move.promotion or 0) << 12
