"""Single searches and evaluations, as Python sees them."""

from collections.abc import Collection
from dataclasses import dataclass

import chess

from engines.core.jit import new_record
from engines.core.moves import decode_move
from engines.core.stopping import NEVER, stop_address
from engines.interface import Stop
from engines.sargon.book import is_after_first_move
from engines.sargon.evaluation import evaluate_root
from engines.sargon.search import CHECKMATE, INFINITY, STALEMATE, compile_search, play_out_line
from engines.sargon.state import PLIES, STATE, set_up
from engines.sargon.trace import Step, read_trace


@dataclass(frozen=True)
class Cutoff:
    """When a search gives up."""

    stop: Stop
    deadline: int = NEVER
    evaluations: int = NEVER - 1


@dataclass(frozen=True)
class Result:
    pv: tuple[chess.Move, ...]
    depth: int
    value: int  # the mover's gain over the root position, in eighths of a pawn
    cp: int | None
    mate: int | None
    tree: tuple[Step, ...] = ()  # of a traced search

    @property
    def mates(self) -> bool:
        return self.mate is not None and self.mate > 0

    @property
    def is_ahead(self) -> bool:
        return self.cp is not None and self.cp > 0


class Searcher:
    """Nothing passes from one search to the next but the left-over pin bytes."""

    def __init__(self) -> None:
        self.state = new_record(STATE)
        self._never = Cutoff(Stop())

    @property
    def evaluations(self) -> int:
        """Of the last search, finished or not."""
        return int(self.state["evaluations"])

    def forget_pins(self) -> None:
        self.state["row"] = 0

    def set_root(self, board: chess.Board) -> None:
        set_up(self.state, board)
        self.state["evaluations"] = 0
        evaluate_root(self.state)

    def search(
        self,
        board: chess.Board,
        depth: int,
        cutoff: Cutoff | None = None,
        barred: Collection[chess.Move] = (),
        trace_width: int | None = None,
    ) -> Result | None:
        """Search a position that has a legal move which is not `barred`. None if cut off.

        With a `trace_width` the result holds the tree: of that many moves a node, or of all if 0.
        """
        state, cutoff, traced = self.state, cutoff or self._never, trace_width is not None
        self.set_root(board)
        state["depth"], state["aborted"], state["next_poll"], state["barred"] = depth, False, 0, 0
        state["stop_address"], state["deadline"] = stop_address(cutoff.stop), cutoff.deadline
        state["max_evaluations"] = cutoff.evaluations
        state["searches"] += 1
        for move in barred:
            state["barred"][move.from_square] |= chess.BB_SQUARES[move.to_square]
        if traced:
            state["width"], state["trace_plies"], state["trace_length"] = trace_width, PLIES, 0
        value = compile_search(traced)(state, 1, -INFINITY, INFINITY, traced or None)
        if state["aborted"] or self.evaluations > cutoff.evaluations:
            return None

        root = state["nodes"][1]
        pv = tuple(map(decode_move, root["line"][: root["line_length"]].tolist()))
        cp, mate = self._score(board.turn, len(pv))
        if is_after_first_move(board):
            pv = _legal_part(board, pv)
        return Result(pv, depth, value, cp, mate, read_trace(state) if traced else ())

    def _score(self, mover: chess.Color, plies: int) -> tuple[int | None, int | None]:
        ending = play_out_line(self.state)
        if ending == CHECKMATE:
            return None, (plies + 1) // 2 if plies % 2 else -(plies // 2)
        eighths = 0 if ending == STALEMATE else int(self.state["nodes"][1]["line_score"])
        return int(12.5 * (eighths if mover == chess.WHITE else -eighths)), None


def _legal_part(board: chess.Board, pv: tuple[chess.Move, ...]) -> tuple[chess.Move, ...]:
    """After White's first move Sargon assumes every castling right, whatever the FEN says."""
    board = board.copy(stack=False)
    for count, move in enumerate(pv):
        if not board.is_legal(move):
            return pv[:count]
        board.push(move)
    return pv
