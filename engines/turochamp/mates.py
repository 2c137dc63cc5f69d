"""Mate in one, which both the search and position-play look for."""

from chess import BISHOP, KNIGHT, PAWN, QUEEN, ROOK
from numba import int64

from engines.core.attacks import bishop_attacks, knight_attacks, pawn_attacks, rook_attacks
from engines.core.bits import EMPTY, has
from engines.core.jit import Record, kernel
from engines.core.movegen import ALL, generate
from engines.core.moves import DOUBLE_STEP, NO_MOVE, PLAIN, kind_of, origin_of, target_of
from engines.core.native import unsigned
from engines.core.position import checkers, king_square, make_move, unmake_move


@kernel
def mating_move(position: Record, start: int, end: int) -> int:
    """The first of `position.moves[start:end]` that mates, or NO_MOVE."""
    them, occupied = position.turn ^ 1, position.pieces[0]
    king = king_square(position, them)
    diagonals, lines = bishop_attacks(king, occupied), rook_attacks(king, occupied)
    for index in range(start, end):
        move = int64(position.moves[unsigned(index)])
        piece = position.board[unsigned(origin_of(move))]
        checking = EMPTY
        if piece == PAWN:
            checking = pawn_attacks(them, king)
        if piece == KNIGHT:
            checking = knight_attacks(king)
        if piece in (BISHOP, QUEEN):
            checking = diagonals
        if piece in (ROOK, QUEEN):
            checking |= lines
        # Only a move that could give check is worth making.
        if (
            has(checking, target_of(move))
            or has(diagonals | lines, origin_of(move))
            or kind_of(move) not in (PLAIN, DOUBLE_STEP)
        ):
            make_move(position, move)
            mates = checkers(position) and generate(position, end, ALL) == end
            unmake_move(position)
            if mates:
                return int(move)
    return NO_MOVE
