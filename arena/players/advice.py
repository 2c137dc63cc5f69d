"""The mistakes that first engines make, and what to tell their authors."""

import enum
import re
from typing import NamedTuple

from arena.players.player import FaultKind, NoSearchError, PlayerError
from arena.text import printable

HOW_TO_FLUSH = "fflush(stdout) in C, std::endl in C++, print(..., flush=True) in Python"
IF_SILENT = (
    "A program must strip the line break from each command, and flush each line that it prints:"
    f" {HOW_TO_FLUSH}"
)
_QUOTE_LENGTH = 30  # a game's reason has room for 80 characters
_COORDINATES = re.compile(r"([a-h][1-8]){2}[qrbn]?")
NO_MOVE = ("0000", "(none)", "none", "null", "a1a1", "nothing", "(nothing)")  # in any case


class Cause(NamedTuple):
    """What lay behind a forfeit, beyond its ending. results.db stores these values."""

    kind: str | None = None  # why no move came in time: a Mistake's `kind`, or as below
    awaited: str | None = None  # the answer that a mistake concerns, such as "bestmove"
    said: str | None = None  # the illegal move, the false claim, the misspelt answer, the exception


OVERRUN, NO_MOVE_CAME, DROPPED_GO = Cause("overrun"), Cause("no-move"), Cause("never-searched")
EXCEPTION, NOT_A_MOVE, MEMORY = "exception", "not-a-move", "memory"  # kinds that have a `said`


class KnownError(PlayerError):
    """A fault whose cause arena has seen for itself."""

    def __init__(self, kind: FaultKind, message: str, cause: Cause) -> None:
        super().__init__(kind, message)
        self.cause = cause


class Mistake(enum.Enum):
    """The finding, which follows the engine's name, and the advice."""

    UNFLUSHED = (
        "does not flush its output: '{word}' stays in its buffer",
        "Output to a pipe is held back, although a terminal shows it. Flush after every line:"
        f" {HOW_TO_FLUSH}",
    )
    AWAITS_END = (
        "says '{word}' only once its input has ended",
        "Read one line at a time (input() in Python, not sys.stdin.read()), and flush each answer:"
        f" {HOW_TO_FLUSH}",
    )
    UNENDED = (
        "prints '{word}' without a line break",
        'End every line with "\\n", and then flush it',
    )
    STDERR = (
        "prints '{word}' to standard error",
        "Answers go to standard output: printf or std::cout, or print() without file=",
    )
    MISSPELT = (
        "prints '{line}' in place of '{word}'",
        "Print exactly {example} on a line of its own, with no prompt before it",
    )
    MISSING = (
        "never answers '{command}' with '{word}'",
        f"Print {{example}} on a line of its own, and flush it: {HOW_TO_FLUSH}",
    )
    # For a program with several threads, one of which could still be waiting for something.
    MISSING_OR_SLOW = (
        "sits idle and gives no '{word}', even when told to stop",
        "If its search is over, it must print {example} on a line of its own. If it is waiting for"
        " something, give it more time",
    )

    def __init__(self, finding: str, advice: str) -> None:
        self.finding, self._advice = finding, advice

    @property
    def kind(self) -> str:
        return self.name.lower().replace("_", "-")

    def advice(self, word: str) -> str:
        return self._advice.format(example=_ANSWERS[word][1])


# Each answer's first word, the command that calls for it, and the whole line.
_ANSWERS = {
    "uciok": ("uci", "'uciok'"),
    "readyok": ("isready", "'readyok'"),
    "bestmove": ("go", "'bestmove e2e4' (with its own move)"),
    "feature": ("protover", "'feature done=1'"),
    "pong": ("ping", "'pong N' (with the number from 'ping N')"),
    "move": ("go", "'move e2e4' (with its own move)"),
}


class MistakeError(NoSearchError):
    """No answer came, and the cause is known. `message` is the finding without the advice."""

    def __init__(self, mistake: Mistake, word: str, line: str = "") -> None:
        quoted = printable(line)[:_QUOTE_LENGTH]
        finding = mistake.finding.format(word=word, line=quoted, command=_ANSWERS[word][0])
        super().__init__(FaultKind.STALL, finding)
        self.mistake, self.word, self.line = mistake, word, line
        # Otherwise the answer may yet come, and is awaited for the usual time.
        self.certain = mistake != Mistake.MISSING_OR_SLOW

    def __str__(self) -> str:
        return f"{self.message}. {self.mistake.advice(self.word)}"


def cause_of(error: PlayerError) -> Cause:
    if isinstance(error, KnownError):
        return error.cause
    if isinstance(error, MistakeError):
        said = printable(error.line)[:_QUOTE_LENGTH]
        return Cause(error.mistake.kind, error.word, said or None)
    return DROPPED_GO if isinstance(error, NoSearchError) else Cause()


def mistake_advice(cause: Cause) -> str | None:
    """The finding and the advice, if the cause is a Mistake. They follow the engine's name."""
    for mistake in Mistake:
        if mistake.kind == cause.kind and cause.awaited:
            return str(MistakeError(mistake, cause.awaited, cause.said or ""))
    return None


def notation_advice(move: str) -> str | None:
    """What to tell an author whose engine's answer is not even written as a move."""
    if move.lower() in NO_MOVE:
        return (
            "It must choose a legal move even if every move loses or time is short: start the"
            " search with the first legal move as the best"
        )
    if _COORDINATES.fullmatch(move):
        return None
    return (
        "Write a move as its two squares, in lower case and with only a space before it: e2e4,"
        " e1g1 to castle, e7e8q to promote. In python-chess that is move.uci()"
    )
