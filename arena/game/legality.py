"""The rules of movement in words: why a move is illegal, and which rule allows a legal one."""

import contextlib
import re

import chess

from arena.game.records import Ending, GameRecord
from arena.game.rules import COLOUR_NAMES
from arena.players.advice import NO_MOVE

_COORDINATES = re.compile(r"[nbrqkp]?([a-h][1-8])[-x]?([a-h][1-8])=?([pnbrqk]?)")
_SAN = re.compile(r"([NBRQK]?)([a-h]?)([1-8]?)x?([a-h][1-8])=?([NBRQnbrq]?)")
_CASTLING = re.compile(r"[O0]-[O0](-[O0])?", re.IGNORECASE)
_IN_A_COMMENT = re.compile(r"illegal move(?: \((.+)\)|: (\S+))$")
_HOW_IT_MOVES = {
    chess.KNIGHT: "a knight moves two squares one way and one the other",
    chess.BISHOP: "a bishop moves only along diagonals",
    chess.ROOK: "a rook moves only along ranks and files",
    chess.QUEEN: "a queen moves only along ranks, files and diagonals",
    chess.KING: "a king moves only one square",
}


def why_illegal(board: chess.Board, move: chess.Move) -> str:
    """A clause such as 'the king would cross f1, which the rook on f8 attacks'; '' if it is legal.

    The board's move stack, if it has one, tells how a right to castle or capture was lost.
    """
    if board.is_legal(move):
        return ""
    origin, target = move.from_square, move.to_square
    piece = board.piece_at(origin)
    if piece is None:
        return f"there is no piece on {chess.square_name(origin)}"
    if piece.color != board.turn:
        owner, mover = COLOUR_NAMES[piece.color], COLOUR_NAMES[board.turn]
        return f"{_piece(board, origin)} is {owner}'s, and it is {mover}'s move"
    if origin == target:
        return "the piece does not leave its square"
    promotes = piece.piece_type == chess.PAWN and chess.square_rank(target) in (0, 7)
    if move.promotion and not promotes:
        return "only a pawn on the last rank is promoted"
    if (long := castling_side(board, move)) is not None:
        return why_no_castling(board, long) or _how_to_write_castling(board, long)
    if board.color_at(target) == board.turn:
        return f"{_piece(board, target)} is of the same colour"
    if why := (_pawn_obstacle if piece.piece_type == chess.PAWN else _obstacle)(board, move):
        return why
    if promotes and move.promotion in (None, chess.PAWN, chess.KING):
        return "a pawn on the last rank must become a queen, rook, bishop or knight"
    return _danger_to_king(board, move)


