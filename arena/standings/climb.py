"""Rates one engine, the hero, on a ladder: picks its opponents and says when to stop."""

import dataclasses
import math
from dataclasses import dataclass
from typing import NamedTuple

from arena.config.run_config import RunConfig
from arena.game.records import Pace
from arena.players.spec import EngineSpec
from arena.rating.ccrl import Estimate
from arena.rating.ladder import REACH, PairResult, Placement, Rung, known, next_rung, place
from arena.rating.standing import ABSOLUTE, Standing
from arena.standings.scoreboard import Sample
from arena.standings.stopping import SequentialRule

_ROUGH_FACTOR = 2  # once its time budget is spent, a run accepts this many times the error
_FORFEIT_EFFECT = 15  # if forfeits move the rating by this much, it is also given without them
_BETWEEN_GAMES = 2.0  # seconds; after a longer gap the run is taken to have stood still


class Milestones(NamedTuple):
    """The built-in engines on either side of the hero, as they are written in a command."""

    beats: str | None = None  # the strongest that lies below the hero's 95% interval
    next_to_beat: str | None = None  # the one above that
    is_level: bool = False  # the next lies within the interval


@dataclass
class PaceTally:
    """How the hero has used its clock, over the games in which it was on one."""

    games: int = 0
    overshoots: int = 0  # moves
    overshot_games: int = 0
    slowest_speed: float = float("inf")  # of the machine
    fastest_speed: float = 0.0
    _seconds: float = 0.0
    _work: float = 0.0  # seconds times speed

    def add(self, pace: Pace) -> None:
        self.games += 1
        self.overshoots += pace.overshoots
        self.overshot_games += pace.overshoots > 0
        self.slowest_speed = min(self.slowest_speed, pace.speed)
        self.fastest_speed = max(self.fastest_speed, pace.speed)
        self._seconds += pace.seconds_per_move
        self._work += pace.seconds_per_move * pace.speed

    @property
    def seconds_per_move(self) -> float | None:
        return self._seconds / self.games if self.games else None

    @property
    def speed(self) -> float | None:
        """The machine's mean speed while the hero was thinking."""
        return self._work / self._seconds if self._seconds else self.fastest_speed or None


