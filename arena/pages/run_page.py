"""What the page of a run shows, part by part. It is made from facts, and reads no database."""

from dataclasses import dataclass
from typing import NamedTuple

from arena.pages.charts import Chart
from arena.pages.conditions import EngineRow, conditions, engine_row
from arena.pages.crosstable import Crosstable, crosstable
from arena.pages.facts import Facts
from arena.pages.forfeits import ForfeitRow, Sway, forfeit_rows, sway
from arena.pages.results import ResultRow, ending_rows, opening_rows
from arena.pages.rounds import BracketRound, SwissTable, bracket, swiss_table
from arena.pages.run_charts import history_charts, time_chart
from arena.pages.standings import StandingsTable, standings_table
from arena.pages.text import Label, clipped, labeller
from arena.standings.progress import Progress
from arena.store.digest import Effort
from arena.text import counted, printable
from arena.wording.figure import Figure
from arena.wording.headline import games_figure, rating_headline, run_headline
from arena.wording.ladder import about_words, ladder_figures
from arena.wording.match import match_figures
from arena.wording.run import earlier_words, left_out_words, run_title, shows_ratings
from arena.wording.standings import order_notes, scale_notes
from arena.wording.tuning import (
    TUNE_NOTE,
    TunedWords,
    tuned_words,
    verdict_sentences,
    warning_sentences,
)

_LONGEST_NOTE = 2000
_MOST_RATED = 1000  # rows of the standings


class Heading(NamedTuple):
    run: int
    kind: str
    date: str
    finished: bool
    games: int
    title: str
    note: list[str]  # its lines


class Details(NamedTuple):
    """The figures behind the headline, each with its meaning."""

    title: str
    introduction: str
    figures: list[Figure]


class TunedValues(NamedTuple):
    introduction: str
    rows: list[TunedWords]
    verdict: str
    warnings: list[str]


@dataclass(frozen=True)
class RunPage:
    """It holds nothing that may not be published. A part that the run lacks is None or empty."""

    heading: Heading
    headline: list[Figure]
    remarks: list[str]  # on which games the figures count
    sway: Sway | None
    details: Details | None
    tune: TunedValues | None
    swiss: SwissTable | None
    bracket: list[BracketRound]
    standings: StandingsTable
    charts: list[Chart]
    crosstable: Crosstable
    side: str  # from which openings and endings are scored
    families: list[ResultRow]
    openings: list[ResultRow]
    endings: list[ResultRow]
    forfeits: list[ForfeitRow]
    efforts: list[tuple[str, Effort]]
    timed_share: float  # of the games, from which those are
    time_chart: Chart | None
    conditions: list[Figure]
    engines: list[EngineRow]


def run_page(facts: Facts) -> RunPage:
    history, totals, progress = facts.history, facts.totals, facts.history.progress
    label, names = labeller(facts.labels), [row.name for row in history.standings]
    config, heroes = progress.config if progress else None, progress.heroes if progress else []
    efforts = [(label(name), facts.efforts[name]) for name in names if name in facts.efforts]
    listed = set(names)
    return RunPage(
        heading=_heading(facts, label),
        headline=_headline(facts, label) if facts.run.games else [],
        remarks=[
            *filter(None, [earlier_words(progress), left_out_words(progress)] if progress else [])
        ],
        sway=sway(totals.players, facts.forfeits, facts.side, label),
        details=_details(progress) if progress else None,
        tune=_tune(progress) if progress else None,
        swiss=swiss_table(progress.swiss, label) if progress and progress.swiss else None,
        bracket=bracket(progress.knockout, label) if progress and progress.knockout else [],
        standings=_standings(facts, label),
        charts=history_charts(history, label),
        crosstable=crosstable(names, label, totals.versus, totals.colours, heroes),
        side=label(facts.side) if facts.side else "White",
        families=opening_rows(totals.families),
        openings=opening_rows(totals.openings),
        endings=ending_rows(totals.endings),
        forfeits=forfeit_rows(facts.forfeits, label),
        efforts=efforts,
        timed_share=facts.timed_share,
        time_chart=time_chart(dict(efforts)),
        conditions=list(conditions(facts.run, config)),
        engines=[
            engine_row(engine, config, label, facts.own_names)
            for engine in config.engines
            if engine.name in listed
        ]
        if config
        else [],
    )


def _heading(facts: Facts, label: Label) -> Heading:
    run, progress = facts.run, facts.history.progress
    if progress:
        title = run_title(progress.config, {name: label(name) for name in facts.labels})
    else:
        names = [label(row.name) for row in facts.history.standings]
        title = " vs ".join(names) if len(names) == 2 else counted(len(names), "player")
    kind = progress.config.event.type if progress and progress.rounds else run.kind
    note = run.note or ""
    note = note[:_LONGEST_NOTE] + "…" * (len(note) > _LONGEST_NOTE)
    lines, finished = list(map(printable, note.splitlines())), run.state == "finished"
    return Heading(
        run.id, kind, run.started_at[:10], finished, run.games, clipped(title, 210), lines
    )


def _headline(facts: Facts, label: Label) -> list[Figure]:
    progress, standings = facts.history.progress, facts.history.standings
    figures: list[Figure] = []
    if progress:
        figures += run_headline(progress, standings)
    elif standings:
        figures += rating_headline(standings[0], label(standings[0].name), first=True)
    draws = sum(each.draws for each in facts.totals.endings.values())
    repeats = progress.scores.repeats if progress else 0
    return [*figures, games_figure(facts.run.games, draws, len(facts.forfeits), repeats)]


def _details(progress: Progress) -> Details | None:
    if progress.climb:
        figures = list(ladder_figures(progress.climb, progress.config))
        return Details("About the rating", about_words(progress.climb), figures)
    if progress.match and any(progress.match.counts):
        side = f"From the side of {clipped(progress.labels[progress.config.engines[0].name])}."
        return Details("Statistics", side, list(match_figures(progress.match.result())))
    return None


def _tune(progress: Progress) -> TunedValues | None:
    if not (tuner := progress.tuner):
        return None
    rows, verdict = list(map(tuned_words, tuner.results())), " ".join(verdict_sentences(tuner))
    return TunedValues(TUNE_NOTE, rows, verdict, list(warning_sentences(progress, tuner)))


def _standings(facts: Facts, label: Label) -> StandingsTable:
    progress, rows = facts.history.progress, facts.history.standings
    rated = shows_ratings(progress) if progress else True
    ranked_by = progress.ranked_by if progress else "rating"
    notes = [*order_notes(rows, ranked_by), *(scale_notes(rows) if rated else ())]
    if progress and progress.climb and not progress.climb.settings.self_play:
        notes = [
            "The engine comes first, then the opponents that it met. Ratings are the ladder's."
        ]
    elif progress and progress.tuner:
        notes = ["The two sides of a tune change in every pair, so they are not rated."]
    elif rated and len(rows) == 2 and all(row.group and row.elo is not None for row in rows):
        notes.append("Of two players, each shows half of the difference and half of its error.")
    return standings_table(rows, label, notes, ranked_by, rated=rated, most=_MOST_RATED)
