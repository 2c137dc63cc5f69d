"""What Sargon reads from the moves of the game: whether it is a new one, and what would repeat."""

from collections.abc import Hashable, Iterator

import chess

from engines.sargon.book import placement


def identity(board: chess.Board) -> Hashable:
    """Equal for positions that repeat. En passant counts even if the capture is illegal."""
    en_passant = board.ep_square if board.has_pseudo_legal_en_passant() else None
    return placement(board), board.clean_castling_rights(), en_passant


_INITIAL = identity(chess.Board())


def _recent(board: chess.Board, plies: int) -> Iterator[Hashable]:
    """This position, and those up to `plies` before it."""
    board = board.copy(stack=plies)
    yield identity(board)
    while board.move_stack:
        board.pop()
        yield identity(board)


def continues(board: chess.Board, previous: Hashable) -> bool:
    """Whether `board` belongs to the game in which Sargon was last shown `previous`."""
    return identity(board) != _INITIAL and previous in _recent(board, 2)


def repeating_moves(board: chess.Board, moves: list[chess.Move]) -> list[chess.Move]:
    """Those of `moves` that lead to a position which the game has seen."""
    reversible = [move for move in moves if not board.is_zeroing(move)]
    if not reversible or board.halfmove_clock < 3:
        return []
    seen, after = set(_recent(board, board.halfmove_clock)), board.copy(stack=False)
    repeating = []
    for move in reversible:
        after.push(move)
        if identity(after) in seen:
            repeating.append(move)
        after.pop()
    return repeating
