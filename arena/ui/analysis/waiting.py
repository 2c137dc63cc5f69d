"""What to say while an engine is not yet thinking."""

from collections.abc import Iterable

from arena.analysis.analyst import Analyst
from arena.text import compiling_notice
from engines.core.cache import is_compiled


def compiling_words(analysts: Iterable[Analyst]) -> str:
    """'' unless some built-in engine has yet to be compiled."""
    starting = (analyst.spec.builtin for analyst in analysts if analyst.identity is None)
    cold = dict.fromkeys(name for name in starting if name and not is_compiled(name))
    return compiling_notice(cold) if cold else ""


def start_words(analyst: Analyst) -> str:
    return "Thinking" if analyst.identity else compiling_words([analyst]) or "Starting"
