"""A UCI engine that plays the first legal move at a chosen pace: `paced.py MODE [SECONDS]`.

fixed    takes SECONDS a move, whatever its clock
clock    takes a thirtieth of its clock, or its whole movetime; with SECONDS, at most that
stale    as clock, but it ignores a depth and reports only a few of its nodes
hasty    moves at once, and drops a `go` that comes within SECONDS of its last move
wary     moves at once, but has no move with less than SECONDS on its clock
"""

import sys
import time

import chess

mode, seconds = sys.argv[1], float([*sys.argv, "inf"][2])
board, moved_at = chess.Board(), -1.0
for line in sys.stdin:
    match line.split():
        case ["uci"]:
            print("uciok", flush=True)
        case ["isready"]:
            print("readyok", flush=True)
        case ["position", "startpos", *moves]:
            board = chess.Board()
            for move in moves[1:]:
                board.push(chess.Move.from_uci(move))
        case ["go", *_] if mode == "hasty" and time.monotonic() < moved_at + seconds:
            pass
        case ["go", *words]:
            given = dict(zip(words[::2], map(int, words[1::2]), strict=True))
            if mode in ("clock", "stale"):
                share = given.get("movetime") or given["wtime" if board.turn else "btime"] / 30
                time.sleep(min(seconds, share / 1000))
            elif mode == "fixed":
                time.sleep(seconds)
            move = min(move.uci() for move in board.legal_moves)
            if mode == "wary" and given["wtime" if board.turn else "btime"] < 1000 * seconds:
                move = "a1a1"
            if mode == "stale":
                print(
                    "info depth 6 score cp 0 nodes", 1 if "depth" in given else round(share * 1000)
                )
            moved_at = time.monotonic()
            print("bestmove", move, flush=True)
