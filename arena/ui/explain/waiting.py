"""Waiting for a kernel, which does not hear Ctrl-C."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from engines.interface import Stop

Outcome = TypeVar("Outcome")


def interruptible(work: Callable[[Stop], Outcome]) -> Outcome:
    """Run `work` on a thread, and tell it to stop if this one is interrupted."""
    stop = Stop()
    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(work, stop).result()
        finally:
            stop.set()
