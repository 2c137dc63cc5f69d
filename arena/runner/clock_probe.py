"""Finds out whether a player thinks longer when it has more time.

Being given a clock says nothing: many beginners' engines and old ones ignore it. So the player
searches the same positions on a short clock and on CCRL's, and the times are compared.
"""

import contextlib
import dataclasses
import statistics
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import TypeVar

import chess

from arena.errors import InputError
from arena.game.clock import Clock
from arena.game.records import Opening
from arena.players.advice import MistakeError
from arena.players.limits import Limit, TimeControl
from arena.players.player import FaultKind, NoSearchError, Player, PlayerError, Reply, Turn
from arena.players.spec import EngineSpec
from arena.players.start import Started, open_player, untold
from arena.rating.ccrl import ClockUse
from arena.system.signals import has_continued_since

T = TypeVar("T")

# Quiet middlegames that are in no opening book. They are given as moves from the usual start,
# because a beginner's engine may know no other way to set up a position.
MIDDLEGAMES = tuple(
    Opening(moves=tuple(line.split()))
    for line in (
        "a2a3 h7h6 d2d4 d7d5 g1f3 g8f6 c1f4 c8f5 e2e3 e7e6 h2h3 a7a6 c2c4 c7c6 b1c3 b8d7",
        "h2h3 a7a6 e2e4 e7e5 g1f3 b8c6 b1c3 g8f6 f1c4 f8c5 d2d3 d7d6 a2a3 h7h6 c1e3",
        "c2c3 b7b6 g2g3 c8b7 g1f3 e7e6 f1g2 c7c5 a2a4 g8f6 d2d3 d7d5 b1d2 f8e7 h2h3 b8c6",
    )
)
_SHORT_CLOCK, _LONG_CLOCK = TimeControl(2, 0.02), TimeControl(120, 1)
_SHORT_MOVETIME, _LONG_MOVETIME = 0.05, 3.0
# A player that is still thinking after this many seconds of the short clock does not look at it.
_IGNORED_SECONDS = 4.0
# A search on the long clock need not be awaited once it has lasted this many seconds, and also
# this many times as long as on the short clock.
_PROOF_SECONDS, _PROOF_RATIO = 1.0, 4
# Less growth than this, or times shorter than these seconds, can be the machine's noise.
_LEAST_GROWTH, _LEAST_SECONDS = 2, 0.1
_PATIENCE = 2.0  # seconds for a search that only shows the engine's pace


async def probe_clock_use(engine: EngineSpec) -> ClockUse:
    """Takes a second or two. Raises InputError if the engine does not start, or cannot move."""
    return await undisturbed(lambda: _probe(engine))


async def undisturbed(measure: Callable[[], Awaitable[T]]) -> T:
    """Measured again after a suspension, which would pass for a long search."""
    while True:
        began, found = time.monotonic(), await measure()
        if not has_continued_since(began):
            return found


def open_searcher(engine: EngineSpec) -> AbstractAsyncContextManager[Started]:
    """Only the search is of interest, not random moves or pondering."""
    return open_player(dataclasses.replace(engine, random_share=0.0, ponder=False), tell=untold)


async def _probe(engine: EngineSpec) -> ClockUse:
    limit = engine.limit
    if not limit.timed:
        return ClockUse(fixed=True)
    if limit.tc:
        short, long = (dataclasses.replace(limit, tc=tc) for tc in (_SHORT_CLOCK, _LONG_CLOCK))
    else:
        times = (_SHORT_MOVETIME, _LONG_MOVETIME)
        short, long = (dataclasses.replace(limit, movetime=seconds) for seconds in times)
    quick, slow = [], []
    async with open_searcher(engine) as (player, _):
        try:
            for opening in MIDDLEGAMES:
                if not (brief := await search(player, opening, short, _IGNORED_SECONDS)):
                    return ClockUse(fixed=True)
                quick.append(brief.seconds)
                enough = max(_PROOF_SECONDS, _PROOF_RATIO * brief.seconds)
                if not (longer := await search(player, opening, long, enough)):
                    return ClockUse(fixed=False)
                slow.append(longer.seconds)
        except PlayerError as error:
            if isinstance(error, MistakeError) and error.certain and not quick:
                raise InputError(f"{engine.name} cannot be rated: it {error}.") from None
            # Its games will show the fault, with a post-mortem. Most engines use their clocks,
            # so that is the better guess.
            return ClockUse(fixed=False)
    longest = statistics.median(slow)
    if longest < max(_LEAST_SECONDS, _LEAST_GROWTH * statistics.median(quick)):
        return ClockUse(fixed=True)
    return ClockUse(fixed=False, ceiling=round(longest, 3))


async def seconds_per_move(engine: EngineSpec) -> float | None:
    """With its own limit. None if a search fails, or is too long to wait for."""
    async with open_player(dataclasses.replace(engine, ponder=False, book=None)) as (player, _):
        replies = []
        with contextlib.suppress(PlayerError):  # its games will show the fault
            replies = await answers(player, engine.limit, _PATIENCE)
    return statistics.median(reply.seconds for reply in replies) if replies else None


async def answers(player: Player, limit: Limit, allowed: float) -> list[Reply]:
    """To the middlegames, until one takes more than `allowed` seconds. The player is then of no
    more use."""
    replies = []
    for opening in MIDDLEGAMES:
        if not (reply := await search(player, opening, limit, allowed)):
            break
        replies.append(reply)
    return replies


async def search(player: Player, opening: Opening, limit: Limit, allowed: float) -> Reply | None:
    """As the first move of a game; None if the player is still thinking after `allowed` seconds."""
    board, clock = opening.board(), Clock(EngineSpec("", limit=limit))
    turn = Turn(board, list(opening.moves), limit, clock.reading(clock, board.turn), allowed)
    await player.new_game(chess.Board(), 0)
    try:
        reply = await player.think(turn)
    except PlayerError as error:
        if error.kind != FaultKind.STALL or isinstance(error, NoSearchError):
            raise
        return None
    await player.end_game("1/2-1/2")
    return reply
