"""Every legal move is as likely as any other. It needs no compiling."""

import hashlib
from collections.abc import Callable

import chess

from engines.interface import Engine, Limits, Line, Stop


def roll(seed: int, board: chess.Board) -> int:
    """A 64-bit random number that follows from the seed, the position and the ply alone."""
    facts = (seed, board.ply(), board.occupied, board.occupied_co[chess.WHITE], board.pawns)
    return int.from_bytes(hashlib.blake2b(repr(facts).encode(), digest_size=8).digest())


def random_line(board: chess.Board, limits: Limits, number: int) -> Line:
    """The allowed move that a random `number` stands for."""
    legal = list(board.legal_moves)
    moves = [move for move in legal if move in limits.search_moves] or legal
    if not moves:
        return Line(())
    # Sorted, so that the choice does not depend on python-chess's order.
    moves.sort(key=lambda move: (move.from_square, move.to_square, move.promotion or 0))
    return Line((moves[number % len(moves)],), depth=1, nodes=1)


class RandomMover(Engine):
    _seed = 0

    def new_game(self, seed: int = 0) -> None:
        self._seed = seed

    def search(
        self, board: chess.Board, limits: Limits, stop: Stop, report: Callable[[Line], None]
    ) -> Line:
        line = random_line(board, limits, roll(self._seed, board))
        if line.pv:
            report(line)
        return line

    def evaluate(self, board: chess.Board) -> dict[str, int]:
        return {"legal moves": board.legal_moves.count()}
