"""Weakens a player by drawing a share of its moves by lot."""

import random

import chess

from arena.players.player import Player, Reply, Turn, Watcher, Wrapper


class RandomSharePlayer(Wrapper):
    def __init__(self, inner: Player, share: float) -> None:
        super().__init__(inner)
        self._share = share
        self._seed = 0

    async def new_game(self, start: chess.Board, seed: int) -> None:
        self._seed = seed
        await self.inner.new_game(start, seed)

    async def think(self, turn: Turn, watch: Watcher | None = None) -> Reply:
        # Only `random()` is promised to give the same numbers in every version of Python.
        draw = random.Random(f"share {self._seed} {len(turn.moves)}").random
        if draw() < self._share and (moves := sorted(map(turn.board.uci, turn.board.legal_moves))):
            return Reply(moves[int(draw() * len(moves))], 0.0)
        return await self.inner.think(turn, watch)
