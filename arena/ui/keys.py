"""Keys as they are pressed, without waiting for Enter."""

import contextlib
import os
import re
import select
import sys
import time
from collections.abc import Callable, Iterator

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
    with _unbuffered() as read:
        yield lambda seconds: [_NAMES.get(key, key) for key in _KEY.findall(read(seconds))]


@contextlib.contextmanager
def _unbuffered() -> Iterator[Callable[[float], str]]:
    if sys.platform == "win32":
        import msvcrt

        def read(seconds: float) -> str:
            deadline, text = time.monotonic() + seconds, ""
            while not msvcrt.kbhit() and time.monotonic() < deadline:
                time.sleep(0.01)
            while msvcrt.kbhit():
                text += msvcrt.getwch()
            return text

        yield read
    else:
        import termios
        import tty

        terminal = sys.stdin.fileno()
        before = termios.tcgetattr(terminal)

        def read(seconds: float) -> str:
            try:
                tty.setcbreak(terminal, termios.TCSANOW)  # each time: Ctrl-Z undoes it
                if not select.select([terminal], [], [], seconds)[0]:
                    return ""
                return os.read(terminal, 4096).decode(errors="replace") or "\x04"
            except (OSError, termios.error):
                return "\x04"

        try:
            tty.setcbreak(terminal, termios.TCSANOW)
            yield read
        finally:
            with contextlib.suppress(termios.error):
                termios.tcsetattr(terminal, termios.TCSAFLUSH, before)
