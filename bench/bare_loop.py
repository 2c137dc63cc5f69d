"""The least that a runner could do: send two engines the lines of recorded games, and wait.

python bare_loop.py ENGINE GAMES prints when play began and ended. GAMES has a line for each game:
the number of opening plies, then every move.
"""

import os
import subprocess
import sys
import time


def ask(engine: subprocess.Popen, request: str, answer: bytes) -> None:
    os.write(engine.stdin.fileno(), request.encode())
    heard = b""
    while answer not in heard or not heard.endswith(b"\n"):
        heard += os.read(engine.stdout.fileno(), 1 << 16)


def main(program: str, path: str) -> None:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    engines = [subprocess.Popen([program], **pipes) for _ in range(2)]
    with open(path) as file:  # noqa: PTH123
        games = [line.split() for line in file]
    for engine in engines:
        ask(engine, "uci\nsetoption name Hash value 1\nisready\n", b"readyok")
    began = time.time()
    for booked, *moves in games:
        for engine in engines:
            ask(engine, "ucinewgame\nisready\n", b"readyok")
        for ply in range(int(booked), len(moves)):
            request = f"position startpos moves {' '.join(moves[:ply])}\ngo depth 1\n"
            ask(engines[ply % 2], request, b"bestmove")
    print(began, time.time())
    for engine in engines:
        engine.communicate(b"quit\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
