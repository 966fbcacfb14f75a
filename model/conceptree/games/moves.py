"""What one written move means in a position, or exactly what is wrong with it."""

import re
from functools import lru_cache
from typing import NamedTuple

import chess

from conceptree.core.hierarchy import Notice
from conceptree.games import quick
from conceptree.games.notation import LANGUAGES, readings
from conceptree.games.positions import CASTLING, EN_PASSANT, ROOK_HOMES, TURN, Position, position_of

# Standard chess needs no more than a position. A board is never changed, so lines can share it.
State = Position | chess.Board

_LONGEST_WORD = 100  # no move is longer, and the caches stay small
_QUIET = re.compile(r"([NBRQK]?)([a-h]?)([1-8]?)(x?)([a-h][1-8])")
_AS_BITS = {
    letters: bytes(b"01"[code in letters] for code in range(256))
    for letters in (b"Pp", b"Nn", b"Bb", b"Rr", b"Qq", b"Kk", b"PNBRQK", b"pnbrqk")
}


class Reading(NamedTuple):
    san: str  # in English, with every check marked and no origin to spare
    after: State
    corrected: bool  # its case was wrong, or it claims a capture or a check that is none


def state_of(board: chess.Board) -> State:
    standard = type(board) is chess.Board and not board.chess960 and board.is_valid()
    return position_of(board) if standard else board


def position_in(state: State) -> Position:
    return state if isinstance(state, Position) else position_of(state)


def read_move(state: State, word: str, language: str) -> Reading | Notice:
    """The move that a word means, or what is wrong with its likeliest reading."""
    if isinstance(state, Position):
        return _in_position(state, word[:_LONGEST_WORD], language)
    return _on_board(state.copy(stack=False), word[:_LONGEST_WORD], language)


@lru_cache(maxsize=2**14)
def _in_position(position: Position, word: str, language: str) -> Reading | Notice:
    likeliest = readings(word, language)
    if not likeliest:
        return _unreadable(word, language)
    if found := _quickly(position, *likeliest[0]):
        return found
    read = _on_board(_board_of(position), word, language)
    return read if isinstance(read, Notice) else read._replace(after=position_in(read.after))


def _quickly(position: Position, written: str, recased: bool) -> Reading | None:
    """A move that gives no check, and that only one man of its kind can make."""
    if (parts := _parts(written)) is None:
        return None
    letter, file, rank, captures, target, origins = parts
    if file and rank and not letter:  # "g1f3" does not say what moves
        letter = chr(position[origins[0]]).upper().strip("P")
    if letter:
        san = f"{letter}{'x' if position[chess.parse_square(target)] != ord('.') else ''}{target}"
    else:
        san = f"{file}x{target}" if file not in ("", target[0]) else target
    if (captures and "x" not in san) or not (played := quick.play([san], None, [position])):
        return None
    after = played[-1]
    moved = not origins or any(position[at] != after[at] == ord(".") for at in origins)
    return Reading(san, after, recased) if moved and not quick.in_check(after) else None


@lru_cache(maxsize=2**13)
def _parts(san: str) -> tuple[str, str, str, str, str, list[int]] | None:
    """Its piece, origin, capture and target, and the squares that the origin may stand for."""
    if (parts := _QUIET.fullmatch(san)) is None:
        return None
    letter, file, rank, captures, target = parts.groups()
    if rank and not (letter or file):
        return None
    names = enumerate(chess.SQUARE_NAMES if file or rank else ())
    return letter, file, rank, captures, target, [at for at, name in names if file + rank in name]


def _board_of(position: Position) -> chess.Board:
    board, squares = chess.Board(None), position[63::-1]
    masks = [int(squares.translate(table), 2) for table in _AS_BITS.values()]
    board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = masks[:6]
    white, black = masks[6:]
    board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK] = white, black
    board.occupied, board.turn = white | black, not position[TURN]
    homes = (home for bit, home in enumerate(ROOK_HOMES) if position[CASTLING] >> bit & 1)
    board.castling_rights = sum(1 << home for home in homes)
    if position[EN_PASSANT]:
        board.ep_square = chess.square(position[EN_PASSANT] - 1, 5 if board.turn else 2)
    return board


def _on_board(board: chess.Board, word: str, language: str) -> Reading | Notice:
    """The move is made on this board."""
    problem = None
    for san, recased in readings(word, language):
        try:
            move = board.parse_san(_with_file(board, san) if san[0] == "P" else san)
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
        false_capture = "x" in san and not board.is_capture(move)
        standard = board.san_and_push(move)
        false_check = san[-1] in "+#" and standard[-1] not in "+#"
        return Reading(standard, board, recased or false_capture or false_check)
    return problem or _unreadable(word, language)


def _with_file(board: chess.Board, san: str) -> str:
    """The SAN of a capture such as "Pxd5"."""
    files = {chess.square_file(move.from_square) for move in _alike(board, san, legal=True)}
    if len(files) > 1:
        raise chess.AmbiguousMoveError
    if not files:
        raise chess.IllegalMoveError
    return chess.FILE_NAMES[files.pop()] + san[1:]


def _unreadable(word: str, language: str) -> Notice:
    return Notice(code="unreadable_move", message=_why_unreadable(word, language))


def _why_unreadable(word: str, language: str) -> str:
    if word.startswith(("http:", "https:")):
        return "starts a link, and links are not opened among moves. Give it by itself."
    if re.match("[A-Z]x?[a-h][1-8]", word) and word[0] not in LANGUAGES[language]:
        letters = ", ".join(LANGUAGES[language])
        return f"is not a move: the piece letters were read as {letters} ({language})."
    return "is not a move. Write moves like e4, Nf3, O-O or e2e4, and comments in {braces}."


def _alike(board: chess.Board, san: str, *, legal: bool) -> list[chess.Move]:
    """The moves of this kind of piece, from where the SAN allows, to its square."""
    parts = re.match(r"([KQRBNP]?)([a-h]?[1-8]?)x?([a-h][1-8])", san)
    if parts is None:
        return []
    letter, origin, target = parts.groups()
    pieces = board.pieces_mask(chess.PIECE_SYMBOLS.index(letter.lower() or "p"), board.turn)
    generate = board.generate_legal_moves if legal else board.generate_pseudo_legal_moves
    moves = generate(pieces, chess.BB_SQUARES[chess.parse_square(target)])
    if letter == "P":
        return list(filter(board.is_capture, moves))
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
