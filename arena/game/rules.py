"""The rules of chess for a game in progress: which moves stand, and when it is over."""

import functools

import chess

from arena.game.records import DRAW, Ending, Opening, Result, win_for

Verdict = tuple[Result, Ending, str]

COLOUR_NAMES = {chess.WHITE: "White", chess.BLACK: "Black"}

_parse_move = functools.lru_cache(maxsize=4096)(chess.Move.from_uci)


class Scoresheet:
    """A board and its moves. Asking python-chess for `outcome` after each move would cost more
    than all the rest of a ply, so repetitions are counted as they come."""

    def __init__(self, opening: Opening, with_san: bool = False) -> None:
        self.board = chess.Board(opening.fen, chess960=opening.chess960)
        self.moves: list[str] = []
        self.san: list[str] = []
        self._with_san = with_san
        self._seen: dict[tuple[int | None, ...], int] = {}
        self._occurrences = self._count_position()
        for move in opening.moves:
            if not self.play(move):
                raise ValueError(f"illegal opening move {move}")

    def play(self, text: str) -> bool:
        """Make the move, given in UCI, if it is legal."""
        board = self.board
        try:
            move = _parse_move(text)
        except ValueError:
            return False
        if not board.is_legal(move):
            return False
        if self._with_san:
            self.san.append(board.san_and_push(move))
        else:
            board.push(move)
        # The board's own spelling, since castling can be written in two ways.
        self.moves.append(board.peek().uci())
        self._occurrences = self._count_position()
        return True

    def verdict(self) -> Verdict | None:
        """How the rules end the game here, if they do. Nobody has to claim a draw."""
        board = self.board
        if not any(board.generate_legal_moves()):
            if not board.is_check():
                return DRAW, Ending.STALEMATE, "Draw by stalemate"
            winner = not board.turn
            return win_for(winner), Ending.CHECKMATE, f"{COLOUR_NAMES[winner]} mates"
        if not (board.pawns or board.rooks or board.queens) and board.is_insufficient_material():
            return DRAW, Ending.MATERIAL, "Draw by insufficient mating material"
        if self._occurrences >= 3:
            return DRAW, Ending.REPETITION, "Draw by 3-fold repetition"
        if board.halfmove_clock >= 100:
            return DRAW, Ending.FIFTY_MOVES, "Draw by fifty moves rule"
        return None

    def _count_position(self) -> int:
        board = self.board
        if board.halfmove_clock == 0:
            self._seen.clear()
        en_passant = board.ep_square if board.ep_square and board.has_legal_en_passant() else None
        position = (
            board.pawns,
            board.knights,
            board.bishops,
            board.rooks,
            board.queens,
            board.kings,
            board.occupied_co[chess.WHITE],
            board.turn,
            board.castling_rights,
            en_passant,
        )
        count = self._seen[position] = self._seen.get(position, 0) + 1
        return count
