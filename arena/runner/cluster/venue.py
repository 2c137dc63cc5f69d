"""Sends games to a cluster and collects their results: each pair of games is a Dask task."""

import contextlib
import itertools
import pickle
from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from pathlib import Path

import trio
from distributed import Future

from arena.config.run_config import RunRequest
from arena.errors import BuiltinEngineError, InputError, VenueError, first_of
from arena.game.records import GameRecord, GameSpec, LiveGame
from arena.players.player import Identity
from arena.players.spec import EngineSpec
from arena.runner.cluster import worker
from arena.runner.cluster.bundle import pack
from arena.runner.cluster.client import DaskError, SchedulerClient, open_client
from arena.runner.cluster.membership import Membership
from arena.runner.dispatcher import Dispatcher
from arena.runner.machine_speed import bench_speed
from arena.text import counted
from engines.core.cache import is_compiled

# After a pair this short (seconds), each slot has the next one waiting, to hide the round trip.
# After a longer one that would gain little, and at the end leave some workers idle.
_QUICK_PAIR = 1.0
_WAIT_FOR_OTHERS = 5.0  # seconds that game one waits for other workers, once the first is ready
_CONNECTION_CHECK = 0.2  # seconds


@contextlib.asynccontextmanager
async def open_cluster(
    address: str, tls: Mapping[str, Path], request: RunRequest, live: bool
) -> AsyncIterator["Cluster"]:
    """Raises InputError if the scheduler cannot be reached."""
    async with open_client(address, tls) as client, trio.open_nursery() as nursery:
        yield Cluster(client, request, live, nursery)
        nursery.cancel_scope.cancel()


