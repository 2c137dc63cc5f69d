import os
import random
import shutil
import subprocess
import sys
import threading
import time

import chess
import numpy as np
import pytest
from numba import int64

from engines.core.attacks import between, bishop_attacks, line_through, rook_attacks
from engines.core.jit import kernel, recursive
from engines.core.stopping import deadline_after, must_stop, stop_address
from engines.interface import Stop
from tests.support import ROOT

TOY = """
from engines.core.jit import kernel
from engines.toy.helper import answer

@kernel
def ask():
    return answer()
"""
HELPER = """
from engines.core.jit import inline

@inline
def answer():
    return {}
"""
ASK = """
from engines.core.cache import is_compiled
was_compiled = is_compiled("toy")
from engines.toy import ask
print(ask(), was_compiled, bool(ask.stats.cache_hits))
"""


def install(folder, answer):
    """A copy of the core with a toy engine, as in a separate installation."""
    engines = folder / "engines"
    shutil.copytree(ROOT / "engines/core", engines / "core")
    (engines / "toy").mkdir()
    (engines / "__init__.py").touch()
    (engines / "toy/__init__.py").write_text(TOY)
    (engines / "toy/helper.py").write_text(HELPER.format(answer))
    return folder


def start(code, folder, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    command = [sys.executable, "-c", code]
    return subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True)


def output(process):
    text, _ = process.communicate()
    assert process.returncode == 0
    return text.strip()


def test_the_cache_follows_the_sources_not_the_installation(tmp_path):
    def ask(folder):
        return start(ASK, folder, ARENA_CACHE_DIR=tmp_path / "cache")

    first = install(tmp_path / "first", 1)
    assert [output(racer)[0] for racer in [ask(first), ask(first)]] == ["1", "1"]
    assert output(ask(install(tmp_path / "same", 1))) == "1 True True"
    assert output(ask(install(tmp_path / "edited", 2))) == "2 False False"

    for file in (tmp_path / "cache").rglob("*.kernel"):
        file.write_bytes(file.read_bytes()[:100])
    assert output(ask(first)) == "1 True False"


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "a file").touch()
    process = start(ASK, install(tmp_path, 1), ARENA_CACHE_DIR=tmp_path / "a file")
    assert output(process) == "1 False False"


def test_asking_whether_an_engine_is_compiled_does_not_load_numba():
    code = "import sys; from engines.core.cache import is_compiled as c; c('yardstick');"
    assert output(start(code + "print(c('random'), 'numba' in sys.modules)", ROOT)) == "True False"


def check_sliders():
    dice, board = random.Random(1), chess.BaseBoard.empty()
    for square in chess.SQUARES * 30:
        board.occupied = dice.getrandbits(64) & dice.getrandbits(64)
        board.rooks, board.bishops = 1 << square, 0
        assert rook_attacks(square, np.uint64(board.occupied)) == board.attacks_mask(square)
        board.rooks, board.bishops = 0, 1 << square
        assert bishop_attacks(square, np.uint64(board.occupied)) == board.attacks_mask(square)


def test_sliders_attack_as_in_python_chess():
    check_sliders()


def test_sliders_attack_alike_on_a_processor_without_pext():
    code = "from tests.engines.core.test_kernels import check_sliders; check_sliders();"
    code += "from engines.core.attacks import FAST_PEXT; print(FAST_PEXT)"
    assert output(start(code, ROOT, NUMBA_CPU_NAME="generic")) == "False"


def test_lines_between_squares_are_as_in_python_chess():
    lines = kernel(lambda a, b: (between(a, b), line_through(a, b)))
    for a in chess.SQUARES:
        for b in set(chess.SQUARES) - {a}:
            assert lines(a, b) == (chess.between(a, b), chess.ray(a, b))


def test_a_factory_can_make_recursive_kernels():
    def power_of(base):
        @recursive(int64, int64)
        def power(exponent):
            return base * power(exponent - 1) if exponent else 1

        return power

    assert (power_of(2)(5), power_of(3)(2)) == (32, 9)


@kernel
def spin(address, deadline):
    while not must_stop(address, deadline):
        pass


@pytest.mark.parametrize("deadline", [0.05, None])
def test_a_kernel_runs_until_its_deadline_or_a_stop(deadline):
    stop = Stop()
    spin(stop_address(stop), 0)
    began, timer = time.perf_counter(), threading.Timer(60 if deadline else 0.05, stop.set)
    timer.start()
    spin(stop_address(stop), deadline_after(deadline))
    timer.cancel()
    assert time.perf_counter() - began >= 0.05
    assert stop.is_set() == (deadline is None)
