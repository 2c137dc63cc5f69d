import pytest
from hypothesis import settings

from arena.cli.threads import fit_on_one_thread
from bench.kill_and_resume import let_children_hear_signals

fit_on_one_thread()
let_children_hear_signals()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
