"""The opening book: one move for each side."""

import chess

_INITIAL = chess.Board()
_FIRST_MOVES = (chess.Move(chess.E2, chess.E4), chess.Move(chess.D2, chess.D4))


def placement(board: chess.Board) -> tuple[int, ...]:
    """Where the pieces stand, and who is to move."""
    pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    return *pieces, board.occupied_co[chess.WHITE], board.turn


def _replies() -> dict[tuple[int, ...], tuple[chess.Move, ...]]:
    replies: dict[tuple[int, ...], tuple[chess.Move, ...]] = {}
    for move in _INITIAL.legal_moves:
        board = _INITIAL.copy()
        board.push(move)
        kings_pawn = move.from_square in (chess.A2, chess.B2, chess.C2, chess.E2)
        replies[placement(board)] = (chess.Move.from_uci("e7e5" if kings_pawn else "d7d5"),)
    return replies


_REPLIES = _replies()
_BOOK = {placement(_INITIAL): _FIRST_MOVES, **_REPLIES}


def book_moves(board: chess.Board) -> tuple[chess.Move, ...]:
    """The moves that the book offers, with no preference among them."""
    return _BOOK.get(placement(board), ()) if board.fullmove_number <= 1 else ()


def is_after_first_move(board: chess.Board) -> bool:
    return placement(board) in _REPLIES
