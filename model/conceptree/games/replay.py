"""Plays a game however it is written, and says exactly what is wrong with it."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

import chess
import chess.variant

from conceptree.core.hierarchy import Notice
from conceptree.games.game import PlayedGame, WrittenGame, quoted
from conceptree.games.moves import Reading, State, position_in, read_move, state_of
from conceptree.games.notation import languages_of
from conceptree.games.positions import START, Position

_STANDARD = {"", "standard", "chess", "classical", "normal", "regular", "fromposition", "odds"}
_STANDARD |= {"standardchess", "oddschess", "none", "rapid", "blitz", "bullet", "correspondence"}
_CHESS960 = re.compile(r"960|fischer+andom|freestyle")
_BARE_PAWN_MOVE = re.compile(r"[a-h](?:x?[a-h])?[1-8]\W*")
_BAD_KINGS = chess.STATUS_MISSING_KING | chess.STATUS_TOO_MANY_KINGS


class Start(NamedTuple):
    """How a game begins."""

    state: State
    variant: str | None
    ply: int


def replay(game: WrittenGame, go_on: Callable[[Position], bool] | None = None) -> PlayedGame:
    """Play the game as far as it is legal, or until `go_on` is false. Adds warnings to `game`."""
    try:
        start = start_of(game.tags)
    except ValueError as error:
        reason = str(error).partition(":")[0]
        message = f"the FEN tag {quoted(game.tags['FEN'])} is no position ({reason})."
        return PlayedGame(moves=[], error=Notice(code="invalid_fen", message=message))
    moves: list[str] = []
    state, language = start.state, language_of(game, start.state)
    played = PlayedGame([position_in(state)], moves, start.variant, start.ply)
    if language != "English":
        game.warn("translated", f"The piece letters were read as {language}.")

    corrections = []
    for index, word in enumerate(game.words):
        if go_on and (played.variant or not go_on(played.positions[-1])):
            break
        ply = start.ply + index
        number = game.numbers.get(index)
        if number and number != ply // 2 + 1 and "FEN" not in game.tags:
            message = f"{quoted(word)} is numbered {number}, but is move {ply // 2 + 1}."
            game.warn("move_number", f"{message} A move may be missing.")
        found = read_move(state, word, language)
        if isinstance(found, Notice):
            message = f"{about_move(ply, word)} {found.message}"
            played.error = Notice(code=found.code, message=message)
            break
        san, state, corrected = found
        if corrected:
            corrections.append(f"Move {_place(ply)} {quoted(word)} was read as {san}.")
        if san == "--":
            game.warn("null_move", f"Move {_place(ply)} is a null move: the player passes.")
        moves.append(san)
        played.positions.append(position_in(state))
    if corrections:
        game.warn("move_corrected", " ".join(corrections))
    return played


def language_of(game: WrittenGame, start: State | None) -> str:
    """Of its piece letters. "P" is a pawn where Dutch fails, and that reading does not."""
    first, *others = ["English"] if game.plain else languages_of(game.words)
    if not others or start is None:
        return first

    def legal_plies(language: str) -> int:
        state = start
        for plies, word in enumerate(game.words):
            if isinstance(found := read_move(state, word, language), Notice):
                return plies
            state = found.after
        return len(game.words)

    as_dutch = legal_plies(first)
    if as_dutch == len(game.words) or (as_pawns := legal_plies(others[0])) <= as_dutch:
        return first
    # A Dutch game with a slip may go on for a move or two, but it has bare pawn moves too.
    all_lettered = not any(_BARE_PAWN_MOVE.fullmatch(word) for word in game.words)
    return others[0] if all_lettered or as_pawns == len(game.words) else first


def about_move(ply: int, word: str) -> str:
    """How a message names the move that is written after so many plies."""
    return f"move {_place(ply)} {quoted(word)} ({'Black' if ply % 2 else 'White'})"


def _place(ply: int) -> str:
    return f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"


def main_line(game: WrittenGame, played: PlayedGame) -> list[str]:
    """The moves that were played, in English SAN."""
    if played.moves is not None:
        return played.moves
    return standard_san(game.words[: len(played.positions) - 1])


def standard_san(words: list[str]) -> list[str]:
    """Legal moves from the usual start, with every check marked and no origin to spare."""
    state: State = START
    moves = []
    for word in words:
        found = read_move(state, word, "English")
        assert isinstance(found, Reading)
        moves.append(found.san)
        state = found.after
    return moves


def start_of(tags: Mapping[str, str]) -> Start:
    """Raises ValueError for a FEN that is no position."""
    return _start(tags.get("Variant"), tags.get("FEN", ""))


@lru_cache(maxsize=64)
def _start(variant: str | None, fen: str) -> Start:
    board, variant = starting_board({"FEN": fen} | ({"Variant": variant} if variant else {}))
    return Start(state_of(board), variant, board.ply())


def starting_board(tags: dict[str, str]) -> tuple[chess.Board, str | None]:
    """The board before the first move, and the variant unless the rules are the standard ones."""
    variant = tags.get("Variant")
    plain = re.sub(r"[\W_]", "", variant or "").lower()
    board = chess.Board(chess960=bool(_CHESS960.search(plain)))
    if plain in _STANDARD:
        variant = None
    else:  # an unknown variant is played by the standard rules for as long as they fit
        for rules in chess.variant.VARIANTS:
            if plain in (re.sub(r"\W", "", alias).lower() for alias in rules.aliases):
                board = rules()
    if fen := tags.get("FEN", "").strip():
        board.set_fen(fen)
        if variant is None and board.status() & _BAD_KINGS:
            raise ValueError("each side needs one king")
        if variant is None and board.status() & chess.STATUS_OPPOSITE_CHECK:
            raise ValueError("the side that has just moved is in check")
        if board.has_chess960_castling_rights():
            board.chess960 = True
    return board, variant
