"""arena from Python. Engines and settings are written as on the command line.

>>> result = match("sargon,depth=2", "random", Settings(games=4, db=Path("results.db")))
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import chess

from arena.config.events import KINDS, Kind
from arena.config.flags import DEFAULT_DB
from arena.config.request import read_request
from arena.config.settings import Settings
from arena.errors import ArenaError, InputError
from arena.formats.pgn.writer import game_pgn
from arena.game.records import GameRecord, StoredGame
from arena.players.spec.labels import engine_labels
from arena.rating import elo
from arena.rating.ccrl import Estimate
from arena.rating.sprt import Verdict
from arena.rating.standing import Standing
from arena.runner.cluster import cluster_of
from arena.runner.queueing import queue_run
from arena.runner.resume.stored_config import Changes
from arena.runner.run import resume_run, start_run
from arena.standings.progress import Observer, Progress, stored_progress
from arena.store.database import reading
from arena.store.loading import load_games
from arena.store.positions import find_position
from arena.store.runs import find_run
from arena.wording.match import elo_figure

__all__ = [
    "ArenaError",
    "Estimate",
    "GameRecord",
    "InputError",
    "MatchStats",
    "Observer",
    "RunResult",
    "Settings",
    "Standing",
    "StoredGame",
    "games",
    "gauntlet",
    "match",
    "pgn",
    "position",
    "result",
    "resume",
    "tournament",
    "tune",
]


class MatchStats(elo.MatchStats):
    def words(self) -> str:
        """'+20.9 ± 16.7', 'at least +183', or why there is no interval."""
        return elo_figure(self).text


@dataclass(frozen=True)
class RunResult:
    run: int  # its id in the database
    games: int
    standings: list[Standing]
    match: MatchStats | None  # if there are two engines; from the first one's side
    llr: float | None  # if it is an SPRT
    verdict: Verdict | None  # if that SPRT is decided
    ccrl: Estimate | None = None  # the predicted CCRL Blitz rating, after a run on the ladder
    note: str | None = None
    labels: dict[str, str] = field(default_factory=dict)  # by name: "sargon (depth=3)"
    parameters: dict[str, float] | None = None  # a tune's values, by name


def match(
    first: str,
    second: str,
    settings: Settings | None = None,
    observer: Observer | None = None,
    *,
    config: Path | str | None = None,
) -> RunResult:
    """Play a match to its end. `config` is a file as for `--config`; `settings` override it.

    Raises InputError before anything is stored, or ArenaError if the run fails on the way.
    """
    return _play("match", [first, second], settings, observer, config)


def gauntlet(
    engines: Sequence[str],
    settings: Settings | None = None,
    observer: Observer | None = None,
    *,
    config: Path | str | None = None,
) -> RunResult:
    """As `match`, for the first engine against each of the others."""
    return _play("gauntlet", engines, settings, observer, config)


def tournament(
    engines: Sequence[str],
    settings: Settings | None = None,
    observer: Observer | None = None,
    *,
    config: Path | str | None = None,
) -> RunResult:
    """As `match`, for every engine against every other."""
    return _play("tournament", engines, settings, observer, config)


def tune(
    engine: str,
    settings: Settings,
    observer: Observer | None = None,
    *,
    config: Path | str | None = None,
) -> RunResult:
    """As `match`, for a tune of the options that `settings.params` and `settings.param` name."""
    return _play("tune", [engine], settings, observer, config)


def resume(
    db: Path | str,
    run: int | None = None,
    games: int | None = None,
    observer: Observer | None = None,
    cluster: Settings | None = None,
    *,
    rounds: int | None = None,
    precision: float | None = None,
    force: bool = False,
    time: str | None = None,
) -> RunResult:
    """Finish a run, by default the latest, or extend it to `games` for each pairing.

    `rounds`, `precision`, `time` and `force` are the flags of `arena resume`.
    Of `cluster`, only the settings `cluster`, `tls_ca`, `tls_cert` and `tls_key` are used.
    """
    venue = cluster_of(cluster or Settings())
    changes = Changes(games=games, rounds=rounds, precision=precision, time=time, force=force)
    return _concluded(resume_run(Path(db), run, changes, observer, venue))


def result(db: Path | str, run: int | None = None) -> RunResult:
    """How a stored run stands; by default the latest."""
    with reading(Path(db)) as results:
        return _summed_up(stored_progress(results, find_run(results, run, KINDS)))


def games(db: Path | str, run: int | None = None) -> Iterator[StoredGame]:
    """A stored run's games in schedule order; by default the latest run's."""
    with reading(Path(db)) as results:
        yield from load_games(results, find_run(results, run).id)


def pgn(game: StoredGame) -> str:
    return game_pgn(game.record, game.tags)


def position(text: str, db: Path | str = DEFAULT_DB) -> chess.Board:
    """A position as commands take it, with its moves on the board's stack."""
    return find_position(text, Path(db), live=False)


def _play(
    kind: Kind,
    engines: Sequence[str],
    settings: Settings | None,
    observer: Observer | None,
    config: Path | str | None,
) -> RunResult:
    path = None if config is None else Path(config)
    request, settings, _ = read_request(kind, engines, settings or Settings(), path)
    if settings.queue:
        return result(settings.db, queue_run(request, settings.db, settings.queue_priority))
    return _concluded(start_run(request, settings.db, observer, cluster_of(settings)))


def _concluded(progress: Progress) -> RunResult:
    if progress.state == "interrupted":
        raise KeyboardInterrupt
    if progress.state == "failed":
        raise ArenaError(progress.error)
    return _summed_up(progress)


def _summed_up(progress: Progress) -> RunResult:
    duel, tuner = progress.match, progress.tuner
    return RunResult(
        progress.run,
        progress.scores.played,
        progress.standings(),
        MatchStats(**vars(duel.stats())) if duel else None,
        duel.llr if duel else None,
        duel.verdict if duel else None,
        progress.climb.ccrl() if progress.climb else None,
        progress.config.note,
        engine_labels(progress.config.engines),
        {p.name: p.rounded(value) for p, value, _ in tuner.results()} if tuner else None,
    )
