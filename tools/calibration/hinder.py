"""Runs a UCI engine with the two habits that a short clock punishes, to test that --elo sees them.

    arena gauntlet "python -m tools.calibration.hinder 15 100 ./weiss" --elo

The engine loses 15 ms before each search, and is told that it has 100 ms less than it has. At
CCRL's clock neither would matter, so its predicted rating should not move.
"""

import re
import subprocess
import sys
import time


def main() -> None:
    delay, reserve = map(int, sys.argv[1:3])
    with subprocess.Popen(sys.argv[3:], stdin=subprocess.PIPE, bufsize=0) as engine:
        assert engine.stdin
        for line in sys.stdin.buffer:
            if line.startswith(b"go"):
                time.sleep(delay / 1000)
            less = re.sub(
                rb"(?<=\b[wb]time )\d+", lambda left: b"%d" % max(1, int(left[0]) - reserve), line
            )
            engine.stdin.write(less)
            if line.startswith(b"quit"):
                break


if __name__ == "__main__":
    main()