class Cluster:
    """The `Venue` on a Dask cluster, and the `Listener` of its `Membership`."""

    def __init__(
        self,
        client: SchedulerClient,
        request: RunRequest,
        live: bool,
        nursery: trio.Nursery,
    ) -> None:
        self._client, self._request, self._live = client, request, live
        self._nursery = nursery
        self._membership: Membership
        self._dispatcher: Dispatcher | None = None
        self._early_warnings: list[str] = []
        self._pending: dict[str, trio.CancelScope] = {}  # by the task's key
        self._quick = False
        self._loss: str | None = None  # how the scheduler was lost, once it has been
        self._changed = trio.Event()

    @property
    def games_at_once(self) -> int:
        return self._membership.slots

    async def try_engines(
        self, engines: Sequence[EngineSpec], status: Callable[[str], None]
    ) -> list[Identity]:
        speed = None
        if any(engine.limit.timed for engine in engines):
            cold = "" if is_compiled("yardstick") else ". The first time takes about ten seconds."
            status(f"Measuring this machine's speed{cold}")
            speed = await trio.to_thread.run_sync(bench_speed, abandon_on_cancel=True)
        self._membership = Membership(
            self._client, self._request, self._live, pack(engines), speed, self
        )
        self._nursery.start_soon(self._follow_workers)
        return await self._await_workers(status)

    async def play(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        dispatcher.controls.listen(self.wake)
        for warning in self._early_warnings:
            dispatcher.warn(warning)
        local: dict[str, object] = {
            "log": self._request.outputs.log,
            "affinity": self._request.machine.affinity,
        }
        local["pace"] = self._request.machine.pace or None
        for flag, value in local.items():
            if value is not None:
                dispatcher.warn(f"--{flag} has no effect on a cluster.")
        if any(engine.stderr for engine in self._request.engines):
            dispatcher.warn("The engine key stderr has no effect on a cluster.")
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._show_boards, dispatcher)
            while True:
                self._membership.watched = self._live or dispatcher.controls.is_watched
                if pairs := self._take_pairs(dispatcher):
                    arguments = [pickle.dumps(games) for games in pairs]
                    tasks = self._client.submit(worker.PLAY, self._membership.run, arguments)
                    for task, games in zip(tasks, pairs, strict=True):
                        self._pending[str(task.key)] = trio.CancelScope()
                        nursery.start_soon(self._collect, dispatcher, task, games)
                await self._await_change()

    def warn(self, message: str) -> None:
        if self._client.connected:  # else the workers have not gone: the scheduler has
            (self._dispatcher.warn if self._dispatcher else self._early_warnings.append)(message)

    def withdraw(self, keys: Collection[str] | None) -> None:
        for key in self._pending.keys() & (self._pending if keys is None else keys):
            self._pending[key].cancel()

    def wake(self) -> None:
        self._changed.set()

    async def _await_change(self) -> None:
        await self._changed.wait()
        self._changed = trio.Event()
        if self._loss:
            raise VenueError(
                f"The Dask scheduler at {self._client.address} has gone ({self._loss}). Resume on"
                " this machine, or with --cluster once it is back."
            )

    async def _follow_workers(self) -> None:
        """Until the scheduler is lost."""
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._membership.keep)
                while self._client.connected:
                    await trio.sleep(_CONNECTION_CHECK)
                nursery.cancel_scope.cancel()
        except* DaskError as errors:
            self._loss = str(first_of(errors))
        self._loss = self._loss or "the connection closed"
        self.wake()

    async def _await_workers(self, status: Callable[[str], None]) -> list[Identity]:
        said, identities = "", None
        with trio.CancelScope() as patience:
            while True:
                await self._await_change()
                members = self._membership.members.values()
                ready = [each.identities for each in members if each.identities]
                coming = sum(not (each.identities or each.refusal) for each in members)
                if ready and identities is None:
                    identities, patience.relative_deadline = ready[0], _WAIT_FOR_OTHERS
                if identities and not coming:
                    break
                if members and not coming:
                    reasons = "\n".join(self._early_warnings[:10])
                    raise InputError(f"No worker can play this run.\n{reasons}")
                text = f"Waiting for a worker. Start one with: dask worker {self._client.address}"
                if members:
                    text = f"Starting the engines on {counted(len(members), 'worker')}"
                if text != said:
                    status(said := text)
        assert identities is not None
        return identities

    def _take_pairs(self, dispatcher: Dispatcher) -> list[list[GameSpec]]:
        """As many as there is room for."""
        room = self.games_at_once * (2 if self._quick else 1) - len(self._pending)
        due = iter(lambda: dispatcher.take(whole_pair=True), [])
        return list(itertools.islice(due, max(0, room)))

    async def _collect(
        self, dispatcher: Dispatcher, task: Future[bytes], games: list[GameSpec]
    ) -> None:
        """When a worker dies, Dask itself gives its tasks to others, a few times over."""
        outcome: list[GameRecord] | worker.FailedPair
        outcome = worker.FailedPair("", "")  # this stands if the task is withdrawn
        with self._pending[str(task.key)]:
            try:
                outcome = pickle.loads(await self._client.result(task))
            except DaskError as error:
                if self._client.connected:
                    outcome = worker.FailedPair("", str(error), suspect=True)
        del self._pending[str(task.key)]
        self.wake()  # there is room, and the dispatcher will have news
        if isinstance(outcome, list):
            self._quick = sum(record.seconds for record in outcome) < _QUICK_PAIR
            for record in outcome:
                dispatcher.finish(record)
            return
        if outcome.fatal:
            raise BuiltinEngineError(outcome.reason)
        if outcome.unfit:
            self._membership.leave_out(outcome.worker, outcome.reason)
        for game in games:
            dispatcher.replay(
                game, "" if outcome.unfit else outcome.reason, suspect=outcome.suspect
            )

    async def _show_boards(self, dispatcher: Dispatcher) -> None:
        async for event in self._client.events():
            news = pickle.loads(event)
            if isinstance(news, LiveGame):
                dispatcher.show(news)
            else:
                dispatcher.hide(news)
