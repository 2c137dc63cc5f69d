"""Plays a run's games on this machine, with a slot process for each game played at once."""

import contextlib
import functools
import math
import subprocess
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Sequence

import psutil
import trio

from arena.errors import ArenaError, BuiltinEngineError, InputError
from arena.game.records import GameRecord, GameSpec, LiveGame
from arena.players.player import Identity
from arena.players.spec import EngineSpec
from arena.runner.dispatcher import Dispatcher
from arena.runner.local.launch import launch
from arena.runner.local.link import Link
from arena.runner.local.messages import (
    Failed,
    Heartbeat,
    Moved,
    Notice,
    SlotSettings,
    Trial,
    Tried,
    Voided,
    Waiting,
    Watched,
)
from arena.runner.local.room import Room
from arena.system.exits import describe_exit
from arena.system.processes import wants_to_run
from arena.system.tasks import together, until
from arena.text import compiling_notice
from engines.core.cache import is_compiled

# After a game this short (seconds), the next is sent ahead so that the slot never waits for it.
_QUICK_GAME = 0.5
_PATIENCE = 0.6  # seconds for a slot to close its engines before it is killed
# A slot's heartbeat goes on through long searches and compilations. Without one, a slot counts as
# frozen after _IDLE_CHECKS checks that find it stopped or asleep, or after _ALL_CHECKS in all.
# Counting checks, not seconds, leaves out the time for which the owner was suspended too.
_CHECK_INTERVAL = 1.0  # seconds
_IDLE_CHECKS, _ALL_CHECKS = 10, 300
_STDERR_SHOWN = 2000  # characters of a dead slot's standard error


class SlotDiedError(ArenaError):
    pass


class SlotFrozeError(SlotDiedError):
    """It no longer answered, and has been killed."""


class SlotProcess:
    """The owner's end of a slot. It starts on first use, and again after it has died."""

    def __init__(self, settings: SlotSettings) -> None:
        self._settings = settings
        self._process: subprocess.Popen[bytes] | None = None
        self._awaited = False  # whether the owner is waiting for the slot just now
        self._heard = False  # whether anything has come since the last check
        self._frozen = self._watched = False

    @property
    def is_open(self) -> bool:
        return self._process is not None

    def set_watched(self, watched: bool) -> None:
        if watched != self._watched and self._process:
            self._link.post(Watched(watched))
        self._watched = watched

    async def send(self, message: object) -> None:
        await trio.lowlevel.checkpoint_if_cancelled()  # or nobody would close a new process
        if self._process is None:
            await self._start()
        with self._awaiting():
            await self._link.send(message)

    async def receive(self, status: Callable[[str], None] = lambda text: None) -> object:
        """`status` is told what the slot waits for. Raises SlotDiedError or BuiltinEngineError."""
        while True:
            assert self._process is not None
            try:
                with self._awaiting():
                    message = await self._link.receive()
            except EOFError:
                raise await self._cause_of_death(self._process) from None
            self._heard = True
            if isinstance(message, Failed):
                raise BuiltinEngineError(message.reason)
            if isinstance(message, Waiting):
                status(message.text)
            elif not isinstance(message, Heartbeat):
                return message

    async def try_engines(
        self, engines: Sequence[EngineSpec], status: Callable[[str], None] = lambda text: None
    ) -> dict[str, Identity]:
        """Raises InputError for an engine that cannot play."""
        await self.send(Trial(tuple(engines)))
        try:
            tried = await self.receive(status)
        except SlotFrozeError:  # another slot gets one more try
            await self.send(Trial(tuple(engines)))
            tried = await self.receive(status)
        assert isinstance(tried, Tried)
        if tried.error is not None:
            raise InputError(tried.error)
        return tried.identities

    async def close(self) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        with trio.CancelScope(shield=True):
            self._link.channel.close_outgoing()
            await _wait_for_exit(process, _PATIENCE)
            _kill(process)
            await _wait_for_exit(process)
        self._link.channel.close()
        self._stderr.close()

    async def _start(self) -> None:
        process, self._stderr = launch()
        assert process.stdin and process.stdout
        self._process, self._link = process, Link(process.stdin, process.stdout)
        self._frozen = False
        trio.lowlevel.spawn_system_task(self._kill_if_frozen, process)
        self._link.post(self._settings)
        await self.send(Watched(self._watched))

    @contextlib.contextmanager
    def _awaiting(self) -> Iterator[None]:
        self._awaited = True
        try:
            yield
        finally:
            self._awaited = False

    async def _kill_if_frozen(self, process: subprocess.Popen[bytes]) -> None:
        """Runs as long as the process. Killing it wakes whoever waits in `send` or `receive`."""
        checks = idle_checks = 0
        while idle_checks < _IDLE_CHECKS and checks < _ALL_CHECKS:
            await trio.sleep(_CHECK_INTERVAL)
            if self._process is not process:
                return
            if self._heard or not self._awaited:
                self._heard, checks, idle_checks = False, 0, 0
            else:
                checks += 1
                idle_checks += wants_to_run(process.pid) is False
        self._frozen = True
        _kill(process)

    async def _cause_of_death(self, process: subprocess.Popen[bytes]) -> SlotDiedError:
        await _wait_for_exit(process, _PATIENCE)
        self._stderr.seek(0)
        stderr = self._stderr.read().decode(errors="replace").strip()
        await self.close()
        name, status = f"slot {self._settings.number}", process.wait()
        if self._frozen:
            return SlotFrozeError(f"{name} was frozen, and has been killed with its engines.")
        # A Ctrl-C that comes while Python itself is starting leaves a traceback of no interest.
        if "KeyboardInterrupt" in stderr:
            return SlotDiedError(f"{name} was interrupted as it started.")
        death = f"{name} died: it {describe_exit(status)}. {_shortened(stderr)}"
        return SlotDiedError(death.strip())


