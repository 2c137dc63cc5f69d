"""Runs put straight into a database, for tests that look back on games and need no engines."""

from arena.players.limits import Limit
from arena.players.player import Identity
from arena.players.spec import EngineSpec
from arena.store import runs
from arena.store.database import writing
from arena.store.games import add_game
from arena.tournament.config import RunConfig
from tests.records import record


def engines(*names, elos=()):
    known = dict(elos)
    return tuple(
        EngineSpec(name, builtin="random", limit=Limit(depth=1), elo=known.get(name))
        for name in names
    )


def store_run(path, records, players=None, kind="match", **settings):
    """Store the records, numbered in order, as a finished run. No game is taken for a repeat."""
    config = RunConfig(kind, players or engines("one", "two"), seed=1, **settings)
    with writing(path) as db, db.transaction():
        run = runs.create_run(db, kind, config.to_json(), 1)
        entered = {
            each.name: runs.enter(db, run, each, each.name, Identity()) for each in config.engines
        }
        for number, changes in enumerate(records, 1):
            game = record(number=number, **changes)
            add_game(db, run, game, entered[game.white], entered[game.black])
        db.execute("UPDATE games SET repeats = NULL")
        runs.update_run(db, run, finished=True)
    return run


def pair(first, second, as_white, as_black):
    """Two games for `store_run`, with the first engine's points in each."""
    results = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}
    return [
        {"white": first, "black": second, "result": results[as_white]},
        {"white": second, "black": first, "result": results[1 - as_black]},
    ]
