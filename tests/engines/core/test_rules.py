import random

import chess
import pytest

from engines.core.jit import new_record
from engines.core.movegen import NOISY, QUIET, generate, legal_moves
from engines.core.moves import decode_move, encode_move
from engines.core.perft import perft
from engines.core.position import (
    POSITION,
    checkers,
    classify,
    load,
    make_move,
    repetitions,
    unmake_move,
)
from engines.interface import Stop

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

# The well-known positions, then one with the most moves known.
PERFTS = [
    (chess.STARTING_FEN, 5, 4_865_609),
    (KIWIPETE, 4, 4_085_603),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6, 11_030_083),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5, 15_833_292),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2_103_487),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4, 3_894_594),
    ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1", 1, 218),
]


def loaded(board):
    position = new_record(POSITION)
    load(position, board)
    return position


def facts(position):
    fields = ("pieces", "colours", "board", "turn", "castling", "en_passant", "halfmove_clock")
    return [position[field].tolist() for field in (*fields, "key")]


def generated(position, kinds):
    return {decode_move(move) for move in position.moves[: generate(position, 0, kinds)]}


@pytest.mark.parametrize(("fen", "depth", "total"), PERFTS)
def test_perft_matches_the_known_counts_for_either_colour(fen, depth, total):
    for board in (chess.Board(fen), chess.Board(fen).mirror()):
        counts = dict(perft(board, depth))
        assert set(counts) == set(board.legal_moves)
        assert sum(counts.values()) == total


def test_a_stopped_perft_gives_no_partial_count():
    stop = Stop()
    stop.set()
    assert list(perft(chess.Board(), 12, stop)) == []


def test_perft_refuses_a_depth_it_cannot_count():
    with pytest.raises(ValueError, match="depth from 1 to 128"):
        list(perft(chess.Board(), 0))


@pytest.mark.parametrize("seed", range(12))
def test_random_games_agree_with_python_chess(seed):
    dice = random.Random(seed)
    board = chess.Board(PERFTS[seed % 6][0])
    while (moves := list(board.legal_moves)) and len(board.move_stack) < 200:
        position = loaded(board)
        before = facts(position)
        assert before == facts(loaded(chess.Board(board.fen(en_passant="fen"))))
        assert sorted(map(str, legal_moves(position))) == sorted(map(str, moves))
        noisy = {move for move in moves if board.is_capture(move) or move.promotion}
        assert generated(position, NOISY) == noisy
        assert generated(position, QUIET) == set(moves) - noisy
        assert checkers(position) == board.checkers_mask()
        assert (repetitions(position) > 0) == board.is_repetition(2)

        board.push(dice.choice(moves))
        make_move(position, classify(position, encode_move(board.peek())))
        assert facts(position) == facts(loaded(board))
        unmake_move(position)
        assert facts(position) == before


@pytest.mark.parametrize(
    ("moves", "count"),
    [
        ("Nf3 Nf6 Ng1 Ng8", 1),
        ("Nf3 Nf6 Ng1 Ng8 " * 2, 2),
        ("Nf3 Nf6 Ng1 Ng8 " * 40, 25),  # as far back as is kept
        ("Nf3 Nf6 Rg1 Ng8 Rh1 Nf6", 0),  # a castling right has gone
        ("e4 a6 e5 d5 Nf3 Nf6 Ng1 Ng8", 0),  # so has en passant
        ("e4 e5 Nf3 Nf6 Ng1 Ng8", 1),
        ("Nf3 -- Ng1 --", 0),
    ],
)
def test_repetitions_count_the_game_so_far(moves, count):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    assert repetitions(loaded(board)) == count


def test_castling_rights_without_the_pieces_are_dropped():
    board = chess.Board("r3k3/8/8/8/8/8/8/R2K3R w KQkq - 0 1")
    assert loaded(board).castling == chess.BB_A8
