"""Books of games. python-chess's reader skips what it does not know and counts no lines."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import chess

from arena.errors import InputError
from arena.game.files import open_text
from arena.game.openings.shelf import Shelf
from arena.game.positions import COMMENT_MARKS, parse_fen, require_live, shortened
from arena.game.records import Opening

_MAX_GAME = 16 << 20  # characters
_RESULTS = ("*", "1-0", "0-1", "1/2-1/2", "½-½", "1/2")
_CHESS960 = re.compile(r"960|fischer|frc")
_STANDARD = ("", "?", "standard", "chess", "normal", "classical", "from position")
_COMMENT = re.compile(r"\{[^}]*\}|;.*|(\{.*)")
_FIRST_MOVE = re.compile(r"1\.(?!\s*\.)")
_TOKEN = re.compile(
    r"""
      (?P<skip> \{[^}]*\} | ;.* | ^[ \t]*(?:[%\#]|//).* | \$\d+ | \d*\.+(?!\.) | … | e\.p\.
              | [!?\ufeff\x1a]+ | (?:[+=-]/?[+=-](?<!--)|[=±∓⩲⩱∞N]|\d+(?<!0000))(?![^\s)]) )
    | \[\s*(?P<tag>\w+)\s*"(?P<value>.*?)"\s*\]
    | (?P<word> [^\s(){;!?$*]+?(?=e\.p\.) | [^\s(){;!?$*]+ | \S )
    """,
    re.VERBOSE | re.MULTILINE,
)


class PgnBook:
    def __init__(self, path: Path, chess960: bool, plies: int | None) -> None:
        self._path = path
        self._chess960 = chess960
        self._plies = plies
        self._shelf = Shelf()
        with open_text(path) as file:
            for first_line, text in _split_games(path, file):
                self._shelf.add(text, first_line, 1)

    def __len__(self) -> int:
        return len(self._shelf)

    def __getitem__(self, index: int) -> Opening:
        text, first_line, _ = self._shelf.find(index)
        reader = _GameReader(self._chess960, self._plies)
        try:
            return reader.read(text)
        except InputError as error:
            line = first_line + text.count("\n", 0, reader.offset)
            raise InputError(f"{self._path}, line {line}: {error}") from None


def _split_games(path: Path, lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each game's first line number and text. Tags and results may be left out."""
    game: list[str] = []
    tags: set[str] = set()
    first_line, size, variations, open_comment = 1, 0, 0, 0
    has_moves = ended = False
    for number, line in enumerate(lines, 1):
        text = "{" + line if open_comment else line.strip().strip("\ufeff\x1a")
        tag, starts_game = "", False
        if text.startswith("["):
            tag, text = text.partition('"')[0], text.rpartition("]")[2].strip()
            starts_game = has_moves or tag in tags
        if text.startswith(COMMENT_MARKS):
            text = ""
        elif "{" in text or ";" in text:
            still_open = any(_COMMENT.findall(text))
            open_comment = (number if "}" in text else open_comment or number) if still_open else 0
            text = _COMMENT.sub(" ", text).strip()
        if text and has_moves and not variations:
            starts_game = starts_game or ended or bool(_FIRST_MOVE.match(text))
        if starts_game:
            yield first_line, "".join(game)
            game, tags, first_line, size, variations, has_moves = [], set(), number, 0, 0, False
        if tag:
            tags.add(tag)
        if text:
            variations += text.count("(") - text.count(")")
            has_moves, ended = True, text.endswith(_RESULTS)
        game.append(line)
        if (size := size + len(line)) > _MAX_GAME:
            raise InputError(f"{path}, line {first_line}: the game is over {_MAX_GAME >> 20} MB.")
    if open_comment:
        raise InputError(f"{path}, line {open_comment}: a comment's '{{' is never closed.")
    if has_moves or tags:
        yield first_line, "".join(game)


class _GameReader:
    """Reads one game's main line. After an error, `offset` is where in the text it lies."""

    def __init__(self, chess960: bool, plies: int | None) -> None:
        self.offset = 0
        self._chess960 = chess960
        self._plies = plies

    def read(self, text: str) -> Opening:
        tokens = [token for token in _TOKEN.finditer(text) if not token["skip"]]
        tags = {token["tag"].lower(): token for token in tokens if token["tag"]}
        board = self._start(tags)
        fen = board.fen()
        for word in self._main_line(token for token in tokens if token["word"]):
            if len(board.move_stack) == self._plies:
                break
            board.push(_parse_move(board, word))
            if board.halfmove_clock >= 8:  # a later move would hide a draw by rule
                require_live(board)
        moves = tuple(move.uci() for move in require_live(board).move_stack)
        eco, name, variation = (
            tags[tag]["value"].strip("? ") if tag in tags else ""
            for tag in ("eco", "opening", "variation")
        )
        name = re.sub(r'\\(["\\])', r"\1", f"{name}: {variation}" if name and variation else name)
        return Opening(fen, moves, name, eco, board.chess960)

    def _start(self, tags: dict[str, re.Match[str]]) -> chess.Board:
        chess960 = self._chess960
        if variant := tags.get("variant"):
            self.offset = variant.start()
            if _CHESS960.search(variant["value"].lower()):
                chess960 = True
            elif variant["value"].strip().lower() not in _STANDARD:
                raise InputError(f"The variant '{shortened(variant['value'])}' is not supported.")
        if fen := tags.get("fen"):
            self.offset = fen.start()
            return require_live(parse_fen(fen["value"], chess960=chess960))
        if (setup := tags.get("setup")) and setup["value"] == "1":
            self.offset = setup.start()
            raise InputError("The game has a SetUp tag but no FEN tag.")
        return chess.Board(chess960=chess960)

    def _main_line(self, tokens: Iterable[re.Match[str]]) -> Iterator[str]:
        variations: list[int] = []
        ended = False
        for token in tokens:
            word = token["word"]
            if word == "(":
                variations.append(token.start())
            elif variations:
                if word == ")":
                    variations.pop()
            elif word in _RESULTS:
                ended = True
            else:
                self.offset = token.start()
                if ended:
                    raise InputError(f"'{shortened(word)}' follows the result. Start a new line.")
                yield word
        if variations:
            self.offset = variations[-1]
            raise InputError("A variation's '(' is never closed.")


def _parse_move(board: chess.Board, word: str) -> chess.Move:
    try:
        if move := board.parse_san(word.upper() if word.startswith("o-o") else word):
            return move
        fault = "is a null move, which no engine can be given"
    except chess.IllegalMoveError:
        fault = "is an illegal move"
    except chess.AmbiguousMoveError:
        fault = "is ambiguous: more than one piece can make it"
    except ValueError:
        raise InputError(f"'{shortened(word)}' is not a move, a tag or a comment.") from None
    raise InputError(f"{board.fullmove_number}{'.' if board.turn else '...'} {word} {fault}.")
