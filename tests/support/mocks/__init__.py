"""Engines that misbehave on purpose, as real programs."""

import json
import shlex
import sys
from pathlib import Path


def mock(mode="good", *arguments):
    """The mock as an engine on arena's command line; see engine.py for modes and arguments."""
    script = Path(__file__).with_name("engine.py")
    return shlex.join([sys.executable, str(script), mode, *map(str, arguments)])


def xboard_mock(mode="good", *arguments):
    """The same for the XBoard mock; see xboard.py."""
    script = Path(__file__).with_name("xboard.py")
    return shlex.join([sys.executable, str(script), mode, *arguments])


def beginner_mock(mode, *arguments):
    """The same for the mock with a first engine's mistakes; see beginner.py."""
    script = Path(__file__).with_name("beginner.py")
    return shlex.join([sys.executable, "-S", str(script), mode, *map(str, arguments)])


def scripted_mock(*lines, ping=True):
    """An XBoard engine that answers every `go` with these lines; see scripted.py."""
    script = Path(__file__).with_name("scripted.py")
    words = [sys.executable, "-S", str(script), str(int(ping)), "\n".join(lines).encode().hex()]
    return f"{shlex.join(words)},proto=xboard"


_USUAL_ANSWERS = {
    "uci": {"uci": "uciok", "isready": "readyok", "go.*": "bestmove a2a3"},
    "xboard": {
        "protover 2": "feature ping=1 setboard=1 done=1",
        "ping (.*)": r"pong \1",
        "go": "move a2a3",
    },
}


def answering(protocol, answers):
    """An engine with these answers, and else the least that works; see answers.py."""
    table = [*answers.items(), *_USUAL_ANSWERS[protocol].items(), ("quit", 0)]
    script = Path(__file__).with_name("answers.py")
    return shlex.join([sys.executable, "-S", str(script), json.dumps(table).encode().hex()])


def paced_mock(mode, *seconds):
    """The same for the mock that plays at a chosen pace; see paced.py."""
    script = Path(__file__).with_name("paced.py")
    return shlex.join([sys.executable, str(script), mode, *map(str, seconds)])


def hindered(command, delay, reserve):
    """That UCI program with a delay on each move and a reserve on its clock, both in ms."""
    script = Path(__file__).parents[3] / "tools" / "calibration" / "hinder.py"
    return f"{shlex.join([sys.executable, str(script), str(delay), str(reserve)])} {command}"
