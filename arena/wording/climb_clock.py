"""Why a run on the ladder has the clock that it has."""

from arena.config.run_config import RunRequest
from arena.rating.hindrance import Hindrance
from arena.wording.format import format_move_time


def clock_sentence(run: RunRequest) -> str:
    """'' if the run has the usual clock, and that suits its engine."""
    climb = run.climb
    assert climb
    clock = f"{run.engines[0].limit.tc}, {climb.clock_multiple:g} times as long"
    if hindrance := climb.hindrance:
        short = f"too short for {hindrance.engine}, which {_sign_words(hindrance)}"
        if climb.clock_multiple > 1:
            return f"The usual clock is {short}, so the games are at {clock}."
        return f"This clock is {short}, so the rating may be too low: try a longer one, or no --tc."
    if climb.clock_multiple > 1:
        return f"To make the most of --time, the games are at {clock} as usual."
    return ""


def _sign_words(hindrance: Hindrance) -> str:
    seconds = format_move_time(round(hindrance.seconds, 3))
    return {
        "cost": f"loses {seconds} on every move besides its search",
        "reserve": f"keeps so much time in reserve that it searches for about {seconds} a move",
        "overshoots": "often overruns it",
        "no move": "may have no legal move ready in that time",
    }[hindrance.sign]
