"""What happens on the board in each move of a game, in a player's words. No move is judged."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import chess

from conceptree.core.hierarchy import Opening
from conceptree.games.changes import Change, change_of, recaptures
from conceptree.games.config import parts_of
from conceptree.games.material import Material
from conceptree.games.phrases import MEN, SIDES, Event, Rank
from conceptree.games.positions import EN_PASSANT, TURN, Position
from conceptree.games.stages import is_endgame

_FIANCHETTOS = {  # by a side's view of the bishop's move: the pawn's square, and the wing
    (chess.F1, chess.G2): (chess.G3, "kingside"),
    (chess.C1, chess.B2): (chess.B3, "queenside"),
}
_HOMES = {"N": (chess.B1, chess.G1), "B": (chess.C1, chess.F1)}
_FEW_PAWNS = 6  # with no more than these, most files are open


def events_of(
    positions: Sequence[Position], moves: Sequence[str], trail: Sequence[Opening] = ()
) -> tuple[list[Event], set[int]]:
    """The events, and the moves before which no group may end.

    `positions` has one before each move, and one after the last.
    """
    material = Material(positions, moves)
    events = [*_with_gambits(material, positions, trail), *_of_names(positions, moves, trail)]
    moved: set[int] = set()  # the squares that a man has come to
    for index, (san, (before, after)) in enumerate(zip(moves, pairwise(positions), strict=True)):
        if change := change_of(before, after):
            happens = of_move(before, after, change, is_first=change.origin not in moved)
            events += [Event(rank, index, phrase) for rank, phrase in happens]
            moved.add(change.target)
        if san[-1] in "+#":
            rank, what = (Rank.MATE, "mate") if san[-1] == "#" else (Rank.CHECK, "check")
            events.append(Event(rank, index, f"{SIDES[before[TURN]]} gives {what}"))
    return events, recaptures(positions) | material.uncut


def _of_names(
    positions: Sequence[Position], moves: Sequence[str], trail: Sequence[Opening]
) -> Iterator[Event]:
    """Each move that brings a family, a gambit, or a part of the name that the game ends with.

    The variations that it only passes through have names such as "Main Line".
    """
    last = tuple(parts_of(trail[-1].name)) if trail else ()
    had: set[tuple[str, ...]] = set()
    for opening in trail:
        parts, move = parts_of(opening.name), opening.ply - 1
        steps = [tuple(parts[: count + 1]) for count in range(len(parts))]
        new = [
            step[-1]
            for step in steps
            if step not in had
            and (steps[0] not in had or step == last[: len(step)] or "ambit" in step[-1])
        ]
        if move >= 0 and new:
            name = ", ".join(new)
            if steps[0] not in had or " " not in name:  # "Open" says nothing by itself
                name = opening.name
            yield Event(Rank.NAME, move, name, f" ({'...' * positions[move][TURN]}{moves[move]})")
        had.update(steps)


def _with_gambits(
    material: Material, positions: Sequence[Position], trail: Sequence[Opening]
) -> Iterator[Event]:
    """A pawn that is taken on the square where a gambit has just put it is not won."""
    names = {opening.ply: parts_of(opening.name)[-1].lower() for opening in trail}
    for event in material.events:
        side, move = positions[event.move][TURN], event.move
        named = names.get(move, "").endswith("gambit") or "accepted" in names.get(move + 1, "")
        if named and event.phrase.endswith(("wins a pawn", "takes a pawn")):
            is_ahead = material.lead(side, move + 2) > max(material.lead(side, move), 0)
            if is_ahead and material.follows_onto_square(move):
                event = Event(Rank.WON_PAWN, move, f"{SIDES[side]} takes the gambit pawn")
        yield event


def of_move(
    before: Position, after: Position, change: Change, is_first: bool = True
) -> Iterator[tuple[Rank, str]]:
    """What a move does by itself. `is_first` says whether its man has not moved before."""
    # Squares are seen from the side that moves, whose men are the capitals.
    black = before[TURN]
    side, flip = SIDES[black], 56 * black
    seen = "".join(chr(after[square ^ flip]) for square in range(64))
    board = seen.swapcase() if black else seen
    piece, origin, target = change.piece, change.origin ^ flip, change.target ^ flip
    file, rank, late = target % 8, target // 8, is_endgame(before)
    if piece == "K" and abs(target - origin) == 2:
        yield Rank.CASTLING, f"{side} castles {'short' if target > origin else 'long'}"
    elif piece == "P" and rank == 7:
        yield Rank.PROMOTION, f"{side} promotes a pawn"
    elif change.taken:
        return
    elif piece == "P":
        beside = [other for other in (file - 1, file + 1) if 0 <= other < 8]
        ahead = "".join(board[8 * rank + 8 + other :: 8] for other in (file, *beside))
        if rank >= 3 and any(board[8 * rank + 8 + other] == "p" for other in beside):
            yield Rank.BREAK, f"the {'...' * black}{chess.square_name(change.target)} break"
        elif "p" not in ahead and not after[EN_PASSANT]:
            yield Rank.PASSED_PAWN, f"{side} pushes a passed pawn"
        elif target in (chess.D4, chess.E4) and not late:
            yield Rank.CENTRE, f"{side} puts a pawn in the centre"
    elif piece == "R":
        opens = file != origin % 8 and "P" not in board[file::8].upper()
        if rank == 6 and origin // 8 != 6 and ("p" in board[48:56] or "k" in board[56:]):
            yield Rank.ROOK, f"{side} brings a rook to the seventh rank"
        elif opens and board.upper().count("P") > _FEW_PAWNS:
            yield Rank.ROOK, f"{side} puts a rook on an open file"
    elif origin in _HOMES.get(piece, ()) and is_first and not late:
        pawn, wing = _FIANCHETTOS.get((origin, target), (0, ""))
        if wing and board[pawn] == "P":
            yield Rank.FIANCHETTO, f"{side} fianchettoes on the {wing}"
        else:
            yield Rank.DEVELOPMENT, f"{side} develops a {MEN[piece]}"
