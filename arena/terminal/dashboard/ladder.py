"""The ladder's box: the rating so far, above its opponents."""

from arena.standings.climb import LadderClimb
from arena.standings.progress import Progress
from arena.terminal.dashboard.panels import Panel
from arena.terminal.run.ladder import ladder_lines, rows_of
from arena.terminal.widgets import theme
from arena.terminal.widgets.block import Line, gap, length, spread, words, wrapped
from arena.wording.climb_clock import clock_sentence
from arena.wording.format import format_duration
from arena.wording.ladder import GRAPH_NOTE, measured_figure, rating_figure

_FEWEST_RUNGS = 3  # that a sentence on the clock has to leave room for


def ladder_panel(progress: Progress, climb: LadderClimb, verbose: bool) -> Panel:
    calibrated = climb.settings.predicts
    self_play, time = climb.settings.self_play, climb.settings.time
    sentence = clock_sentence(progress.config)
    end = f"after {format_duration(round(time))}" if time else f"at ±{climb.settings.precision:g}"

    def draw(width: int, height: int) -> list[Line]:
        hero = [words(progress.labels[climb.hero], theme.TITLE), gap(2)]
        scale = [words("CCRL Blitz ", theme.FAINT)] * bool(climb.ccrl())
        above = [[*hero, *scale, words(rating_figure(climb).text, theme.STRONG)]]
        if verbose or not calibrated:
            found = words(measured_figure(climb).text)
            label = words("Lead " if self_play else "On the ladder ", theme.FAINT)
            place = [label, found] if calibrated else above.pop()
            aim = [words(f"stops {end}", theme.FAINT)]
            above.append(spread(place, aim * (length(place) + length(aim) < width), width))
        why = wrapped(sentence, width, theme.FAINT) if sentence else []
        above += why * (height - len(above) - len(why) >= _FEWEST_RUNGS)
        return [*above, *ladder_lines(progress, climb, width, height - len(above), verbose)][
            :height
        ]

    note = [words(GRAPH_NOTE, theme.FAINT)]
    rows = len(rows_of(climb)) + 1 + (verbose and calibrated)
    return Panel("Self-play" if self_play else "Ladder", rows, draw, note)
