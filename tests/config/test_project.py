"""arena.toml: where it is found, what it does, and what it may not do unasked."""

from pathlib import Path

import pytest

from arena.config.project import db_flag, find_project
from arena.config.request import read_request
from arena.config.settings import Settings
from tests.support import posix_only
from tests.support.in_process import arena, refusal
from tests.support.run_folder import QUICK

MATCH = ("match", "random", "random", "--games", 2, *QUICK)


@pytest.fixture
def project(folder, monkeypatch):
    """Writes the file at the top of a repository. The working folder is its src."""
    (folder / "repo/.git").mkdir(parents=True)
    (folder / "repo/src").mkdir()
    monkeypatch.chdir(folder / "repo/src")
    return (folder / "repo/arena.toml").write_text


def request(kind, *engines, **flags):
    return read_request(kind, engines, Settings(**flags), find_project()).request


def test_it_is_looked_for_up_to_the_top_of_the_repository_and_no_further(project, folder):
    (folder / "arena.toml").touch()
    assert find_project() is None
    project("")
    assert find_project() == folder / "repo/arena.toml"
    (folder / "repo/.git").rmdir()
    assert find_project() is None
    Path("arena.toml").touch()
    assert find_project() == folder / "repo/src/arena.toml"


def test_every_command_uses_its_database_and_says_so(project, folder):
    project('db = "tests.db"\nnote = "from the file"')
    said = f"Using {Path('../arena.toml')}, with the database {Path('../tests.db')}\n"
    assert arena(*MATCH).stderr.startswith(said)
    assert "from the file" in arena("runs").stdout
    for command in (["runs"], ["games"], ["ratings"], ["sql", "SELECT 1"], ["resume"]):
        assert arena(*command).stderr.startswith(said)
    assert not arena("runs", "--db", "../tests.db").stderr and not arena("engines").stderr
    assert not list(Path().iterdir())
    assert db_flag(folder / "repo/tests.db") == []
    assert db_flag(Path("results.db")) == ["--db", str(folder / "repo/src/results.db")]


def test_a_named_config_takes_its_place_but_for_the_database(project):
    project('note = "from the file"')
    Path("run.toml").write_text("seed = 1", encoding="utf-8")
    arena(*MATCH, "--config", "run.toml")
    assert "from the file" not in arena("runs").stdout and Path("../results.db").exists()
    Path("run.toml").write_text('db = "own.db"', encoding="utf-8")
    assert "Using" not in arena(*MATCH, "--config", "run.toml").stderr
    assert Path("own.db").exists()


def test_it_serves_every_kind_of_run_and_never_says_who_plays(project):
    project("""
        sprt = [0, 5]
        alpha = 0.1
        depth = 3
        concurrency = 1
        players = ["weak", "sargon"]
        [engines.weak]
        cmd = "random"
        elo = 100
    """)
    assert request("match", "weak", "sargon").sprt.alpha == 0.1
    assert request("tournament", "weak", "sargon").limit.depth == 3
    assert "takes two engines, not 0" in refusal("match")
    climb = request("gauntlet", "sargon", elo=True)
    assert (climb.limit.depth, climb.machine.concurrency) == (None, 1)
    assert "weak" not in [engine.name for engine in climb.engines]
    assert "weak" in arena("analyse", "startpos", "-e", "weak", "--depth", 1).stdout


def test_its_earlier_version_and_time_are_only_for_a_rating_and_need_consent(project):
    project('earlier = "sargon"\nlisted = 1160\ntime = "1h"')
    assert "earlier = sargon" in refusal("gauntlet", "random", "--elo")
    climb = request("gauntlet", "random", elo=True).climb
    assert (climb.self_play.listed, climb.time) == (1160, 3600)
    assert request("gauntlet", "random", "turochamp", elo=True).climb is None


def test_its_build_is_not_for_another_repository(repo, folder):
    Path("arena.toml").write_text('[git]\nbuild = "sh build.sh mine"', encoding="utf-8")
    repo.git("clone", ".", folder / "other")
    own, other = request("match", "git:main,repo=.", "git:main,repo=../other").engines
    assert (own.source.build, other.source.build) == ((("sh", "build.sh", "mine"),), None)


@pytest.mark.parametrize(
    "toml",
    [
        'cluster = "tcp://scheduler.invalid:8786"',
        'on-end = "git init ../made"',
        'log = "../profile"',
        'pgn = ".git/hooks/pre-commit"',
        'db = "../aliases"',
        'each = "stderr=../profile"',
        'each = ["option.Hash=1,option.Debug Log File=../profile"]',
        '[engines.random]\ncmd = "sargon"',
        '[engines."random,depth=1"]\ncmd = "sargon"',
        '[engines.random]\nstderr = "../profile"',
    ],
)
def test_what_could_do_harm_needs_consent(project, folder, toml):
    project(toml)
    before = set(folder.rglob("*"))
    assert "arena init --trust" in refusal(*MATCH)
    assert set(folder.rglob("*")) == before


@posix_only  # Windows needs a privilege for links, and Wine only pretends to make them
def test_a_link_is_judged_by_where_it_leads(project, folder):
    project('pgn = "games.pgn"')
    (folder / "repo/games.pgn").symlink_to(folder / "profile")
    assert str(folder / "profile") in refusal(*MATCH)


def test_consent_is_for_those_settings_and_is_needed_only_where_they_count(project, monkeypatch):
    project('pgn = "games.txt"\n[presets.stc]\nlog = "talk"\n[engines.random]\ndepth = 1')
    arena(*MATCH, "--pgn", "mine.pgn")
    arena("runs")
    assert "presets.stc.log" in refusal("test", "random", "--base", "random")
    assert "pgn = " in arena("init", "--trust").stdout
    arena(*MATCH)
    assert Path("../games.txt").exists()

    project('pgn = "other.txt"')
    arena(*MATCH, "--config", "../arena.toml")
    answers = [False, True]
    monkeypatch.setattr("arena.terminal.asking.asker", lambda: lambda question: answers.pop(0))
    assert "Nothing was started" in refusal(*MATCH)
    arena(*MATCH)
    arena(*MATCH)
    assert answers == []
