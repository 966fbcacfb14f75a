"""Plays a written game with python-chess, and says exactly what is wrong with it."""

import re
from collections.abc import Callable

import chess
import chess.variant

from conceptree.core.hierarchy import Notice
from conceptree.games.game import PlayedGame, WrittenGame, quoted
from conceptree.games.notation import LANGUAGES, language_of, readings
from conceptree.games.positions import Position, position_of

_STANDARD = {"", "standard", "chess", "classical", "normal", "regular", "fromposition", "odds"}
_STANDARD |= {"standardchess", "oddschess", "none", "rapid", "blitz", "bullet", "correspondence"}
_CHESS960 = re.compile(r"960|fischer+andom|freestyle")
_BAD_KINGS = chess.STATUS_MISSING_KING | chess.STATUS_TOO_MANY_KINGS


def replay(game: WrittenGame, go_on: Callable[[Position], bool] | None = None) -> PlayedGame:
    """Play the game as far as it is legal, or until `go_on` is false. Adds warnings to `game`."""
    moves: list[str] = []
    played = PlayedGame(moves=moves)
    try:
        board, played.variant = starting_board(game.tags)
    except ValueError as error:
        reason = str(error).partition(":")[0]
        message = f"the FEN tag {quoted(game.tags['FEN'])} is no position ({reason})."
        played.error = Notice(code="invalid_fen", message=message)
        return played
    played.first_ply = board.ply()
    played.positions.append(position_of(board))
    language = "English" if game.plain else language_of(game.words)
    if language != "English":
        game.warn("translated", f"The piece letters were read as {language}.")

    corrections = []
    for index, word in enumerate(game.words):
        if go_on and (played.variant or not go_on(played.positions[-1])):
            break
        place = f"{board.fullmove_number}{'.' if board.turn else '...'}"
        number = game.numbers.get(index, board.fullmove_number)
        if number != board.fullmove_number and number and "FEN" not in game.tags:
            message = f"{quoted(word)} is numbered {number}, but is move {board.fullmove_number}."
            game.warn("move_number", f"{message} A move may be missing.")
        found = read_move(board, word, language)
        if isinstance(found, Notice):
            message = f"{about_move(board, word)} {found.message}"
            played.error = Notice(code=found.code, message=message)
            break
        move, written, recased = found
        false_capture = "x" in written and not board.is_capture(move)
        san = board.san_and_push(move)
        if recased or false_capture or (written[-1] in "+#" and san[-1] not in "+#"):
            corrections.append(f"Move {place} {quoted(word)} was read as {san}.")
        if not move:
            game.warn("null_move", f"Move {place} is a null move: the player passes.")
        moves.append(san)
        played.positions.append(position_of(board))
    if corrections:
        game.warn("move_corrected", " ".join(corrections))
    return played


def about_move(board: chess.Board, word: str) -> str:
    """How a message names the move that is written in this position."""
    dots, side = (".", "White") if board.turn else ("...", "Black")
    return f"move {board.fullmove_number}{dots} {quoted(word)} ({side})"


def main_line(game: WrittenGame, played: PlayedGame) -> list[str]:
    """The moves that were played, in English SAN."""
    if played.moves is not None:
        return played.moves
    return standard_san(game.words[: len(played.positions) - 1])


def standard_san(words: list[str]) -> list[str]:
    """Legal moves from the usual start, with every check marked and no origin to spare."""
    board = chess.Board()
    return [board.san_and_push(board.parse_san(word)) for word in words]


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


def read_move(
    board: chess.Board, word: str, language: str
) -> tuple[chess.Move, str, bool] | Notice:
    """The move that a word means, or what is wrong with its likeliest reading."""
    problem = None
    for san, recased in readings(word, language):
        try:
            move = board.parse_san(san)
        except chess.AmbiguousMoveError:
            choices = " or ".join(sorted(board.san(m) for m in _alike(board, san, legal=True)))
            return Notice(code="ambiguous_move", message=f"is ambiguous: write {choices}.")
        except ValueError:
            # "Gb5" is no pawn's move with a slip of case, but another language's bishop.
            if not (recased and re.match("[A-H][a-h][1-8]", word)):
                problem = problem or Notice(code="illegal_move", message=_why_illegal(board, san))
            continue
        if not move and board.is_check():
            return Notice(code="illegal_move", message="is illegal: a player in check cannot pass.")
        return move, san, recased
    return problem or Notice(code="unreadable_move", message=_why_unreadable(word, language))


def _why_unreadable(word: str, language: str) -> str:
    if word.startswith(("http:", "https:")):
        return "starts a link, and links are not opened. Give the game's PGN or its moves."
    if re.match("[A-Z]x?[a-h][1-8]", word) and word[0] not in LANGUAGES[language]:
        letters = ", ".join(LANGUAGES[language])
        return f"is not a move: the piece letters were read as {letters} ({language})."
    return "is not a move. Write moves like e4, Nf3, O-O or e2e4, and comments in {braces}."


def _alike(board: chess.Board, san: str, *, legal: bool) -> list[chess.Move]:
    """The moves of this kind of piece, from where the SAN allows, to its square."""
    parts = re.match(r"([KQRBN]?)([a-h]?[1-8]?)x?([a-h][1-8])", san)
    if parts is None:
        return []
    letter, origin, target = parts.groups()
    pieces = board.pieces_mask(chess.PIECE_SYMBOLS.index(letter.lower() or "p"), board.turn)
    generate = board.generate_legal_moves if legal else board.generate_pseudo_legal_moves
    moves = generate(pieces, chess.BB_SQUARES[chess.parse_square(target)])
    origin = origin or ("" if letter else target[0])
    return [move for move in moves if origin in chess.square_name(move.from_square)]


def _why_illegal(board: chess.Board, san: str) -> str:
    if not any(board.legal_moves):
        return "is illegal: the game is already over."
    if san.startswith("O-O"):
        return "is illegal: the king cannot castle there now."
    if any(move.promotion for move in _alike(board, san, legal=True)):
        return "is illegal: say what the pawn becomes, as in e8=Q."
    if _alike(board, san, legal=False) and not _alike(board, san, legal=True):
        return "is illegal: the king would be in check."
    kind = chess.PIECE_SYMBOLS.index(san[0].lower() if san[0].isupper() else "p")
    piece = "piece" if re.match(r"[a-h][1-8]x?[a-h]", san) else chess.piece_name(kind)
    return f"is illegal: no {piece} can make that move."
