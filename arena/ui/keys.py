"""Keys as they are pressed, without waiting for Enter, and the screen that they steer."""

import contextlib
import re
import sys
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.live import Live

from arena.system import around_suspension, unbuffered_input

_KEY = re.compile(r"\x1b\[[0-9;]*[@-~]|\x1bO.|[\0\xe0][G-S]|\r\n|.", re.DOTALL)
# What terminals send, and last what the Windows console does.
_SEQUENCES = {
    "up": ("\x1b[A", "\x1bOA", "\xe0H"),
    "down": ("\x1b[B", "\x1bOB", "\xe0P"),
    "right": ("\x1b[C", "\x1bOC", "\xe0M"),
    "left": ("\x1b[D", "\x1bOD", "\xe0K"),
    "home": ("\x1b[H", "\x1bOH", "\x1b[1~", "\xe0G"),
    "end": ("\x1b[F", "\x1bOF", "\x1b[4~", "\xe0O"),
    "page-up": ("\x1b[5~", "\xe0I"),
    "page-down": ("\x1b[6~", "\xe0Q"),
    "enter": ("\r", "\n", "\r\n"),
    "backspace": ("\x7f", "\b"),
    "escape": ("\x1b",),
    "ctrl-d": ("\x04",),
    "ctrl-u": ("\x15",),
}
_NAMES = {sequence: name for name, sequences in _SEQUENCES.items() for sequence in sequences}


def has_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


@contextlib.contextmanager
def keyboard() -> Iterator[Callable[[float], list[str]]]:
    """A function that waits at most so many seconds for keys: characters, or names like 'left'.

    Nothing is echoed, and Ctrl-C still interrupts. A terminal that has gone gives 'ctrl-d'.
    """
    with unbuffered_input() as read:
        yield lambda seconds: [_NAMES.get(key, key) for key in _KEY.findall(read(seconds))]


@contextlib.contextmanager
def full_screen(console: Console) -> Iterator[Live]:
    """The alternate screen, drawn on request. Ctrl-Z leaves it; a lost terminal ends the block."""
    live = Live(console=console, screen=True, auto_refresh=False)
    with contextlib.suppress(OSError), live, around_suspension(live.stop, lambda: live.start(True)):
        yield live