async def _wait_for_exit(process: subprocess.Popen[bytes], seconds: float = math.inf) -> None:
    await until(lambda: process.poll() is not None, seconds)


def _shortened(text: str) -> str:
    """Keep both ends: a crash's report has the place first, and a traceback has it last."""
    half = _STDERR_SHOWN // 2
    return text if len(text) <= _STDERR_SHOWN else f"{text[:half]}\n...\n{text[-half:]}"


def _kill(slot: subprocess.Popen[bytes]) -> None:
    """Kill the slot and resume its children, so that a stopped reaper can kill the engines."""
    if slot.poll() is not None:
        return
    children = []
    with contextlib.suppress(psutil.Error):
        children = psutil.Process(slot.pid).children()
    slot.kill()
    for child in children:
        with contextlib.suppress(psutil.Error):
            child.resume()


class LocalSlots:
    """The `Venue` on this machine."""

    def __init__(self, settings: Sequence[SlotSettings], room: Room | None) -> None:
        self.slots = [SlotProcess(each) for each in settings]
        self._room = room

    @property
    def games_at_once(self) -> int:
        return len(self.slots)

    async def try_engines(
        self, engines: Sequence[EngineSpec], status: Callable[[str], None]
    ) -> list[Identity]:
        slots, identities = self.slots, {}
        tell_once = functools.cache(status)  # several slots may wait for the same

        async def start(slot: SlotProcess, share: Sequence[EngineSpec]) -> None:
            identities.update(await slot.try_engines(share, tell_once))

        async def share_out(shares: list[Sequence[EngineSpec]]) -> None:
            pairs = zip(slots, shares, strict=True)
            await together(*(functools.partial(start, slot, share) for slot, share in pairs))

        cold = {e.builtin: e for e in engines if e.builtin and not is_compiled(e.builtin)}
        if cold:
            status(compiling_notice(cold))
            await share_out([list(cold.values())[at :: len(slots)] for at in range(len(slots))])
        status("Starting the engines")
        # Every slot starts the first pairing, which it needs at once.
        rest = [engines[2 + at :: len(slots)] for at in range(len(slots))]
        await share_out([[*share, *engines[:2]] for share in rest])
        return [identities[engine.name] for engine in engines]

    async def play(self, dispatcher: Dispatcher) -> None:
        controls, at_start = dispatcher.controls, len(self.slots)
        controls.allow_slots(at_start, max(at_start, self._room.most if self._room else 0))
        controls.pace = self._room.request.machine.pace if self._room else 0.0
        changes = trio.lowlevel.ParkingLot()
        controls.listen(changes.unpark_all)
        async with trio.open_nursery() as nursery:
            for place, slot in enumerate(self.slots):
                nursery.start_soon(_keep_busy, slot, place, dispatcher, True)
            while self._room:
                for place in range(len(self.slots), controls.slots or 0):
                    self.slots.append(SlotProcess(self._room.settings(place)))
                    nursery.start_soon(_keep_busy, self.slots[place], place, dispatcher, False)
                    if warning := self._room.warning(place + 1):
                        dispatcher.warn(warning)
                for slot in self.slots:
                    slot.set_watched(controls.is_watched)
                await changes.park()


@contextlib.asynccontextmanager
async def local_slots(
    settings: Sequence[SlotSettings], room: Room | None = None
) -> AsyncIterator[LocalSlots]:
    venue = LocalSlots(settings, room)
    try:
        yield venue
    finally:
        with trio.CancelScope(shield=True):
            await together(*(slot.close for slot in venue.slots))


async def _keep_busy(slot: SlotProcess, place: int, dispatcher: Dispatcher, proven: bool) -> None:
    """`place` counts from 0. A slot is `proven` once its process has shown that it can play."""
    controls, sent, wanted = dispatcher.controls, deque[GameSpec](), 1

    def is_needed() -> bool:
        return place < (controls.slots or 0)

    def give_up(reason: str) -> None:
        """A slot that was added cannot play, as when an engine has been rebuilt meanwhile.
        That must not end a run whose other slots are playing well."""
        dispatcher.warn(f"Slot {place + 1} could not be added: {reason}")
        controls.set_slots(min(place, controls.slots or place))
        while sent:
            dispatcher.replay(sent.popleft(), "")

    while True:
        try:
            while len(sent) < wanted and is_needed() and (games := dispatcher.take()):
                sent.extend(games)
                await slot.send(games[0])
        except ArenaError as error:  # the system has no room for another process
            if proven:
                raise
            give_up(str(error))
        if not sent and not is_needed() and slot.is_open:
            await slot.close()  # which frees its engines' memory
            proven, wanted = False, 1
            continue
        if not sent:
            await dispatcher.wait_for_work()
            continue
        try:
            message = await slot.receive()
        except SlotDiedError as error:
            if not proven:
                give_up(str(error))
                continue
            dispatcher.replay(sent.popleft(), str(error), suspect=True)
            while sent:
                dispatcher.replay(sent.popleft(), "")
            continue
        match message:
            case LiveGame():
                dispatcher.show(message)
            case Moved():
                await dispatcher.show_move(message.game)
            case Notice():
                dispatcher.warn(message.text, once=message.once)
            case GameRecord():
                sent.popleft()
                is_quick = message.seconds < _QUICK_GAME and not controls.pace
                proven, wanted = True, 2 if is_quick else 1
                dispatcher.finish(message)
                if controls.pace:  # the result is shown too, before the next game takes its place
                    await controls.linger()
            case Voided(suspect=True) if not proven:
                give_up(message.reason)
            case Voided():
                dispatcher.replay(sent.popleft(), message.reason, suspect=message.suspect)
