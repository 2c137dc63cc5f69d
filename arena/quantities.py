"""Numbers as people type them: 5k, 2M, 1e6, 10,000, 100ms."""

import math
import re

_WHOLE = re.compile(
    r"(?P<sign>[-+]?)(?P<digits>\d{1,3}(,\d{3}){1,9}|\d(_?\d){0,39})(\.(?P<decimals>\d{1,20}))?"
    r"(?P<scale>[kmgb]|e\+?\d\d?)?",
    re.ASCII | re.IGNORECASE,
)
_ZEROS = {"": 0, "k": 3, "m": 6, "g": 9, "b": 9}
_TIME = re.compile(r"(.*\d\.?) ?(ms|s|sec|m|min)", re.ASCII | re.IGNORECASE)
_MILLISECONDS = {"ms": 1, "s": 1000, "sec": 1000, "m": 60_000, "min": 60_000}
_SPAN_PART = r"(\d{1,9}(?:\.\d{1,9})?) ?(d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)"
_SPAN = re.compile(rf"(?:{_SPAN_PART} ?){{1,4}}", re.ASCII)
_SPAN_SECONDS = {"d": 86_400, "h": 3600, "m": 60, "s": 1}

# The unit of a time, by the word that stands for the value in the help.
UNITS = {"SECONDS": "s", "S": "s", "MS": "ms"}


def whole_number(text: str) -> int | None:
    """None if the text is not one. `1.000` is not: much of the world reads it as a thousand."""
    if not (found := _WHOLE.fullmatch(text.strip())):
        return None
    decimals, scale = found["decimals"] or "", (found["scale"] or "").lower()
    if len(decimals) == 3 and not scale:
        return None
    zeros = _ZEROS[scale] if scale in _ZEROS else int(scale[1:])
    digits = int(found["sign"] + found["digits"].replace(",", "") + decimals)
    whole, fraction = divmod(digits * 10**zeros, 10 ** len(decimals))
    return None if fraction else int(whole)


def number(text: str, unit: str | None = None) -> float | None:
    """A finite number, or None. A time that is wanted in a `unit`, s or ms, may name another."""
    found = _TIME.fullmatch(text.strip()) if unit else None
    try:
        value = float(found[1] if found else text)
    except ValueError:
        return None
    if found and unit:
        value = value * _MILLISECONDS[found[2].lower()] / _MILLISECONDS[unit]
    return value if math.isfinite(value) else None


def duration(text: str) -> float | None:
    """The seconds in 1h, 90 min or 1h30m. None for other text, and for a number with no unit."""
    if not _SPAN.fullmatch(text := text.strip().lower()):
        return None
    parts = re.findall(_SPAN_PART, text, re.ASCII)
    return sum(float(count) * _SPAN_SECONDS[unit[0]] for count, unit in parts)


def described(kind: type, unit: str | None = None) -> str:
    """What `whole_number` or `number` takes, to follow the words '--flag takes'."""
    if kind is int:
        return "a whole number"
    examples = {"s": " of seconds, such as 0.5 or 500ms", "ms": " of milliseconds, such as 50"}
    return "a number" + examples.get(unit or "", "")
