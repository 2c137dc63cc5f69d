"""Beyond the search's depth: captures and escapes from check, until the position is calm."""

from numba import int64

from engines.core.bits import EMPTY
from engines.core.jit import Record, recursive
from engines.core.movegen import ALL, NOISY, generate
from engines.core.moves import NO_MOVE, promotion_of, target_of
from engines.core.position import checkers, unmake_move
from engines.yardstick.exchange import piece_value
from engines.yardstick.nodes import (
    appraise,
    hash_settles,
    is_draw,
    out_of_budget,
    out_of_room,
    play,
)
from engines.yardstick.ordering import SOUND, map_checks, pick, rank_moves
from engines.yardstick.state import MATE, MATE_BOUND, STATE
from engines.yardstick.table import LOWER, UPPER, probe, store

_DELTA_MARGIN = 180  # what a capture may gain beyond its victim


@recursive(int64, STATE, int64, int64, int64, int64)
def quiesce(state: Record, alpha: int, beta: int, ply: int, start: int) -> int:
    position, frame = state.position, state.frames[ply]
    frame.pv_length = 0
    if out_of_budget(state) or out_of_room(ply, start) or is_draw(state, ply, start):
        return 0
    probe(state, ply)
    if beta - alpha == 1 and hash_settles(frame, beta):
        return int(frame.hash_score)

    in_check = checkers(position) != EMPTY
    best = ply - MATE if in_check else appraise(state, ply)
    if best >= beta:
        if not frame.hash_bound:
            store(state, ply, 0, NO_MOVE, best, LOWER)
        return best
    alpha, best_move = max(alpha, best), NO_MOVE

    end = generate(position, start, ALL if in_check else NOISY)
    if in_check:
        map_checks(state, ply)
    rank_moves(state, ply, start, end)
    for index in range(start, end):
        move = pick(state, index, end)
        if best > -MATE_BOUND and state.priorities[index] < SOUND:
            break  # only quiet moves and losing captures are left
        if not in_check and not promotion_of(move):
            hope = frame.static_eval + piece_value(position.board[target_of(move)]) + _DELTA_MARGIN
            if hope <= alpha:
                best = max(best, hope)
                continue
        play(state, ply, move)
        score = -quiesce(state, -beta, -alpha, ply + 1, end)
        unmake_move(position)
        if state.aborted:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if score >= beta:
                break
    store(state, ply, 0, best_move, best, LOWER if best >= beta else UPPER)
    return best
