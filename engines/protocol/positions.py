"""Positions and moves as a GUI sends them."""

import chess

# Setting up a position by hand produces these, and no engine minds them.
_HARMLESS = (
    chess.STATUS_INVALID_CASTLING_RIGHTS
    | chess.STATUS_INVALID_EP_SQUARE
    | chess.STATUS_IMPOSSIBLE_CHECK
    | chess.STATUS_TOO_MUCH_MATERIAL
)
_LARGEST_COUNTER = 30_000  # no game is that long


def read_fen(fen: str) -> chess.Board:
    """Raises ValueError, naming the FEN and its fault."""
    try:
        board = chess.Board(fen)
    except ValueError as error:
        raise ValueError(f"bad FEN '{fen}': {str(error).partition(':')[0]}") from None
    status = board.status()
    if faults := status & ~_HARMLESS:
        names = ", ".join(str(fault.name).lower().replace("_", " ") for fault in faults)
        names = names.replace("opposite check", "the side that is not to move is in check")
        raise ValueError(f"bad FEN '{fen}': {names}")
    if max(map(int.bit_count, board.occupied_co)) > 16:
        raise ValueError(f"bad FEN '{fen}': a side has more than 16 men")
    if max(board.halfmove_clock, board.fullmove_number) > _LARGEST_COUNTER:
        raise ValueError(f"bad FEN '{fen}': a move counter is above {_LARGEST_COUNTER}")
    board.castling_rights = board.clean_castling_rights()
    if status & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None
    return board


def read_move(board: chess.Board, text: str) -> chess.Move:
    """A legal move, from coordinates or SAN. Raises ValueError, naming it."""
    for parse, spelling in ((board.parse_uci, text.lower()), (board.parse_san, text)):
        try:
            if move := parse(spelling):  # a null move is false
                return move
        except ValueError:
            continue
    raise ValueError(f"illegal move '{text}' in {board.fen()}")
