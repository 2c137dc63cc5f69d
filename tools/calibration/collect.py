"""Adds the runs of some databases to calibration/. A run that is already there is replaced."""

import sys
from collections import defaultdict
from pathlib import Path

from arena.standings.progress import stored_progress
from arena.standings.scoreboard import Scoreboard
from arena.store.database import Results, reading
from arena.store.games import outcomes
from arena.store.runs import StoredRun, list_runs
from tools.calibration import tables
from tools.calibration.tables import Climb, Pairs


def run_rows(db: Results, run: StoredRun) -> tuple[list[Pairs], list[Climb]]:
    """Pairs with a forfeit are left out: the list's own games were not lost in that way."""
    progress = stored_progress(db, run)
    scores, forfeited = Scoreboard(progress.config), 0
    counts: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0] * 5)
    for game in outcomes(db, run.id):
        sample = scores.add(game)
        if sample and any(each.culprit for each in sample.games):
            forfeited += 1
        elif sample and not sample.repeat:
            first = sample.games[0]
            rung = first.black.removesuffix("_2")  # as a run renames one that has the hero's name
            counts[first.white, rung][sample.half_points(first.white)] += 1
    pairs = [Pairs(run.token, *players, *row) for players, row in sorted(counts.items())]
    climb = progress.climb
    if climb is None or climb.settings.self_play:
        return pairs, []
    use, pace, hindrance = climb.settings.clock_use, climb.pace, climb.settings.hindrance
    row = Climb(
        run.token,
        climb.hero,
        str(progress.config.engines[0].limit),
        "fixed" if use.fixed else "clock",
        use.ceiling or 0,
        round(pace.seconds_per_move or 0, 4),
        round(pace.speed or 0),
        pace.overshot_games,
        forfeited,
        use.cost,
        hindrance.sign if hindrance and climb.settings.clock_multiple > 1 else "",
    )
    return pairs, [row]


def main() -> None:
    pairs, climbs, tokens = [], [], set()
    for path in sys.argv[1:]:
        with reading(Path(path)) as db:
            for run in list_runs(db):
                run_pairs, run_climbs = run_rows(db, run)
                pairs += run_pairs
                climbs += run_climbs
                tokens.add(run.token)
    for kind, new in ((Pairs, pairs), (Climb, climbs)):
        kept = [row for row in tables.read(kind) if row.run not in tokens]
        tables.write(kind, sorted(kept + new, key=lambda row: (row[1], row)))


if __name__ == "__main__":
    main()
