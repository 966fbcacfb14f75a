"""What happens on the board in a group of moves, in a player's words. No move is judged."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import chess

from conceptree.games.positions import TURN, Position

_SIDES = ("White", "Black")
_NAMES = {"Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}
_FIANCHETTOS = {  # by a side's view of the bishop's move: the pawn's square, and the wing
    (chess.F1, chess.G2): (chess.G3, "kingside"),
    (chess.C1, chess.B2): (chess.B3, "queenside"),
}
_PLURALS = {"fianchettoes": "fianchetto", "pushes": "push"}
_HOMES = {"N": (chess.B1, chess.G1), "B": (chess.C1, chess.F1)}

# The most telling first.
(
    _MATE, _PROMOTION, _QUEENS, _PIECES, _CASTLING, _FIANCHETTO, _BREAK, _PAWNS, _CHECK, _ROOK,
    _PASSED_PAWN, _CENTRE, _DEVELOPMENT,
) = range(13)  # fmt: skip


class Event(NamedTuple):
    rank: int
    move: int  # its index in the group
    phrase: str

    @property
    def is_manoeuvre(self) -> bool:
        """Whether it is a plan that openings have in common."""
        return self.rank in (_CASTLING, _FIANCHETTO, _BREAK)


class Change(NamedTuple):
    """A move, as the positions before and after it show it. In castling it is the king's."""

    piece: str
    origin: int
    target: int
    taken: str  # empty if nothing is


def change_of(before: Position, after: Position) -> Change | None:
    """None for a null move."""
    squares = [square for square in range(64) if before[square] != after[square]]
    own = str.islower if before[TURN] else str.isupper
    left = [square for square in squares if own(chr(before[square]))]
    if not left:
        return None
    origin = max(left, key=lambda square: before[square] in b"Kk")
    came = (square for square in squares if own(chr(after[square])))
    target = max(came, key=lambda square: after[square] in b"Kk")
    taken = [chr(before[square]) for square in squares if square not in left]
    return Change(chr(before[origin]).upper(), origin, target, "".join(taken).strip(".").upper())


def recaptures(positions: Sequence[Position]) -> set[int]:
    """The indices of the moves that take back on the square of the capture before."""
    changes = [change_of(*pair) for pair in pairwise(positions)]
    return {
        index
        for index, (first, second) in enumerate(pairwise(changes), 1)
        if first and second and first.taken and second.taken and first.target == second.target
    }


def events_of(positions: Sequence[Position], moves: Sequence[str]) -> list[Event]:
    """The most telling first. `positions` has one before each move, and one after the last."""
    taken: tuple[Counter[str], Counter[str]] = (Counter(), Counter())
    events, last_capture = [], 0
    for index, (san, (before, after)) in enumerate(zip(moves, pairwise(positions), strict=True)):
        if change := change_of(before, after):
            taken[before[TURN]].update(change.taken)
            last_capture = index if change.taken else last_capture
            events += [Event(rank, index, text) for rank, text in _of_move(before, after, change)]
        if san[-1] in "+#":
            rank, what = (_MATE, "mate") if san[-1] == "#" else (_CHECK, "check")
            events.append(Event(rank, index, f"{_SIDES[before[TURN]]} gives {what}"))
    events += [Event(rank, last_capture, text) for rank, text in _of_captures(*taken)]
    unique: dict[str, Event] = {}
    for event in sorted(events, key=lambda event: event[:2]):
        unique.setdefault(event.phrase, event)
    return list(unique.values())


def caption_of(events: Sequence[Event]) -> str:
    phrases = [event.phrase for event in events]
    if len(phrases) == 2 and phrases[0][5:] == phrases[1][5:] and phrases[0].startswith(_SIDES):
        verb, _, rest = phrases[0][6:].partition(" ")
        return f"Both sides {_PLURALS.get(verb, verb[:-1])} {rest}"
    text = "; ".join(phrases)
    return text[0].upper() + text[1:]


def _of_move(before: Position, after: Position, change: Change) -> Iterator[tuple[int, str]]:
    """Squares are seen from the side that moves, whose men are the capitals."""
    black = before[TURN]
    side, flip = _SIDES[black], 56 * black
    seen = "".join(chr(after[square ^ flip]) for square in range(64))
    board = seen.swapcase() if black else seen
    piece, origin, target = change.piece, change.origin ^ flip, change.target ^ flip
    file, rank = target % 8, target // 8
    if piece == "K" and abs(target - origin) == 2:
        yield _CASTLING, f"{side} castles {'short' if target > origin else 'long'}"
    elif piece == "P" and rank == 7:
        yield _PROMOTION, f"{side} promotes a pawn"
    elif change.taken:
        return
    elif piece == "P":
        beside = [other for other in (file - 1, file + 1) if 0 <= other < 8]
        ahead = "".join(board[8 * rank + 8 + other :: 8] for other in (file, *beside))
        if rank >= 3 and any(board[8 * rank + 8 + other] == "p" for other in beside):
            yield _BREAK, f"the {'...' * black}{chess.square_name(change.target)} break"
        elif "p" not in ahead:
            yield _PASSED_PAWN, f"{side} pushes a passed pawn"
        elif target in (chess.D4, chess.E4):
            yield _CENTRE, f"{side} puts a pawn in the centre"
    elif piece == "R":
        if rank == 6 and origin // 8 != 6:
            yield _ROOK, f"{side} brings a rook to the seventh rank"
        elif file != origin % 8 and "P" not in board[file::8].upper():
            yield _ROOK, f"{side} puts a rook on an open file"
    elif origin in _HOMES.get(piece, ()) and rank:
        pawn, wing = _FIANCHETTOS.get((origin, target), (0, ""))
        if wing and board[pawn] == "P":
            yield _FIANCHETTO, f"{side} fianchettoes on the {wing}"
        else:
            yield _DEVELOPMENT, f"{side} develops a {_NAMES[piece]}"


def _of_captures(white: Counter[str], black: Counter[str]) -> Iterator[tuple[int, str]]:
    """From what each side took."""
    rest = white - black, black - white
    for piece in _NAMES:
        if (white & black)[piece]:
            yield _rank_of(piece), f"{_NAMES[piece]}s traded"
    if sorted(map(sorted, (rest[0].elements(), rest[1].elements()))) == [["B"], ["N"]]:
        yield _PIECES, f"{_SIDES['B' in rest[0]]} trades a bishop for a knight"
    elif rest[0] and rest[1]:
        best = next(piece for piece in _NAMES if piece in rest[0] + rest[1])
        black_gives = best in rest[0]
        given, got = _listed(rest[not black_gives]), _listed(rest[black_gives])
        yield _rank_of(best), f"{_SIDES[black_gives]} gives {given} for {got}"
    else:
        for side, men in zip(_SIDES, rest, strict=True):
            if men:
                yield min(map(_rank_of, men)), f"{side} takes {_listed(men)}"


def _rank_of(piece: str) -> int:
    return {"Q": _QUEENS, "P": _PAWNS}.get(piece, _PIECES)


def _listed(men: Counter[str]) -> str:
    return " and ".join(
        f"a {name}" if men[piece] == 1 else f"{men[piece]} {name}s"
        for piece, name in _NAMES.items()
        if men[piece]
    )
