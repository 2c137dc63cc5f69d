"""The two ways in which a command ends badly, each with a message meant for the user."""

import difflib
from collections.abc import Iterable


class ArenaError(Exception):
    """The work could not be finished. The message names the cause and the way out."""

    exit_status = 1


class InputError(ArenaError):
    """What the user gave cannot be used."""

    exit_status = 2


def suggestion(word: str, choices: Iterable[str]) -> str:
    """' Did you mean ...?' for the nearest choice, or '' when none is near."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    nearest = difflib.get_close_matches(word.lower(), by_lower_case, n=1)
    return f" Did you mean '{by_lower_case[nearest[0]]}'?" if nearest else ""