def why_no_castling(board: chess.Board, long: bool) -> str:
    """A clause as from `why_illegal`; '' if the side to move can castle on that side."""
    king, rook = board.king(board.turn), _castling_rook(board, long)
    if king is None or rook is None:
        return _how_right_was_lost(board, long)
    king_to, rook_to = (chess.square(file, king // 8) for file in ((2, 3) if long else (6, 5)))
    for square in chess.scan_forward(castling_path(king, rook) & board.occupied):
        return f"a piece is in the way, {_piece(board, square)}"
    if board.is_check():
        return f"the king is in check from {_attacker(board, board.turn, king)}"
    for square in chess.scan_forward(chess.between(king, king_to)):
        if attacker := _attacker(board, board.turn, square):
            return f"the king would cross {chess.square_name(square)}, which {attacker} attacks"
    after = board.copy(stack=False)  # in Chess960 the rook may have shielded the king's square
    after.set_piece_at(rook_to, after.remove_piece_at(rook))
    if attacker := _attacker(after, board.turn, king_to):
        return f"the king would land on {chess.square_name(king_to)}, which {attacker} attacks"
    return ""


def castling_path(king: chess.Square, rook: chess.Square) -> chess.Bitboard:
    """The squares that must be empty for this king to castle with this rook."""
    path = chess.BB_EMPTY
    for origin, file in zip((king, rook), (2, 3) if rook < king else (6, 5), strict=True):
        target = chess.square(file, king // 8)
        path |= chess.between(origin, target) | chess.BB_SQUARES[target]
    return path & ~chess.BB_SQUARES[king] & ~chess.BB_SQUARES[rook]


def castling_side(board: chess.Board, move: chess.Move) -> bool | None:
    """True if the move tries to castle long, False if short, and None if it is no castling."""
    origin, target, home = move.from_square, move.to_square, 0 if board.turn else 7
    if origin != board.king(board.turn) or origin // 8 != home or target // 8 != home:
        return None
    onto_rook = board.piece_at(target) == chess.Piece(chess.ROOK, board.turn)
    leaps = abs(target - origin) > 1 and target % 8 in (2, 6)
    if board.chess960:
        return target < origin if onto_rook else target % 8 == 2 if leaps else None
    to_corner = onto_rook and target % 8 in (0, 7)
    return target < origin if origin % 8 == 4 and (leaps or to_corner) else None


def rule_of(board: chess.Board, move: chess.Move) -> str:
    """What kind of move a legal move is, as in 'long castling' or 'promotion to a knight'."""
    if (long := castling_side(board, move)) is not None:
        return f"{'long' if long else 'short'} castling"
    if board.is_en_passant(move):
        return "capture en passant"
    if move.promotion:
        return f"promotion to a {chess.piece_name(move.promotion)}"
    piece = board.piece_type_at(move.from_square) or chess.PAWN
    kind = "capture" if board.is_capture(move) else "move"
    if piece == chess.PAWN and abs(move.to_square - move.from_square) == 16:
        kind = "double step"
    words = f"{chess.piece_name(piece)}'s {kind}"
    if board.is_pinned(board.turn, move.from_square):
        return f"pinned {words} along the line of the pin"
    return f"{words} out of check" if board.is_check() else words


def read_attempt(board: chess.Board, text: str) -> chess.Move | None:
    """The move, legal or not, that coordinates or SAN stand for. None if that is not clear."""
    text = text.rstrip("+#!?")
    with contextlib.suppress(ValueError):
        return board.parse_san(text) or None
    if found := _COORDINATES.fullmatch(text.lower()):
        promotion = chess.PIECE_SYMBOLS.index(found[3]) if found[3] else None
        return chess.Move(chess.parse_square(found[1]), chess.parse_square(found[2]), promotion)
    if (found := _CASTLING.fullmatch(text)) and (king := board.king(board.turn)) is not None:
        rook = _castling_rook(board, long=bool(found[1])) if board.chess960 else None
        king_to = chess.square(2 if found[1] else 6, 0 if board.turn else 7)
        return chess.Move(king, king_to if rook is None else rook)
    if not (found := _SAN.fullmatch(text)):
        return None
    letter, file, rank, square, promoted = found.groups()
    piece, target = chess.PIECE_SYMBOLS.index(letter.lower() or "p"), chess.parse_square(square)
    file = file or ("" if letter else square[0])
    promotion = chess.PIECE_SYMBOLS.index(promoted.lower()) if promoted else None
    moves = [
        chess.Move(origin, target, promotion)
        for origin in board.pieces(piece, board.turn)
        if file in chess.square_name(origin) and rank in chess.square_name(origin)
    ]
    moves = [move for move in moves if board.is_pseudo_legal(move)] or moves
    return moves[0] if len(moves) == 1 else None


def why_refused(board: chess.Board, text: str) -> str:
    """As `why_illegal`, for the words that an engine gave as its move."""
    if text.lower() in NO_MOVE and (count := board.legal_moves.count()):
        return f"that is no move, but {COLOUR_NAMES[board.turn]} has {count} to choose from"
    if (move := read_attempt(board, text)) is None:
        return "it names no move of a piece on the board"
    if why := why_illegal(board, move):
        return why
    return "" if text == board.uci(move) else f"UCI writes that move {board.uci(move)}"


def why_forfeited(record: GameRecord) -> str:
    """Why the move that lost the game is illegal; '' for any other ending."""
    if record.ending != Ending.ILLEGAL_MOVE or not (said := _refused_move(record)):
        return ""
    board = record.opening.board()
    for ply in record.plies:
        board.push(chess.Move.from_uci(ply.move))
    return why_refused(board, said)


def _refused_move(record: GameRecord) -> str | None:
    if record.forfeit:
        return None if record.forfeit.cause.kind else record.forfeit.cause.said
    found = _IN_A_COMMENT.search(record.reason)  # an imported game has only its last comment
    return found and (found[1] or found[2])


def _piece(board: chess.Board, square: chess.Square) -> str:
    name = chess.piece_name(board.piece_type_at(square) or chess.PAWN)
    return f"the {name} on {chess.square_name(square)}"


def _attacker(board: chess.Board, defender: chess.Color, square: chess.Square) -> str:
    """One of the pieces that attack the square, in words; '' if none does."""
    return next((_piece(board, at) for at in board.attackers(not defender, square)), "")


def _castling_rook(board: chess.Board, long: bool) -> chess.Square | None:
    king = board.king(board.turn) or 0
    rooks = chess.scan_forward(board.clean_castling_rights() & board.occupied_co[board.turn])
    return next((rook for rook in rooks if (rook < king) == long), None)


def _how_to_write_castling(board: chess.Board, long: bool) -> str:
    moves = (move for move in board.generate_castling_moves() if castling_side(board, move) == long)
    return f"this castling is written {board.uci(next(moves))}"


def _how_right_was_lost(board: chess.Board, long: bool) -> str:
    earlier = board.copy()
    while earlier.move_stack:
        move = earlier.pop()
        mover, earlier.turn = earlier.turn, board.turn
        if (rook := _castling_rook(earlier, long)) is not None:
            if mover != board.turn:
                return f"{_piece(earlier, rook)} was captured"
            return f"{_piece(earlier, rook) if move.from_square == rook else 'the king'} has moved"
    return "that right is gone, as it is once the king or that rook has moved or the rook is taken"


def _obstacle(board: chess.Board, move: chess.Move) -> str:
    origin, target = move.from_square, move.to_square
    alone = chess.BaseBoard(None)
    alone.set_piece_at(origin, board.piece_at(origin))
    if target not in alone.attacks(origin):
        return _HOW_IT_MOVES[board.piece_type_at(origin) or chess.KING]
    blockers = list(chess.scan_forward(chess.between(origin, target) & board.occupied))
    return (
        f"{_piece(board, blockers[0 if origin < target else -1])} is in the way" if blockers else ""
    )


def _pawn_obstacle(board: chess.Board, move: chess.Move) -> str:
    origin, target = move.from_square, move.to_square
    forward = 1 if board.turn else -1
    ahead, aside = (target // 8 - origin // 8) * forward, abs(target % 8 - origin % 8)
    rank = origin // 8 + 1 if board.turn else 8 - origin // 8  # from the mover's side
    if (ahead, aside) == (1, 1):
        if board.piece_at(target) or target == board.ep_square:
            return ""
        beside = target - 8 * forward
        if rank == 5 and board.piece_at(beside) == chess.Piece(chess.PAWN, not board.turn):
            return f"{_piece(board, beside)} can be taken en passant only right after a double step"
        return f"there is nothing to capture on {chess.square_name(target)}"
    if aside or not 1 <= ahead <= (2 if rank == 2 else 1):
        return "a pawn moves one square forward, or two from its first square"
    path = chess.between(origin, target) | chess.BB_SQUARES[target]
    for square in chess.scan_forward(path & board.occupied):
        return f"{_piece(board, square)} is in the way"
    return ""


def _danger_to_king(board: chess.Board, move: chess.Move) -> str:
    after = board.copy(stack=False)
    after.push(move)
    king = after.king(board.turn) or 0
    attackers = after.attackers(after.turn, king)
    if not attackers:
        return "the rules do not allow it"
    attacker = _attacker(after, board.turn, king)
    if king == move.to_square:
        return f"the king would stand on {chess.square_name(king)}, which {attacker} attacks"
    if checkers := attackers & board.checkers():
        return f"it leaves the king in check from {_piece(board, checkers.pop())}"
    if board.is_en_passant(move) and not board.is_pinned(board.turn, move.from_square):
        return f"taking en passant removes both pawns, which opens the king to {attacker}"
    return f"{_piece(board, move.from_square)} is pinned to its king by {attacker}"
