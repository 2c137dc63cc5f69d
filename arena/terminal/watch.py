"""The two ways to watch a run: the dashboard on a terminal, and plain lines without one."""

from arena.game.records import GameRecord, LiveGame
from arena.standings.progress import Observer, Progress
from arena.standings.tuner import Tuner
from arena.store.games import Outcome
from arena.terminal.console import is_screen, print_lines, text_console
from arena.wording.climb_clock import clock_sentence
from arena.wording.game import move_words
from arena.wording.ladder import rating_so_far
from arena.wording.match import llr_words
from arena.wording.run import count_words
from arena.wording.tuning import FORFEIT_BIAS, values_line

_TUNE_REPORTS = 100  # lines of values in the course of a tune


def watch_run(json_mode: bool, verbose: bool = False) -> Observer:
    """The observer that suits the output. With `json_mode` it writes to standard error."""
    console = text_console(stderr=json_mode)
    if is_screen(console):
        from arena.terminal.dashboard.observer import Dashboard

        return Dashboard(console, verbose)
    return PlainLines(stderr=json_mode, verbose=verbose)


class PlainLines(Observer):
    """Prints a line for each game and, at a pace, for each move. Status lines and warnings go to
    standard error."""

    def __init__(self, *, stderr: bool, verbose: bool = False) -> None:
        self._stderr, self._verbose = stderr, verbose
        self._progress: Progress
        self._positions: dict[int, str] = {}  # at a pace, the latest FEN of each game in play
        self._reported = 0  # the pairs of a tune when its values were last printed

    def status(self, text: str) -> None:
        print_lines(text, stderr=True)

    def warning(self, text: str) -> None:
        print_lines(f"Warning: {text}", stderr=True)

    def begin(self, progress: Progress) -> None:
        self._progress = progress
        if progress.climb and (sentence := clock_sentence(progress.config)):
            self.status(sentence)

    def position_shown(self, game: LiveGame) -> None:
        before = self._positions.get(game.number)
        if before is None or (before != game.fen and not game.scores):
            white, black = (self._progress.labels[side.name] for side in (game.white, game.black))
            print_lines(
                f"{white} - {black}" + f", {game.opening}" * bool(game.opening), stderr=self._stderr
            )
        elif before != game.fen:  # a turn that loses by a fault has no move
            print_lines(f"  {move_words(game, self._progress.labels)}", stderr=self._stderr)
        self._positions[game.number] = game.fen

    def game_finished(self, record: GameRecord, game: Outcome) -> None:
        progress = self._progress
        self._positions.pop(record.number, None)
        white, black = progress.labels[game.white], progress.labels[game.black]
        line = f"Game {game.id}: {white} - {black} {game.result} ({record.reason})"
        line += f"; {count_words(progress)} played"
        if progress.climb and progress.climb.history:
            line += f"; {rating_so_far(progress.climb, progress.climb.placement, self._verbose)}"
        elif progress.match and progress.match.llr is not None:
            line += f"; LLR {llr_words(progress.match.llr)}"
        print_lines(line, stderr=self._stderr)
        if progress.tuner:
            self._report_tune(progress.tuner, game)

    def _report_tune(self, tuner: Tuner, game: Outcome) -> None:
        if game.culprit and self._progress.scores.forfeits.total() == 1:
            self.warning(f"Game {game.id} was forfeited. {FORFEIT_BIAS}")
        stride = max(1, tuner.settings.pairs // _TUNE_REPORTS)
        if tuner.counted // stride > self._reported // stride:
            self._reported = tuner.counted
            print_lines(values_line(tuner), stderr=self._stderr)
