"""The state of a run, which views draw, and the `Observer` that is told of its events."""

import time
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from arena.config.confirmation import confirming_command
from arena.config.events import KINDS
from arena.config.run_config import RunConfig
from arena.errors import InputError
from arena.game.records import GameRecord, GameSpec, LiveGame
from arena.players.player import Identity
from arena.players.spec.labels import engine_labels
from arena.rating.standing import RankedBy, Standing
from arena.standings.climb import LadderClimb
from arena.standings.duel import duel_ratings
from arena.standings.knockout import Knockout
from arena.standings.round_robin import places_by_points
from arena.standings.rounds import Rounds
from arena.standings.scoreboard import Sample, Scoreboard
from arena.standings.self_play import SelfPlayClimb
from arena.standings.stopping import HeadToHead, SequentialRule
from arena.standings.swiss import Swiss
from arena.standings.tuner import Tuner
from arena.store.database import Results
from arena.store.decoding import decoding
from arena.store.earlier_games import earlier_games
from arena.store.games import Outcome, outcomes, undecided_samples
from arena.store.runs import StoredRun
from arena.store.status import run_status
from arena.store.swiss_pairings import Round, stored_rounds

State = Literal["running", "finished", "interrupted", "failed"]
NO_RUN = 0  # in place of an id when --missing found nothing to play, and so stored no run


class Progress:
    """A run so far or, once `state` has left "running", its result."""

    def __init__(
        self, run: int, database: Path, config: RunConfig, rounds: Sequence[Round] = ()
    ) -> None:
        """`rounds` are those that a Swiss has stored."""
        self.run = run
        self.database = database
        self.config = config
        self.state: State = "running"
        self.error: str | None = None  # why it failed
        self.next_stage: int | None = None  # the run that is stored when a stage of a test passes
        self.labels = engine_labels(config.engines)  # by name
        self.total = config.total_games()  # a cap if there is an SPRT or a climb; None without one
        self.scores = Scoreboard(config)
        climb = SelfPlayClimb if config.climb and config.climb.self_play else LadderClimb
        self.climb = climb(config) if config.climb else None
        self.tuner = Tuner(config) if config.tune else None
        self.swiss = Swiss(config, rounds) if config.event.type == "swiss" else None
        self.knockout = Knockout(config) if config.event.type == "knockout" else None
        duel = len(config.engines) == 2 and not (self.climb or self.tuner or config.earlier)
        self.match = HeadToHead(config) if duel else None
        self.live: dict[int, LiveGame] = {}  # by game number
        self.recent: deque[Outcome] = deque(maxlen=50)  # the newest last
        self.completed: Sample | None = None  # the sample that the newest game completed, if any
        self.warnings: list[str] = []
        self._began = self._ended = time.monotonic()
        self._played_before = 0
        self._paused = False

    @property
    def rule(self) -> SequentialRule | None:
        return self.climb or self.tuner or self.match

    @property
    def rounds(self) -> Rounds | None:
        return self.swiss or self.knockout

    @property
    def seconds(self) -> float:
        """Since play began, or was resumed, without its pauses."""
        playing = self.state == "running" and not self._paused
        return (time.monotonic() if playing else self._ended) - self._began

    @property
    def played_now(self) -> int:
        """Games since play began, or was resumed."""
        return self.scores.played - self._played_before

    @property
    def games_per_second(self) -> float:
        return self.played_now / max(self.seconds, 1e-3)

    @property
    def games_left(self) -> int | None:
        """An estimate if a stopping rule ends the run; None until there is one."""
        if self.climb:
            left = self.climb.games_left()
        elif self.match and self.match.sprt:
            left = self.match.games_left()
        else:
            left = (self.total or 0) - self.scores.played
        if left is None or self.total is None:
            return left
        return min(left, self.total - self.scores.played)

    @property
    def seconds_left(self) -> float | None:
        """An estimate; None until there is one."""
        if (left := self.games_left) is None or not self.played_now:
            return None
        # Without the games in play, the first of 32 to end would stand for the pace of all.
        under_way = len(self.live) / 2
        return max(left - under_way, left / 2) * self.seconds / (self.played_now + under_way)

    @property
    def share_done(self) -> float:
        """From 0 to 1. For a run that a stopping rule ends, it is an estimate."""
        played, left = self.scores.played, self.games_left
        if self.total and not (self.config.sprt or self.climb):
            return played / self.total
        return 0.0 if left is None or not played else played / (played + left)

    @property
    def heroes(self) -> list[str]:
        """The engines that play all the others in a gauntlet. Other runs have none."""
        return [engine.name for engine in self.config.engines[: self.config.heroes]]

    @property
    def ranked_by(self) -> RankedBy:
        if self.rounds:
            return "swiss" if self.swiss else "knockout"
        if self.climb or (self.config.kind == "gauntlet" and not self.match):
            return "rating"
        # Points are no measure if the stored games that --missing builds on are spread unevenly.
        uneven = self.scores.earlier and len({row.games for row in self.scores.results()}) > 1
        return "rating" if uneven else "points"

    def results(self) -> list[Standing]:
        """In the order of `standings`. They have ratings only if that order needs them."""
        if self.ranked_by == "rating":
            return self.standings()
        rows = {row.name: row for row in self.scores.results()}
        if self.rounds:
            places = self.rounds.places()
        else:
            places = places_by_points(list(rows.values()), self.scores.points_won())
        return [replace(rows[name], place=place, part=1) for name, place in places.items()]

    def standings(self) -> list[Standing]:
        """With ratings, the best placed first. Every view and output has this order."""
        if self.tuner:  # its two sides change in every pair, so they have no rating
            return self.results()
        if self.match:
            rated = duel_ratings(self.config, self.match.counts)
        else:
            rated = self.scores.standings()
        if self.ranked_by == "rating":
            return self.climb.restate(rated) if self.climb else rated
        ratings = {row.name: row for row in rated}
        return [row.rated_as(ratings[row.name]) for row in self.results()]

    def confirming_command(self) -> str | None:
        """The SPRT of a tune's values against its start, if they differ."""
        if self.tuner is None:
            return None
        return confirming_command(self.config, self.tuner.values, self.database)

    def add_earlier(self, db: Results) -> None:
        """Count the games that a run with --missing found stored. Call it before `add`."""
        if earlier := self.config.earlier:
            self.scores.add_earlier(earlier_games(db, earlier.names, earlier.newest_game))

    def add(self, game: Outcome) -> None:
        if game.displaced and (sample := self.scores.mark_repeat(*game.displaced)) and self.rule:
            self.rule.mark_repeat(sample)
        self.recent.append(game)
        self.completed = self.scores.add(game)
        if self.completed and self.rule:
            self.rule.add(self.completed)
        if self.completed and self.rounds:
            self.rounds.add(self.completed)
            self.total = self.rounds.total_games()

    def begin(self) -> None:
        self._began, self._played_before = time.monotonic(), self.scores.played

    def keep_time(self, seconds: float, played_now: int) -> None:
        """Stand at these figures, which are those of the process that plays the run."""
        self._began, self._ended, self._paused = 0.0, seconds, True
        self._played_before = self.scores.played - played_now

    def set_paused(self, paused: bool) -> None:
        seconds, now = self.seconds, time.monotonic()
        self._began, self._ended, self._paused = now - seconds, now, paused

    def end(self, state: State, error: str | None = None) -> None:
        self.set_paused(False)
        self.state, self.error, self._ended = state, error, time.monotonic()
        self.live.clear()

    def to_json(self) -> dict[str, object]:
        scores, labels = self.scores, self.labels
        report: dict[str, object] = {
            "run": None if self.run == NO_RUN else self.run,
            "kind": self.config.kind,
            "state": self.state,
            "seed": self.config.seed,
            "games": scores.played,
            "repeats": scores.repeats,
            "ranked_by": self.ranked_by,
            "standings": [row.to_json() | {"label": labels[row.name]} for row in self.standings()],
            "endings": {ending.value: count for ending, count in scores.endings.most_common()},
            "forfeits": [
                {"name": name, "kind": kind.value, "games": count}
                for (name, kind), count in scores.forfeits.items()
            ],
            "workers": [{"name": name, **vars(tally)} for name, tally in scores.workers.items()],
            "warnings": self.warnings,
        }
        if self.match:
            report["match"] = self.match.result().to_json()
        if self.climb:
            report["ladder"] = self.climb.to_json()
        if self.config.missing:
            runs = self.config.earlier.runs if self.config.earlier else ()
            report["earlier"] = {"games": scores.earlier, "runs": list(runs)}
        if self.rounds:
            report[self.config.event.type] = self.rounds.to_json()
        if self.tuner:
            report["parameters"] = [each.to_json() for each in self.tuner.results()]
            report["confirm"] = self.confirming_command()
        return report


