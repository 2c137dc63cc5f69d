"""Counts the lines of play of a given length: the standard test of a move generator."""

from collections.abc import Iterator

import chess
from numba import int64

from engines.core.jit import Record, new_record, recursive
from engines.core.movegen import ALL, generate
from engines.core.moves import decode_move
from engines.core.native import unsigned
from engines.core.position import MAX_PLY, POSITION, load, make_move, unmake_move
from engines.core.stopping import is_stopped, stop_address
from engines.interface import Stop


def perft(
    board: chess.Board, depth: int, stop: Stop | None = None
) -> Iterator[tuple[chess.Move, int]]:
    """Each legal move, with the number of lines of `depth` plies that begin with it.

    Ends early, without a partial count, once `stop` is set. Raises ValueError on a bad depth.
    """
    if not 1 <= depth <= MAX_PLY:
        raise ValueError(f"perft takes a depth from 1 to {MAX_PLY}, not {depth}")
    stop = stop or Stop()
    position = new_record(POSITION)
    load(position, board)
    end = generate(position, 0, ALL)
    for move in position["moves"][:end].tolist():
        make_move(position, move)
        count = _count(position, end, depth - 1, stop_address(stop)) if depth > 1 else 1
        unmake_move(position)
        if stop.is_set():
            return
        yield decode_move(move), count


@recursive(int64, POSITION, int64, int64, int64)
def _count(position: Record, start: int, depth: int, stop: int) -> int:
    end = generate(position, start, ALL)
    if depth == 1 or is_stopped(stop):
        return end - start
    count = 0
    for index in range(start, end):
        make_move(position, int64(position.moves[unsigned(index)]))
        count += _count(position, end, depth - 1, stop)
        unmake_move(position)
    return count
