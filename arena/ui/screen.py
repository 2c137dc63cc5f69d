"""A full-screen live view, drawn within a budget of CPU time."""

import contextlib
import time
from collections.abc import Callable

import trio
from rich.console import Console
from rich.live import Live

from arena.ui.block import Block

FASTEST = 0.2  # seconds between frames
SLOWEST = 5.0
CPU_SHARE = 0.02  # of one core
_RESIZE_POLL = 0.2

Draw = Callable[[Console], Block]


def text_console(*, stderr: bool = False) -> Console:
    """A console that takes no string for markup."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def is_screen(console: Console) -> bool:
    """Whether somebody can watch a live view on it. FORCE_COLOR alone does not make it so."""
    return console.is_interactive and console.file.isatty()


def pause_after(cost: float) -> float:
    """The seconds to wait after a frame that took `cost` seconds of CPU time."""
    return min(SLOWEST, max(FASTEST, cost / CPU_SHARE))


async def show_live(console: Console, draw: Draw) -> None:
    """Show what `draw` returns on the alternate screen until cancelled or the terminal is gone.

    Work that ends before the first frame is due never makes the screen flash.
    """
    await trio.sleep(FASTEST)
    live = Live(console=console, screen=True, auto_refresh=False, redirect_stdout=False)
    with contextlib.suppress(OSError), live:
        last_cost = 0.0
        while True:
            size, began = console.size, time.thread_time()
            live.update(draw(console))
            cost = time.thread_time() - began
            # On a thread, a slow or paused terminal does not hold up the work.
            cost += await trio.to_thread.run_sync(_refresh, live)
            # One dear frame, such as the first, does not slow the next.
            due = trio.current_time() + pause_after(min(cost, last_cost))
            last_cost = cost
            while trio.current_time() < due and console.size == size:
                await trio.sleep_until(min(due, trio.current_time() + _RESIZE_POLL))


def _refresh(live: Live) -> float:
    began = time.thread_time()
    live.refresh()
    return time.thread_time() - began