def stored_progress(db: Results, run: StoredRun) -> Progress:
    """How a stored match, gauntlet, tournament or tune stands. Raises InputError for other runs."""
    progress = blank_progress(db, run)
    for game in outcomes(db, run.id):
        progress.add(game)
    status = run_status(db, run)
    progress.end("finished" if run.state == "finished" else "interrupted", status.error)
    progress.warnings += status.warnings
    return progress


def blank_progress(db: Results, run: StoredRun) -> Progress:
    """Ready for the stored games of a run to be added. Raises InputError as `stored_progress`."""
    config = stored_config(run)
    progress = Progress(run.id, db.path, config, stored_rounds(db, run.id))
    progress.add_earlier(db)
    if progress.match and config.sprt:
        progress.match.undecided = undecided_samples(db, run.id, config.meeting_size)
    return progress


def stored_config(run: StoredRun) -> RunConfig:
    if (run.kind, run.state) == ("play", "unfinished"):
        raise InputError(f"Run {run.id} is your own game. Use `arena play --resume {run.id}`.")
    if run.kind not in KINDS:
        raise InputError(f"Run {run.id} ({run.kind}) is not a match, gauntlet, tournament or tune.")
    with decoding(f"the plan of run {run.id}"):
        return RunConfig.from_json(run.config)


class Observer:
    """Is told of a run's events, on the trio thread. Override the methods that you need."""

    wants_live = False  # whether `Progress.live` is kept up to date

    async def run(self) -> None:
        """A background task. It begins before the engines start, and is cancelled at the end."""

    def status(self, text: str) -> None:
        """What is being waited for before game one."""

    def engines_started(self, identities: Sequence[Identity]) -> None:
        """What the run's engines say of themselves, in their order. Nothing is stored yet."""

    def begin(self, progress: Progress) -> None:
        """Play begins. A resumed run's `progress` already holds its stored games."""

    def game_started(self, spec: GameSpec) -> None: ...

    def position_shown(self, game: LiveGame) -> None:
        """In a run with a pace: a game has begun, or a turn in it has ended."""

    def game_finished(self, record: GameRecord, game: Outcome) -> None:
        """The game is stored, and counted in the progress."""

    def warning(self, text: str) -> None: ...