class LadderClimb(SequentialRule):
    """Rates the run's first engine, the hero, against the others: the rungs of a ladder of
    engines whose ratings are known."""

    _reach: float = REACH  # beyond the rungs, past which there is only a bound

    def __init__(self, config: RunConfig) -> None:
        super().__init__()
        assert config.climb is not None
        self.settings = config.climb
        self.hero = config.engines[0].name
        errors = config.climb.rung_errors
        rungs = (
            Rung(engine.name, engine.elo, errors.get(engine.name, 0.0))
            for engine in config.engines[1:]
            if engine.elo is not None
        )
        self.rungs = sorted(rungs, key=lambda rung: rung.elo)
        self._engines = {engine.name: engine for engine in config.engines}
        self.placement = Placement(0)
        self.history: list[Placement] = []  # after each pair
        self.pace = PaceTally()
        self._seconds = 0.0  # of play, summed over all games
        self._elapsed = 0.0  # seconds by the clock on the wall
        self._last_end = 0.0  # Unix time
        self._results: list[PairResult] = []
        self._unrepeated: list[PairResult] = []  # without repeats
        self._played_out: list[PairResult] = []  # without repeats or forfeits

    def opponent(self, pair: int) -> str | None:
        """The rung for that pair, counted from 0; None until enough earlier pairs have finished."""
        if self.counted < known(pair + 1):
            return None
        return next_rung(self.rungs, self._results, pair + 1, self.settings.spread).name

    @property
    def doublings(self) -> float | None:
        """How often the hero's time a move would double on CCRL's clock; None if unknown."""
        use, projection = self.settings.clock_use, self.settings.projection
        if use is None or projection is None:
            return None
        seconds, speed = self.pace.seconds_per_move, self.pace.speed
        if seconds is None or speed is None:
            return 0.0 if use.fixed else None
        return use.doublings(seconds, speed / projection.speed)

    def ccrl(self, found: Placement | None = None) -> Estimate | None:
        """What the hero should expect on CCRL Blitz, if the ladder has been calibrated for it."""
        settings, doublings, found = self.settings, self.doublings, found or self.placement
        if settings.projection is None or doublings is None:
            return None
        return settings.projection.estimate(found, doublings, bool(settings.hindrance))

    def milestones(self) -> Milestones:
        found = self.placement
        if found.level is None:
            return Milestones()
        low, high = found.level - (found.error or 0), found.level + (found.error or 0)
        if found.bound:  # its interval is open at one end, so it is level with nobody
            low, high = low if found.bound.side == "at least" else -math.inf, -math.inf
        named = [(rung.elo, text) for rung in self.rungs if (text := self._milestone(rung))]
        beaten = [text for elo, text in named if elo < low]
        elo, following = next(iter(named[len(beaten) :]), (math.inf, None))
        return Milestones(beaten[-1] if beaten else None, following, elo <= high)

    def _milestone(self, rung: Rung) -> str | None:
        """None for a program, an engine that options have weakened, and the hero itself."""
        engine = self._engines[rung.name]
        if not engine.builtin or engine.options or engine.random_share or self._is_hero(engine):
            return None
        return engine.name if engine.name == engine.builtin else f"{engine.builtin},{engine.limit}"

    def _is_hero(self, engine: EngineSpec) -> bool:
        hero, use = self._engines[self.hero], self.settings.clock_use
        ignores_its_clock = hero.limit.timed and use is not None and use.fixed
        return engine.builtin == hero.builtin and (engine.limit == hero.limit or ignores_its_clock)

    def without_forfeits(self) -> Placement | None:
        """The placement from the pairs that were played out, if forfeits changed the result."""
        if len(self._played_out) in (0, len(self._unrepeated)):
            return None
        whole = self.placement
        played_out = self._place(self._played_out)
        if played_out.elo is None or whole.elo is None:
            return played_out
        return played_out if abs(played_out.elo - whole.elo) >= _FORFEIT_EFFECT else None

    def _place(self, results: list[PairResult]) -> Placement:
        return place(self.rungs, results, self.settings.precision, self._reach)

    @property
    def out_of_time(self) -> bool:
        """Whether the user's time is up; or the budget is spent, and the result good enough."""
        if time := self.settings.time:
            # Pairs end at about this interval, so this one is the nearest to the time.
            return self._elapsed * (1 + 0.5 / max(1, self.counted)) >= time
        budget, error = self.settings.budget, self.placement.error
        if budget is None or error is None:
            return False
        return self._seconds >= budget and error <= _ROUGH_FACTOR * self.settings.precision

    def games_left(self) -> int | None:
        """The interval narrows with the square root of the games."""
        if self.placement.error is None:
            return None
        ratio = self.placement.error / self.settings.precision
        growth = ratio**2
        if self.settings.time and self._elapsed:
            growth = min(growth, self.settings.time / self._elapsed)
        if self.settings.budget and self._seconds:
            affordable = self.settings.budget / self._seconds
            growth = min(growth, max(affordable, (ratio / _ROUGH_FACTOR) ** 2))
        return max(0, round(2 * self.placement.pairs * (growth - 1)))

    def restate(self, standings: list[Standing]) -> list[Standing]:
        """The standings with the hero first, and rated as the ladder has placed it. It is no
        contest, so nobody has a place."""
        hero = next((each for each in standings if each.name == self.hero), Standing(self.hero))
        others = [each for each in standings if each is not hero]
        rows = [self._rated(hero), *others]
        return [dataclasses.replace(row, place=None, part=None) for row in rows]

    def _rated(self, hero: Standing) -> Standing:
        found = self.placement
        return dataclasses.replace(
            hero, elo=found.elo, error=found.error, bound=found.bound, group=ABSOLUTE
        )

    def to_json(self) -> dict[str, object]:
        use, played_out = self.settings.clock_use, self.without_forfeits()
        beats, next_to_beat, _ = self.milestones()
        hindrance, self_play = self.settings.hindrance, self.settings.self_play
        return {
            **self._placement_json(self.placement),
            "hero": self.hero,
            "beats": beats,
            "next_to_beat": next_to_beat,
            "precision": self.settings.precision,
            "scale": self.settings.scale,
            "anchor_error": self.settings.scale_error,
            "effort": use and ("fixed" if use.fixed else "clock"),
            "doublings": self.doublings,
            "seconds_per_move": self.pace.seconds_per_move,
            "speed": self.pace.speed,
            "overshoots": {"moves": self.pace.overshoots, "games": self.pace.overshot_games},
            "move_cost": use and use.cost,
            "hindrance": hindrance and dataclasses.asdict(hindrance),
            "clock_multiple": self.settings.clock_multiple,
            "time": self.settings.time,
            "self_play": self_play and dataclasses.asdict(self_play),
            "without_forfeits": played_out and self._placement_json(played_out),
        }

    def _placement_json(self, found: Placement) -> dict[str, object]:
        estimate = self.ccrl(found)
        return {**found.to_json(), "ccrl": estimate and estimate._asdict()}

    def _count(self, sample: Sample) -> bool:
        first = sample.games[0]
        rung = first.black if first.white == self.hero else first.white
        result = PairResult(rung, sample.half_points(self.hero) / 2)
        self._results.append(result)
        for game in sample.games:
            self._seconds += game.seconds
            end = max(self._last_end, game.started + game.seconds)
            self._elapsed += min(game.seconds + _BETWEEN_GAMES, end - self._last_end)
            self._last_end = end
            if game.pace:
                self.pace.add(game.pace)
        if not sample.repeat:
            self._unrepeated.append(result)
            if all(game.culprit is None for game in sample.games):
                self._played_out.append(result)
            self.placement = self._place(self._unrepeated)
        self.history.append(self.placement)
        return self.placement.done or self.out_of_time
