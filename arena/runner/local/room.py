"""How many slots a run has on this machine, how many may be added, and their settings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from arena.config.run_config import MAX_CONCURRENCY, RunRequest
from arena.errors import InputError
from arena.runner.local.messages import SlotSettings
from arena.system.cores import physical_cores_first, usable_cores
from arena.text import counted


@dataclass(frozen=True)
class Room:
    request: RunRequest
    live: bool

    @property
    def most(self) -> int:
        """Twice what the cores can take, so that a key held down cannot swamp the machine."""
        limits = [2 * self._fitting, MAX_CONCURRENCY, self.request.total_games()]
        if tune := self.request.tune:
            limits.append(2 * tune.lag)  # no more of its games can be in play at once
        return min(filter(None, limits))

    def settings(self, place: int) -> SlotSettings:
        """Of the slot at that place, from 0."""
        larger = replace(self.request, machine=replace(self.request.machine, concurrency=place + 1))
        return slot_settings(larger, self.live)[place]

    def warning(self, slots: int) -> str | None:
        """For the first slot that is more than the cores can take, if any engine has a clock."""
        if slots != self._fitting + 1 or not any(e.limit.timed for e in self.request.engines):
            return None
        return (
            f"The slots were raised to {slots}, which is too many for"
            f" {counted(self._cores, 'core')}. Engines on a clock will play worse and may lose on"
            " time."
        )

    @property
    def _cores(self) -> int:
        return len(self.request.machine.affinity or usable_cores())

    @property
    def _fitting(self) -> int:
        return max(1, self._cores // cores_per_game(self.request))


def slot_settings(request: RunRequest, live: bool) -> list[SlotSettings]:
    """A slot is a process that plays one game at a time. Pinned cores are shared among them."""
    cores, each = _cores(request), cores_per_game(request)
    return [
        SlotSettings(
            number=slot + 1,
            live=live,
            every_move=bool(request.machine.pace),
            log=request.outputs.log,
            cores=()
            if request.machine.affinity is None
            else tuple({cores[at % len(cores)] for at in range(slot * each, (slot + 1) * each)}),
            priority=request.machine.priority,
        )
        for slot in range(concurrency(request))
    ]


def overload_warnings(request: RunRequest) -> Iterator[str]:
    wanted, cores = concurrency(request) * cores_per_game(request), len(_cores(request))
    if wanted > cores:
        yield (
            f"A concurrency of {concurrency(request)} needs {counted(wanted, 'core')}, and there"
            f" {'is' if cores == 1 else 'are'} only {cores}. Engines on a clock will play worse"
            " and may lose on time."
        )


def _cores(request: RunRequest) -> Sequence[int]:
    usable = usable_cores()
    if unusable := set(request.machine.affinity or ()) - set(usable):
        raise InputError(f"There is no usable core {min(unusable)}. Choose among {list(usable)}.")
    return request.machine.affinity or physical_cores_first(usable)


def cores_per_game(request: RunRequest) -> int:
    threads = [
        int(value)
        for engine in request.engines
        for name, value in engine.options
        if name.lower() == "threads" and value.isdecimal()
    ]
    return max([1, *threads]) * (2 if any(engine.ponder for engine in request.engines) else 1)


def concurrency(request: RunRequest) -> int:
    fitting = max(1, len(_cores(request)) // cores_per_game(request))
    wanted = request.machine.concurrency or (1 if request.machine.pace else fitting)
    return min(wanted, request.total_games() or wanted)
