import pytest

from arena.quantities import duration, number, whole_number


@pytest.mark.parametrize(
    ("text", "value"),
    {
        **{"5k": 5000, "5K": 5000, "2M": 2 * 10**6, "2m": 2 * 10**6, "1G": 10**9, "1.1k": 1100},
        **{"1e6": 10**6, "2.5e3": 2500, "10,000": 10_000, "10_000": 10_000, " -3 ": -3, "8.0": 8},
        "9223372036854775807": 2**63 - 1,
        **dict.fromkeys(["", "k", "1.5", "1.0001k", "1.000", "1,5", "5kk", "0x10", "1e999", "٣"]),
    }.items(),
)
def test_whole_numbers(text, value):
    assert whole_number(text) == value


def test_a_huge_number_is_refused():
    assert whole_number("9" * 100_000) is None


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [
        ("0.5", "s", 0.5),
        ("100ms", "s", 0.1),
        ("2 min", "s", 120),
        ("0.05s", "ms", 50),
        ("50", "ms", 50),
        ("5s", None, None),
        ("0,5", "s", None),
        ("nan", None, None),
        ("1e308min", "s", None),
    ],
)
def test_numbers_and_times(text, unit, value):
    assert number(text, unit) == value


@pytest.mark.parametrize(
    ("text", "seconds"),
    {
        **{"1h": 3600, "1.5H": 5400, "90 min": 5400, "1h30m": 5400, " 1 hour 5 s ": 3605},
        **{"2d": 172_800, "45s": 45},
        **dict.fromkeys(["", "30", "1:30", "1h30", "-1h", "1,5h", "100ms", "h", "1 month", "٣h"]),
    }.items(),
)
def test_a_duration_needs_its_units(text, seconds):
    assert duration(text) == seconds
