"""Stores GameRecords, and lists their outcomes."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import chess

from arena.game.records import Ending, Forfeit, GameRecord, Pace, Ply, Result
from arena.store.database import Results
from arena.store.decoding import ending_of
from arena.store.fingerprints import game_fingerprint
from arena.store.repeats import Place, mark_for, mark_later_copies
from arena.store.runs import Entrant

_to_json = json.JSONEncoder(separators=(",", ":")).encode

# Gives a query the names `white` and `black` for a game's two entrants.
WITH_ENTRANTS = (
    "games JOIN entrants AS white ON white.id = white_id"
    " JOIN entrants AS black ON black.id = black_id"
)


class Outcome(NamedTuple):
    """What a run's standings and schedule need to know of a game."""

    id: int
    number: int
    white: str
    black: str
    result: Result
    ending: Ending
    culprit: str | None = None  # who forfeited
    repeat: bool = False  # of an earlier game of the same run
    worker: str | None = None
    time_factor: float = 1.0
    seconds: float = 0.0
    pace: Pace | None = None
    fingerprint: int | None = None  # equal for games with the same players and moves
    # Only as it is stored: a game that ended sooner but comes later in the schedule, and has now
    # become a repeat of this one. It is given as it was counted, and then its partner if stored.
    displaced: tuple["Outcome", ...] = ()
    started: float = 0.0  # Unix time


def add_game(
    db: Results,
    run: int,
    record: GameRecord,
    white: Entrant,
    black: Entrant,
    values: dict[str, str] | None = None,
) -> Outcome:
    """Store a game that arena played. Call it inside `db.transaction()`.

    `values` are the PGN tags of a tune's game. Its players change, so it is never a repeat.
    """
    columns = game_columns(record)
    fingerprint = game_fingerprint(
        white.player_id, black.player_id, record.opening.fen, columns["moves"], record.result
    )
    if values:
        columns["tags"] = _to_json(values)
        fingerprint = game_fingerprint(fingerprint, run, record.number)
    place = Place(fingerprint, run, record.number, white.id)
    mark = mark_for(db, place, columns["moves"])
    overtaken = None if mark == "run" else mark_later_copies(db, place)
    displaced = _pair_before_mark(db, run, overtaken) if overtaken else ()
    columns |= {
        "run_id": run,
        "white_id": white.id,
        "black_id": black.id,
        "fingerprint": fingerprint,
        "repeats": mark,
    }
    (game,) = db.execute(
        f"INSERT INTO games ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        " RETURNING id",
        list(columns.values()),
    ).fetchone()
    if record.pace:
        db.insert("paces", {"game_id": game, **record.pace._asdict()})
    if record.forfeit:
        _add_forfeit(db, game, record.forfeit)
    (outcome,) = _select_outcomes(db, "games.id = ?", game)
    return outcome._replace(displaced=displaced)


def _pair_before_mark(db: Results, run: int, number: int) -> tuple[Outcome, ...]:
    partner = number + 1 if number % 2 else number - 1
    where = "games.run_id = ? AND number = ?"
    (game,) = _select_outcomes(db, where, run, number)
    return game._replace(repeat=False), *_select_outcomes(db, where, run, partner)


def game_columns(record: GameRecord) -> dict[str, Any]:
    """The columns of `games` that follow from the record alone."""
    opening = record.opening
    columns = zip(*record.plies, strict=True) if record.plies else [()] * len(Ply._fields)
    played, cps, mates, depths, nodes, times, books = columns
    moves = (*opening.moves, *played)
    scores = [
        "book" if book else cp if mate is None else f"M{mate}"
        for cp, mate, book in zip(cps, mates, books, strict=True)
    ]
    return {
        "number": record.number,
        "result": record.result,
        "ending": record.ending.value,
        "reason": record.reason,
        "started": record.started or None,
        "seconds": record.seconds or None,
        "worker": record.worker,
        "time_factor": record.time_factor,
        "eco": opening.eco,
        "opening": opening.name,
        "fen": None if opening.fen == chess.STARTING_FEN else opening.fen,
        "chess960": opening.chess960,
        "opening_plies": len(opening.moves),
        "plies": len(moves),
        "moves": " ".join(moves),
        "scores": _json_array(scores),
        "depths": _json_array(depths),
        "nodes": _json_array(nodes),
        "times": _json_array(times),
        "seldepths": _json_array(record.seldepths),
        "clocks": _json_array(record.clocks),
        "pvs": _json_array(record.pvs),
    }


def _json_array(values: Sequence[object]) -> str | None:
    """A JSON array, or None if no value is known."""
    return _to_json(values) if values.count(None) < len(values) else None


def _add_forfeit(db: Results, game: int, forfeit: Forfeit) -> None:
    found = forfeit.post_mortem
    db.insert(
        "forfeits",
        {
            "game_id": game,
            "colour": chess.COLOR_NAMES[forfeit.colour],
            "cause": forfeit.cause.kind,
            "awaited": forfeit.cause.awaited,
            "said": forfeit.cause.said,
            "place": found.place or None,
            "took_ms": found.took_ms,
            "had_ms": found.had_ms,
            "exit_status": found.exit_status,
            "stderr": found.stderr,
            "transcript": "\n".join(found.transcript),
            "reproduce": "\n".join(found.reproduce),
        },
    )


def outcomes(db: Results, run: int) -> Iterator[Outcome]:
    """The run's games in schedule order, without their moves."""
    return _select_outcomes(db, "games.run_id = ? ORDER BY number", run)


def undecided_samples(db: Results, run: int, size: int) -> int:
    """How many samples of so many games are sure to have brought no verdict. A run stores nothing
    once it is decided, so the deciding one cannot come before that of the game stored last."""
    last = db.execute(
        "SELECT number FROM games WHERE id = (SELECT max(id) FROM games WHERE run_id = ?)", [run]
    ).fetchone()
    return int(last[0] - 1) // size if last else 0


def later_outcomes(db: Results, run: int, number: int, game: int) -> Iterator[Outcome]:
    """Those of `outcomes` that come after that number, and were stored after that game."""
    # The plus sign makes SQLite walk the index of run and number, and not the ids.
    later = "games.run_id = ? AND number > ? AND +games.id > ? ORDER BY number"
    return _select_outcomes(db, later, run, number, game)


def _select_outcomes(db: Results, clause: str, *values: int) -> Iterator[Outcome]:
    rows = db.execute(
        "SELECT games.id, number, white.name, black.name, result, ending,"
        " CASE colour WHEN 'white' THEN white.name WHEN 'black' THEN black.name END,"
        " repeats IS 'run', worker, time_factor, coalesce(seconds, 0.0),"
        " speed, seconds_per_move, overshoots, fingerprint, coalesce(games.started, 0.0)"
        f" FROM {WITH_ENTRANTS}"
        " LEFT JOIN forfeits ON forfeits.game_id = games.id"
        f" LEFT JOIN paces ON paces.game_id = games.id WHERE {clause}",
        values,
    )
    for row in rows:
        ending, culprit, repeat = row[5:8]
        how = ending_of(ending), culprit, bool(repeat)
        yield Outcome._make((*row[:5], *how, *row[8:11], stored_pace(row), row[-2], (), row[-1]))


def stored_pace(row: sqlite3.Row | dict[str, Any]) -> Pace | None:
    if row["speed"] is None:
        return None
    return Pace(row["speed"], row["seconds_per_move"], row["overshoots"])
