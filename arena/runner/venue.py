"""A venue is where a run's games are played: on this machine, or on a cluster."""

from collections.abc import Callable, Sequence
from typing import Protocol

from arena.players.player import Identity
from arena.players.spec import EngineSpec
from arena.runner.dispatcher import Dispatcher


class Venue(Protocol):
    @property
    def games_at_once(self) -> int:
        """As it stands, once the engines have been tried."""

    async def try_engines(
        self, engines: Sequence[EngineSpec], status: Callable[[str], None]
    ) -> list[Identity]:
        """Start each engine once, before game one. Raises InputError for one that cannot play."""

    async def play(self, dispatcher: Dispatcher) -> None:
        """Play what the dispatcher hands out, until cancelled. An ArenaError stops the run."""
