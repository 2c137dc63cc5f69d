"""A run's games summed up: by pairing, opening and ending, and by the time that they took."""

import contextlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from sqlite3 import Row
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.game.records import Ending
from arena.store.database import Results

STRETCH = 4  # moves whose times are taken together
_STRETCHES = 25  # followed from the start of a game
_BATCH = 1000  # games whose moves are in memory at once
_HALF_POINTS = "CASE result WHEN '1-0' THEN 2 WHEN '0-1' THEN 0 ELSE 1 END"  # White's
_NAMED = (
    "games JOIN entrants AS white ON white.id = white_id"
    " JOIN entrants AS black ON black.id = black_id"
)

Tally = Counter[int]  # games by the half points scored in them: 0, 1 or 2


@contextlib.contextmanager
def one_moment(db: Results) -> Iterator[None]:
    """Every query inside sees the same games, though a run may be adding more."""
    with db.conn:
        db.conn.execute("BEGIN")
        yield


def pairing_tallies(db: Results, run: int) -> dict[tuple[str, str], Tally]:
    """By White's and Black's names, from White's side."""
    tallies: dict[tuple[str, str], Tally] = defaultdict(Counter)
    for white, black, halves, games in db.execute(
        f"SELECT white.name, black.name, {_HALF_POINTS}, count(*) FROM {_NAMED}"
        " WHERE games.run_id = ? GROUP BY white_id, black_id, result",
        [run],
    ):
        tallies[white, black][halves] += games
    return dict(tallies)


def opening_and_ending_tallies(
    db: Results, run: int, hero: str | None
) -> tuple[dict[tuple[str, str], Tally], dict[Ending, Tally]]:
    """By ECO code and name, and by ending. From the hero's side or, without one, White's."""
    openings: dict[tuple[str, str], Tally] = defaultdict(Counter)
    endings: dict[Ending, Tally] = defaultdict(Counter)
    for eco, name, ending, halves, games in db.execute(
        f"SELECT eco, opening, ending, abs(2 * (black.name IS ?2) - {_HALF_POINTS}), count(*)"
        f" FROM {_NAMED} WHERE games.run_id = ?1 GROUP BY 1, 2, 3, 4",
        [run, hero],
    ):
        openings[eco, name][halves] += games
        endings[Ending(ending)][halves] += games
    return dict(openings), dict(endings)


def forfeit_counts(db: Results, run: int) -> list[tuple[str, Ending, int]]:
    """Who forfeited, how and how often, the most frequent first."""
    rows = db.execute(
        "SELECT iif(colour = 'white', white.name, black.name), ending, count(*)"
        f" FROM {_NAMED} JOIN forfeits ON game_id = games.id"
        " WHERE games.run_id = ? GROUP BY 1, 2 ORDER BY 3 DESC, 1",
        [run],
    )
    return [(name, Ending(ending), games) for name, ending, games in rows]


def replayable_games(db: Results, run: int) -> list[tuple[int, Ending]]:
    """The id and ending of each game that is more than a bare result, in schedule order."""
    rows = db.execute(
        "SELECT id, ending FROM games WHERE run_id = ? AND (plies OR started) ORDER BY number",
        [run],
    )
    return [(game, Ending(ending)) for game, ending in rows]


@dataclass(frozen=True)
class Effort:
    """What an engine spent on the moves that it chose itself. None for what was not recorded."""

    moves: int
    seconds: float | None  # in all
    seconds_per_move: float | None
    longest: float | None
    depth: float | None  # the mean
    speed: float | None  # nodes per second, over the moves that have both
    by_move: list[tuple[int, int, float]]  # a stretch's last move, moves timed, mean seconds


class _Moves(NamedTuple):
    """An item for each move of some games; nan for what is unknown."""

    player: NDArray[np.intp]
    number: NDArray[np.intp]  # from 0
    seconds: NDArray[np.float64]
    depth: NDArray[np.float64]
    nodes: NDArray[np.float64]


def efforts(db: Results, run: int) -> dict[str, Effort]:
    """Of every player with a time or a depth on record."""
    names = [name for (name,) in db.execute("SELECT name FROM entrants WHERE run_id = ?", [run])]
    places = {name: place for place, name in enumerate(dict.fromkeys(names))}
    size = len(places)
    sums, longest = np.zeros((7, size)), np.zeros(size)
    by_move = np.zeros((2, size * (_STRETCHES + 1)))
    rows = db.execute(
        "SELECT white.name, black.name, instr(coalesce(fen, ''), ' b ') > 0, opening_plies,"
        " plies - opening_plies, times, depths, nodes, iif(instr(scores, 'book'), scores, NULL)"
        f" FROM {_NAMED} WHERE games.run_id = ? AND coalesce(times, depths) IS NOT NULL",
        [run],
    )
    while batch := rows.fetchmany(_BATCH):
        player, number, seconds, depth, nodes = _moves(batch, places)
        timed, deep = ~np.isnan(seconds), ~np.isnan(depth)
        counted = timed & ~np.isnan(nodes)
        seconds, depth, nodes = (np.where(np.isnan(x), 0, x) for x in (seconds, depth, nodes))
        parts = (timed | deep, timed, seconds, deep, depth, nodes * counted, seconds * counted)
        sums += [np.bincount(player, part, size) for part in parts]
        np.maximum.at(longest, player, seconds)
        cell = player * (_STRETCHES + 1) + np.minimum(number // STRETCH, _STRETCHES)
        by_move += [np.bincount(cell, part, by_move.shape[1]) for part in (timed, seconds)]
    by_player = by_move.reshape(2, size, _STRETCHES + 1)[:, :, :_STRETCHES]
    return {
        name: _effort(sums[:, at].tolist(), float(longest[at]), by_player[:, at].T.tolist())
        for name, at in places.items()
        if sums[0, at]
    }


def _moves(games: Sequence[Row], places: dict[str, int]) -> _Moves:
    whites, blacks, black_first, booked, lengths, *arrays, with_book = zip(*games, strict=True)
    ms, depth, nodes = (_numbers(texts, lengths) for texts in arrays)
    starts = np.cumsum(lengths) - lengths
    for start, scores in zip(starts, with_book, strict=True):
        if scores:
            ms[[start + at for at, one in enumerate(json.loads(scores)) if one == "book"]] = np.nan
    ply = np.arange(len(ms)) + np.repeat(np.add(booked, black_first) - starts, lengths)
    white, black = (np.repeat([places[n] for n in side], lengths) for side in (whites, blacks))
    return _Moves(np.where(ply & 1, black, white), ply >> 1, ms / 1000, depth, nodes)


def _numbers(arrays: Sequence[str | None], lengths: Sequence[int]) -> NDArray[np.float64]:
    """JSON arrays end to end, parsed in one call. A missing array is as many nulls."""
    items = (
        text[1:-1] if text else ",".join(["null"] * length)
        for text, length in zip(arrays, lengths, strict=True)
    )
    return np.array(json.loads(f"[{','.join(items)}]"), dtype=np.float64)


def _effort(sums: list[float], longest: float, by_move: list[list[float]]) -> Effort:
    moves, timed, seconds, deep, depth, nodes, counted_seconds = sums
    return Effort(
        moves=int(moves),
        seconds=seconds if timed else None,
        seconds_per_move=seconds / timed if timed else None,
        longest=longest if timed else None,
        depth=depth / deep if deep else None,
        speed=nodes / counted_seconds if nodes and counted_seconds else None,
        by_move=[
            (at * STRETCH, int(n), total / n) for at, (n, total) in enumerate(by_move, 1) if n
        ],
    )
