from collections import Counter

import chess

from engines.interface import Limits, Stop
from engines.random import INFO


def choice(seed, board, **limits):
    engine = INFO.create()
    engine.new_game(seed)
    return engine.search(board, Limits(**limits), Stop(), lambda line: None).pv


def test_the_move_follows_from_the_seed_and_the_position():
    assert [str(choice(seed, chess.Board())[0]) for seed in (1, 2, 1)] == ["b1a3", "f2f3", "b1a3"]


def test_every_legal_move_is_about_as_likely():
    counts = Counter(choice(seed, chess.Board())[0] for seed in range(2000))
    assert set(counts) == set(chess.Board().legal_moves)
    assert 65 < min(counts.values()) <= max(counts.values()) < 135


def test_it_keeps_to_the_moves_it_is_given():
    only = (chess.Move.from_uci("h2h4"),)
    assert {choice(seed, chess.Board(), search_moves=only) for seed in range(9)} == {only}


def test_a_mated_side_has_no_move():
    assert choice(0, chess.Board("7k/6Q1/6K1/8/8/8/8/8 b - - 0 1")) == ()
