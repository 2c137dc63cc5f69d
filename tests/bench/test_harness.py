from bench.__main__ import find_rows, measure
from bench.harness import Result, Row, alternate, program


def test_timers_take_turns_and_give_medians():
    readings = iter([1, 10, 9, 30, 2, 20])
    assert alternate(readings.__next__, readings.__next__) == [2, 20]


def test_a_missed_target_fails_and_a_missing_program_is_skipped():
    floor = Row("floor", "", "", 2, lambda: Result(3))
    ceiling = Row("ceiling", "", "", 2, lambda: Result(3), at_most=True)
    absent = Row("absent", "", "", 2, lambda: program("no-such-engine"))
    assert measure([floor, absent])[1]
    table, all_met = measure([floor, ceiling, absent])
    assert not all_met
    assert [str(cell) for cell in table.columns[-1].cells] == ["yes", "NO", "skipped"]


def test_every_benchmark_module_loads_and_its_rows_have_names_of_their_own():
    names = [row.name for row in find_rows()]
    assert "sargon-bench" in names and len(set(names)) == len(names)
