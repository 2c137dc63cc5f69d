"""The tables in openings/, and the names that they give to positions."""

import functools
from collections.abc import Iterable
from typing import Literal

import chess

from arena.game.records import Opening
from arena.shipped import shipped

_DEEPEST = 40  # plies; no table goes further


def placement(board: chess.Board) -> int:
    """The pieces as one number: a bit for each kind of piece of each colour on each square."""
    bits = 0
    for kind in (board.kings, board.queens, board.rooks, board.bishops, board.knights, board.pawns):
        bits = bits << 128 | kind << 64 & board.occupied_co[0] << 64 | kind & board.occupied_co[1]
    return bits


@functools.cache
def read_table(table: Literal["lines", "names"]) -> list[tuple[Opening, chess.Board]]:
    """Each row with the position that it reaches, which callers leave as it is."""
    rows = []
    for row in (shipped("openings") / f"{table}.txt").read_text(encoding="utf-8").splitlines():
        if row and not row.startswith("#"):
            eco, name, sans = row.split(" | ")
            board = chess.Board()
            moves = tuple(board.push_san(san).uci() for san in sans.split())
            board.clear_stack()
            rows.append((Opening(moves=moves, name=name, eco=eco), board))
    return rows


@functools.cache
def _names() -> dict[tuple[int, chess.Color], tuple[str, str]]:
    return {
        (placement(board), board.turn): (opening.eco, opening.name)
        for opening, board in read_table("lines") + read_table("names")
    }


def name_of(board: chess.Board) -> tuple[str, str] | None:
    """The ECO code and name of just this position."""
    return _names().get((placement(board), board.turn))


def name_opening(fen: str, moves: Iterable[str] = ()) -> tuple[str, str]:
    """The ECO code and name of the last known position on the way; two empty strings if none.

    `moves` are legal and in UCI.
    """
    board = chess.Board(fen)
    board.chess960 = board.has_chess960_castling_rights()
    found = name_of(board)
    for _, move in zip(range(_DEEPEST), moves, strict=False):
        board.push(chess.Move.from_uci(move))
        found = name_of(board) or found
    return found or ("", "")
