"""The order in which Sargon looks around a square, for moves, attackers and pins alike.

Every square in line or a knight's move away has a place from 0 to 63 in that order. So a bitboard
of squares becomes a bitboard of places, and its lowest bit is what Sargon meets first.
"""

import chess
import numpy as np
from numba import int64
from numpy.typing import NDArray

from engines.core.bits import EMPTY, Bitboard, bit, lsb, without_lsb
from engines.core.jit import inline
from engines.core.native import shared_table

# As (files, ranks). The lines are NW, NE, SW, SE, N, S, E, W, each from near to far.
_LINES = ((-1, 1), (1, 1), (-1, -1), (1, -1), (0, 1), (0, -1), (1, 0), (-1, 0))
_KNIGHT = ((-1, -2), (-2, -1), (-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2))
_WHITE_PAWN = ((0, 1), (0, 2), (1, 1), (-1, 1))
_BLACK_PAWN = ((0, -1), (0, -2), (-1, -1), (1, -1))
_AROUND = (*((far * file, far * rank) for file, rank in _LINES for far in range(1, 8)), *_KNIGHT)

AROUND = 2  # the order of everything but a pawn's moves, whose order is the pawn's colour


def _tables() -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    places, squares = np.zeros((2, 3, 64, 64), np.uint8)
    for order, steps in enumerate((_BLACK_PAWN, _WHITE_PAWN, _AROUND)):
        for centre in chess.SQUARES:
            for place, (files, ranks) in enumerate(steps):
                if 0 <= centre % 8 + files < 8 and 0 <= centre // 8 + ranks < 8:
                    square = centre + files + 8 * ranks
                    places[order, centre, square], squares[order, centre, place] = place, square
    return places, squares


_place_of, _square_at = map(shared_table, ("sargon_places", "sargon_squares"), _tables())

# The direction of each place, as a step on the original's board of ten files; 0 for a knight's.
_STEPS = [(file + 10 * rank) % 256 for file, rank in _LINES for _ in range(7)] + [0] * 8
direction_of = shared_table("sargon_directions", np.array(_STEPS, np.int64))


@inline
def places_of(order: int, centre: int, squares: Bitboard) -> Bitboard:
    places = EMPTY
    while squares:
        places |= bit(_place_of(order, centre, lsb(squares)))
        squares = without_lsb(squares)
    return places


@inline
def square_at(order: int, centre: int, place: int) -> int:
    square: int = int64(_square_at(order, centre, place))
    return square


@inline
def board_index(square: int) -> int:
    """The original's number for a square: a1 is 21 and h8 is 98."""
    return 21 + (square & 7) + 10 * (square >> 3)
