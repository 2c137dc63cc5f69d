"""The local venue: a slot process for each game played at once."""

import contextlib
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence

import trio

from arena.errors import ArenaError, InputError
from arena.game.records import GameRecord, GameSpec, LiveGame
from arena.players.player import Identity
from arena.players.spec import EngineSpec
from arena.text import compiling_notice
from arena.tournament.messages import Decoder, SlotSettings, Trial, Tried, Voided, encode
from arena.tournament.venue import Dealer
from engines.core.cache import is_compiled

# After a game this short (seconds), the next is sent ahead so that the slot never waits for it.
_QUICK_GAME = 0.5
_PATIENCE = 0.6  # seconds for a slot to close its engines before it is killed


class SlotDiedError(ArenaError):
    pass


class SlotProcess:
    """The owner's end of a slot. It starts on first use, and again after it has died."""

    def __init__(self, settings: SlotSettings) -> None:
        self._settings = settings
        self._process: trio.Process | None = None
        self._inbox: deque[object] = deque()

    async def send(self, message: object) -> None:
        process = self._process or await self._start()
        assert process.stdin is not None
        with contextlib.suppress(trio.BrokenResourceError):  # `receive` reports it
            await process.stdin.send_all(encode(message))

    async def receive(self) -> object:
        """Raises SlotDiedError."""
        while not self._inbox:
            assert self._process is not None and self._process.stdout is not None
            chunk = await self._process.stdout.receive_some()
            if not chunk:
                raise SlotDiedError(await self._obituary(self._process))
            self._inbox.extend(self._decoder.feed(chunk))
        return self._inbox.popleft()

    async def try_engines(self, engines: Sequence[EngineSpec]) -> dict[str, Identity]:
        """Raises InputError for an engine that cannot play."""
        await self.send(Trial(tuple(engines)))
        tried = await self.receive()
        assert isinstance(tried, Tried)
        if tried.error is not None:
            raise InputError(tried.error)
        return tried.identities

    async def close(self) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        assert process.stdin is not None and process.stdout is not None
        with trio.CancelScope(shield=True):
            await process.stdin.aclose()
            with trio.move_on_after(_PATIENCE):
                await process.wait()
            process.kill()
            await process.wait()
            await process.stdout.aclose()
        self._stderr.close()

    async def _start(self) -> trio.Process:
        self._decoder = Decoder()
        try:
            self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
            self._process = await trio.lowlevel.open_process(
                # -P: a chess.py or an engines folder in the working folder is not ours.
                [sys.executable, "-P", "-m", "arena.tournament.slot"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._stderr,
            )
        except OSError as error:
            raise ArenaError(f"Cannot start a slot: {error}. Lower the concurrency.") from error
        await self.send(self._settings)
        return self._process

    async def _obituary(self, process: trio.Process) -> str:
        with trio.move_on_after(_PATIENCE):
            await process.wait()
        self._stderr.seek(0)
        last_words = self._stderr.read().decode(errors="replace").strip()[-2000:]
        await self.close()
        return (
            f"slot {self._settings.number} died (status {process.returncode}). {last_words}".strip()
        )


class LocalSlots:
    """The `Venue` on this machine."""

    def __init__(self, slots: Sequence[SlotProcess]) -> None:
        self.slots = slots

    async def try_engines(
        self, engines: Sequence[EngineSpec], status: Callable[[str], None]
    ) -> list[Identity]:
        slots, identities = self.slots, {}

        async def share_out(shares: list[Sequence[EngineSpec]]) -> None:
            async def start(slot: SlotProcess, share: Sequence[EngineSpec]) -> None:
                identities.update(await slot.try_engines(share))

            async with trio.open_nursery() as nursery:
                for slot, share in zip(slots, shares, strict=True):
                    nursery.start_soon(start, slot, share)

        cold = {e.builtin: e for e in engines if e.builtin and not is_compiled(e.builtin)}
        if cold:
            status(compiling_notice(cold))
            await share_out([list(cold.values())[at :: len(slots)] for at in range(len(slots))])
        status("Starting the engines")
        # Every slot starts the first pairing, which it needs at once.
        rest = [engines[2 + at :: len(slots)] for at in range(len(slots))]
        await share_out([[*share, *engines[:2]] for share in rest])
        return [identities[engine.name] for engine in engines]

    async def play(self, dealer: Dealer) -> None:
        async with trio.open_nursery() as nursery:
            for slot in self.slots:
                nursery.start_soon(_keep_busy, slot, dealer)


@contextlib.asynccontextmanager
async def local_slots(settings: Sequence[SlotSettings]) -> AsyncIterator[LocalSlots]:
    slots = [SlotProcess(each) for each in settings]
    try:
        yield LocalSlots(slots)
    finally:
        with trio.CancelScope(shield=True):
            async with trio.open_nursery() as nursery:
                for slot in slots:
                    nursery.start_soon(slot.close)


async def _keep_busy(slot: SlotProcess, dealer: Dealer) -> None:
    sent: deque[GameSpec] = deque()
    wanted = 1
    while True:
        while len(sent) < wanted and (games := dealer.take()):
            sent.extend(games)
            await slot.send(games[0])
        if not sent:
            await dealer.wait_for_work()
            continue
        try:
            message = await slot.receive()
        except SlotDiedError as error:
            dealer.replay(sent.popleft(), str(error), suspect=True)
            while sent:
                dealer.replay(sent.popleft(), "")
            continue
        match message:
            case LiveGame():
                dealer.show(message)
            case GameRecord():
                sent.popleft()
                wanted = 2 if message.seconds < _QUICK_GAME else 1
                dealer.finish(message)
            case Voided():
                dealer.replay(sent.popleft(), message.reason, suspect=message.suspect)
