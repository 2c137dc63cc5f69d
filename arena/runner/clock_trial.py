"""Lets an engine play itself on the ladder's clock, to see whether that clock suits it."""

import contextlib
import dataclasses
import statistics
from collections.abc import Sequence

import chess
import trio

from arena.errors import InputError
from arena.game.clock import Clock
from arena.game.records import Opening
from arena.players.limits import Limit, TimeControl
from arena.players.player import Player, PlayerError, Reply, Turn
from arena.players.spec import EngineSpec
from arena.rating.hindrance import LONGER, Trial
from arena.runner.clock_probe import MIDDLEGAMES, answers, open_searcher, search

# From each middlegame. Together they make about as many moves as one side has in a game, so that
# the clock runs down as far.
_PLIES = 24
_FEWEST_CHOICES = 4  # with fewer legal moves, an engine may rightly answer at once
_PATIENCE = 2.0  # seconds by which a move may be late
_LAST_MOMENT = Limit(TimeControl(0.04))
_QUICK_SECONDS = 0.5  # to wait for an answer that needs no search


async def try_clock(engine: EngineSpec, time_factor: float, pause: float) -> Trial:
    """It lasts as long as one side of a game. An engine that fails is judged by the moves that it
    made before: its games will show the fault. `pause` is the ladder's, between two moves."""
    clock = Clock(dataclasses.replace(engine, time_margin=_PATIENCE), time_factor)
    assert clock.limit.tc
    replies: list[Reply] = []
    cost, starved = 0.0, False
    async with open_searcher(engine) as (player, _):
        with contextlib.suppress(PlayerError, InputError):  # it may also refuse a depth
            for opening in MIDDLEGAMES:
                starved |= await _play(player, opening.board(), clock, pause, replies)
            cost = await _cost(player, clock.limit, replies)
    seconds = [reply.seconds for reply in replies]
    return Trial(clock.limit.tc.per_move, seconds, clock.overshoots, cost, starved)


async def _play(
    player: Player, board: chess.Board, clock: Clock, pause: float, replies: list[Reply]
) -> bool:
    """Both sides' moves are charged to the one clock. Says whether it ended for want of time."""
    await player.new_game(chess.Board(), 0)
    for _ in range(_PLIES):
        moves = [move.uci() for move in board.move_stack]
        reading = clock.reading(clock, board.turn)
        reply = await player.think(Turn(board, moves, clock.limit, reading, clock.allowed))
        clock.press(reply.seconds)
        await trio.sleep(pause)
        legal = [move.uci() for move in board.legal_moves]
        if reply.move not in legal:
            await player.end_game("1/2-1/2")
            longer = clock.limit.scaled(LONGER)
            again = await search(player, Opening(moves=tuple(moves)), longer, _PATIENCE)
            return again is not None and again.move in legal
        if reply.thought and reply.thought.mate:
            break
        if len(legal) >= _FEWEST_CHOICES and not reply.book:
            replies.append(reply)
        board.push_uci(reply.move)
        if board.is_game_over():
            break
    await player.end_game("1/2-1/2")
    return False


async def _cost(player: Player, limit: Limit, played: Sequence[Reply]) -> float:
    """The seconds of a quick answer that its nodes do not account for. It is asked for depth 1 and,
    if it ignores that as many engines do, with almost no time left."""
    times, nodes = sorted(reply.seconds for reply in played), sum(map(_nodes, played))
    quick = await _answers(player, dataclasses.replace(limit, depth=1))
    obeyed = all(reply.thought and reply.thought.depth in (1, 2) for reply in quick)
    if not obeyed:
        quick = await _answers(player, _LAST_MOMENT)
    if not (quick and times):
        return 0.0
    seconds = statistics.median(reply.seconds for reply in quick)
    searching = nodes and statistics.median(map(_nodes, quick)) * sum(times) / nodes
    # Nodes are often those of the last whole iteration, so they say too little of a real search.
    if not obeyed and searching > seconds / 4:
        return 0.0
    # Its quickest moves in play keep out what it does only before the first move of a game.
    return max(0.0, min(seconds - searching, times[len(times) // 10]))


async def _answers(player: Player, limit: Limit) -> list[Reply]:
    """Empty if one is slow to come."""
    replies = await answers(player, limit, _QUICK_SECONDS)
    return replies if len(replies) == len(MIDDLEGAMES) else []


def _nodes(reply: Reply) -> int:
    return (reply.thought and reply.thought.nodes) or 0
