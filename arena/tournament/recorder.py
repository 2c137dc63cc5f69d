"""Puts each finished game in results.db, and then in the run's other files."""

from collections.abc import Mapping
from pathlib import Path

import chess

from arena.game.pgn import game_pgn
from arena.game.records import GameRecord
from arena.store.database import Results
from arena.store.games import Outcome, add_game, load_games, run_tags
from arena.store.runs import Entrant, StoredRun
from arena.tournament import pgn_file
from arena.tournament.config import RunConfig


class Recorder:
    def __init__(
        self, db: Results, run: StoredRun, config: RunConfig, entrants: Mapping[str, Entrant]
    ) -> None:
        self._db, self._run, self._entrants = db, run, entrants
        self._tags = config.tags
        self._pgn = Path(config.pgn) if config.pgn else None
        self._epd = Path(config.epd) if config.epd else None

    def catch_up(self, stored: set[int]) -> None:
        """Make the PGN file agree with the database, which holds the games numbered `stored`."""
        if self._pgn and (missing := pgn_file.reconcile(self._pgn, self._run.token, stored)):
            for game in load_games(self._db, self._run.id):
                if game.record.number in missing:
                    pgn_file.append(self._pgn, game_pgn(game.record, game.tags))

    def store(self, record: GameRecord) -> Outcome:
        """Raises BusyError soon, since the run hears no Ctrl-C while this waits."""
        white, black = self._entrants[record.white], self._entrants[record.black]
        with self._db.transaction(patience=0.2):
            return add_game(self._db, self._run.id, record, white, black)

    def export(self, record: GameRecord) -> None:
        if self._pgn:
            entrants = (self._entrants[name] for name in (record.white, record.black))
            sides = [(entrant.engine_name, entrant.engine_author) for entrant in entrants]
            tags = run_tags(self._run.kind, self._run.token, record.number, *sides)
            pgn_file.append(self._pgn, game_pgn(record, tags | self._tags))
        if self._epd:
            board = chess.Board(record.opening.fen, chess960=record.opening.chess960)
            for move in record.moves:
                board.push(chess.Move.from_uci(move))
            line = board.epd({"hmvc": board.halfmove_clock, "fmvn": board.fullmove_number})
            pgn_file.append(self._epd, f"{line}\n")
