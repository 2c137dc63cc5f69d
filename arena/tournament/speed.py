"""How fast this machine plays chess: the speed of a fixed Yardstick search."""

import os
import subprocess
import sys
import threading

from arena import system
from arena.errors import ArenaError

_NODES = 8_000  # for each of the bench's positions
_REPEATS = 15


def bench_speed() -> float:
    """Nodes per second, the best of a few repeats. Raises ArenaError.

    The search takes about a second, after Yardstick has been loaded or compiled. It runs in
    a process of its own, which ends with the caller, so that the caller never imports numba.
    """
    command = [sys.executable, "-P", "-m", __name__]
    pipe = subprocess.PIPE
    with system.start_apart(command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT) as child:
        assert child.stdout is not None
        try:
            output = child.stdout.read().decode(errors="replace").strip()
        finally:
            child.kill()
    last_line = output.rpartition("\n")[2]
    try:
        return float(last_line)
    except ValueError:
        cause = last_line or f"the bench {system.describe_exit(child.returncode)}"
        raise ArenaError(f"Cannot measure this machine's speed: {cause}") from None


def _end_with_caller() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _measure() -> float:
    from engines.catalog import ENGINES
    from engines.interface import Limits
    from engines.protocol.bench import bench

    engine = ENGINES["yardstick"].create()
    engine.prepare()
    repeats = (bench(engine, Limits(nodes=_NODES)) for _ in range(_REPEATS))
    return max(each.nodes / each.seconds for each in repeats)


if __name__ == "__main__":
    threading.Thread(target=_end_with_caller, daemon=True).start()
    print(_measure(), flush=True)
    os._exit(0)
