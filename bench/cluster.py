"""A cluster's cost: against local slots, and in what the caller can take in."""

import dataclasses
import pickle
import statistics
import time
from pathlib import Path

from bench import matches
from bench.harness import Result, Row, alternate, program
from bench.loopback import Loopback

_WARM_UP = 500  # games left out of the intake, with the start-up


def _one_second_games() -> list[str]:
    """A node limit, so that both sides play the same games, at which one takes about a second."""
    engines, nodes = [f"{program('stockfish')},option.Hash=1"] * 2, 2000
    with matches.scratch() as folder:
        flags = f"--nodes={nodes}", "--games=8", "--concurrency=2"
        matches.wall_seconds(matches.command(folder, *engines, *flags))
        [(seconds,)] = matches.query(folder, "SELECT avg(seconds) FROM games")
    return [*engines, f"--nodes={round(nodes / seconds)}"]


def two_workers(games: int = 48, rounds: int = 3) -> Result:
    match = *_one_second_games(), f"--games={games}"

    def playing_seconds(where: str) -> float:
        with matches.scratch() as folder:
            matches.wall_seconds(matches.command(folder, *match, where))
            return matches.playing_seconds(folder)

    with matches.scratch() as home, Loopback(home) as cluster:
        cluster.add_worker("one")
        cluster.add_worker("two")
        cluster.await_workers()
        remote, local = alternate(
            lambda: playing_seconds(f"--cluster={cluster.address}"),
            lambda: playing_seconds("--concurrency=2"),
            rounds=rounds,
        )
    return Result(
        local / remote, f"{games / remote:.2f} games a second against {games / local:.2f}"
    )


def _record_games(folder: Path) -> Path:
    """A file of real games, as a slot would send them."""
    import chess

    from arena import api

    matches.wall_seconds(matches.command(folder, *matches.shallow_stockfish(), "--games=100"))
    records = []
    for game in api.games(folder / "results.db"):
        board = chess.Board(game.record.opening.fen)
        san = [board.san_and_push(chess.Move.from_uci(move)) for move in game.record.moves]
        records.append(dataclasses.replace(game.record, san=tuple(san)))
    (folder / "recorded").write_bytes(pickle.dumps(records))
    return folder / "recorded"


def intake(games: int = 5000, rounds: int = 3) -> Result:
    def rate_and_cpu(address: str, pgn: bool) -> tuple[float, float]:
        match = (
            "random",
            "random",
            f"--games={games + 2 * _WARM_UP}",
            "--depth=1",
            f"--cluster={address}",
        )
        with matches.scratch() as folder:
            (began, cpu_before), (ended, cpu_after) = (
                (time.perf_counter(), sum(caller.cpu_times()[:2]))
                for count, (caller, *_) in matches.watched(folder, *match, pgn=pgn)
                if count in (_WARM_UP, _WARM_UP + games)
            )
        return games / (ended - began), (cpu_after - cpu_before) / games

    preload = f"--preload={Path(__file__).with_name('recorded_worker.py')}"
    with matches.scratch() as home, Loopback(home) as cluster:
        env = {"RECORDED_GAMES": str(_record_games(home))}
        for name in ("one", "two"):
            cluster.add_worker(name, preload, threads=32, env=env)
        cluster.await_workers()
        readings = [
            (*rate_and_cpu(cluster.address, pgn=False), *rate_and_cpu(cluster.address, pgn=True))
            for _ in range(rounds)
        ]
    rate, cpu, pgn_rate, pgn_cpu = map(statistics.median, zip(*readings, strict=True))
    return Result(
        rate,
        f"{cpu * 1000:.2f} ms of the caller's CPU a game;"
        f" with --pgn, {pgn_rate:.0f} games/s and {pgn_cpu * 1000:.2f} ms",
    )


ROWS = [
    Row("cluster-play", "one-second games on two workers", "two local slots", 0.9, two_workers),
    Row(
        "cluster-intake",
        "recorded games from simulated workers, into results.db",
        "none",
        500,
        intake,
        unit=" games/s",
    ),
]
