"""Copies of one game as one: the most moves, and the notes of them all.

Every view of a stored game gets it from here.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from conceptree.core.hierarchy import Note, SideLine
from conceptree.games.game import PlayedGame, WrittenGame
from conceptree.games.notes import Annotations, annotations_of
from conceptree.games.reading import game_again, play
from conceptree.games.replay import main_line

_RULES = ("FEN", "SetUp", "Variant")  # tags that decide what a copy's own moves mean
# Marks that contradict each other: those for a move, and those for a position.
_RIVALS = {nag: group[0] for group in (range(1, 7), range(10, 22)) for nag in group}
_DRAWN = ("cal", "csl")
_COMPARED_WORDS = 200


class Merged(NamedTuple):
    game: WrittenGame  # the copy with the most moves
    played: PlayedGame
    moves: list[str]
    tags: dict[str, str]
    annotations: Annotations
    faulty: WrittenGame | None  # a copy whose bad move is still to be mended


class _Copy(NamedTuple):
    game: WrittenGame
    played: PlayedGame
    moves: list[str]

    @property
    def is_whole(self) -> bool:
        return not (self.played.error or self.game.error)


@dataclass(eq=False)
class _Node:
    """A move in the tree of all the copies' lines."""

    children: dict[str, "_Node"] = field(default_factory=dict)
    before: Note | None = None  # where a line starts with it
    after: Note | None = None

    def child(self, move: str) -> "_Node":
        return self.children.setdefault(move, _Node())


def merged(texts: Sequence[str]) -> Merged:
    """`texts` has each copy's, the oldest first."""
    games = [(game, play(game)) for game in map(game_again, dict.fromkeys(reversed(texts)))]
    copies = [_Copy(game, played, main_line(game, played)) for game, played in games]
    best = max(copies, key=lambda copy: (len(copy.moves), copy.is_whole))
    tags = joined_tags(best.game.tags, [copy.game.tags for copy in copies])
    copies = [c for c in copies if c.played.positions[:1] == best.played.positions[:1]]
    if len(copies) == 1:  # as it was written, even if it has a side line twice
        annotations = annotations_of(best.game, best.moves)
        with_typo = best.game if annotations.typos else None
    else:
        annotations, with_typo = _joined(copies, best)
    return Merged(*best, tags, annotations, with_typo if best.is_whole else best.game)


def joined_tags(own: Mapping[str, str], others: Sequence[Mapping[str, str]]) -> dict[str, str]:
    """What one copy does not know is taken from the first of the others that does."""
    tags = dict(own)
    for name, value in (pair for other in others for pair in other.items()):
        if name not in _RULES and not tags.get(name, "").strip("?.") and value.strip("?."):
            tags[name] = value
    return tags


def _joined(copies: Sequence[_Copy], best: _Copy) -> tuple[Annotations, WrittenGame | None]:
    """The notes of copies, the newest first, and the first of them with a typo in a side line."""
    root = _Node()
    main = _grown(root, best.moves)
    typos: list[str] = []
    with_typo = None
    written_on: dict[str, set[_Node]] = defaultdict(set)  # by annotator, in the newer copies
    for copy in copies:
        game, moves = copy.game, copy.moves
        replaced = not copy.is_whole and copy is not best
        if replaced:  # the slip may lie before the move that could not be played
            pairs = zip(moves, best.moves, strict=False)
            moves = [move for move, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
        # Comments after a bad move are nowhere else, unless the mended copy has some too.
        gone = replaced and (_has_comments(best, len(moves)) or not _has_comments(copy, len(moves)))
        its = annotations_of(game, moves, mended=gone)
        places = _written_on(root, moves, its)
        newer = written_on[game.tags.get("Annotator", "")]
        # A newer copy is an edit of this one if it has notes in most of the same places.
        edited = bool(places) and 2 * len(places & newer) >= len(places)
        newer |= places
        if edited and its.typos and (copy.is_whole or replaced):
            its = annotations_of(game, moves, mended=True)
        _add(root, moves, its, edited)
        typos += [typo for typo in its.typos if typo not in typos]
        with_typo = with_typo or (game if its.typos else None)
    return Annotations(_notes(main), _side_lines(main, best.moves), typos), with_typo


def _has_comments(copy: _Copy, ply: int) -> bool:
    """Whether it has any from this ply on. Those in text that was not read keep their braces."""
    comments = (n.comment for n in annotations_of(copy.game, copy.moves).notes if n.ply >= ply)
    return any("{" in each or (each and "Not read:" not in each) for each in comments)


def _grown(start: _Node, moves: Sequence[str]) -> list[_Node]:
    nodes = [start]
    for move in moves:
        nodes.append(nodes[-1].child(move))
    return nodes


def _lines(
    root: _Node, moves: Sequence[str], its: Annotations
) -> Iterator[tuple[int, list[_Node], list[Note]]]:
    """The main line and each side line: its start, its nodes from there on, and its notes."""
    grown: dict[int | None, tuple[int, list[_Node]]] = {None: (0, _grown(root, moves))}
    yield *grown[None], its.notes
    for number, line in enumerate(its.side_lines):
        first, nodes = grown[line.parent]
        grown[number] = line.start, _grown(nodes[line.start - first], line.moves)
        yield *grown[number], line.notes


def _written_on(root: _Node, moves: Sequence[str], its: Annotations) -> set[_Node]:
    """The main line's moves that have a comment or a side line."""
    main = _grown(root, moves)
    plies = [line.start + 1 for line in its.side_lines if line.parent is None]
    return {main[ply] for ply in [*plies, *(note.ply for note in its.notes if note.comment)]}


def _add(root: _Node, moves: Sequence[str], its: Annotations, edited: bool) -> None:
    for number, (start, nodes, notes) in enumerate(_lines(root, moves, its)):
        for note in notes:
            if number and note.ply == start:
                nodes[1].before = _both(nodes[1].before, note, edited)
            else:
                node = nodes[note.ply - start]
                node.after = _both(node.after, note, edited)


def _both(new: Note | None, old: Note, edited: bool) -> Note:
    """The newer note wins where it is a rewriting of the older. Two people's are both kept."""
    if new is None:
        return old
    taken = {_RIVALS.get(nag, nag) for nag in new.nags}
    nags = new.nags + [nag for nag in old.nags if _RIVALS.get(nag, nag) not in taken]
    commands = old.commands | new.commands
    for name in () if edited else _DRAWN:
        if name in old.commands:
            shapes = f"{old.commands[name]},{commands[name]}".split(",")
            commands[name] = ",".join(dict.fromkeys(shapes))
    rewritten = new.comment and (edited or _alike(old.comment, new.comment))
    comment = new.comment if rewritten else f"{old.comment} {new.comment}".strip()
    return Note(ply=new.ply, nags=nags, comment=comment, commands=commands)


def _alike(old: str, new: str) -> bool:
    was, now = (comment.casefold().split()[:_COMPARED_WORDS] for comment in (old, new))
    return old in new or SequenceMatcher(None, was, now, autojunk=False).ratio() > 0.6


def _notes(nodes: Sequence[_Node]) -> list[Note]:
    """Of a line whose first node stands for the position that it starts from."""
    notes = [node.after for node in nodes]
    for index, node in enumerate(nodes[2:], 1):
        if node.before:  # it started a side line in one copy, and goes on a line in another
            notes[index] = _both(notes[index], node.before, edited=False)
    return list(filter(None, notes))


def _side_lines(main: Sequence[_Node], moves: Sequence[str]) -> list[SideLine]:
    found: list[SideLine] = []
    waiting = _branches(None, 0, main, moves)
    if moves and main[-1].children:  # a line that goes on after the game repeats its last move
        waiting.insert(0, (None, len(moves) - 1, moves[-1], _Node(main[-1].children)))
    while waiting:
        parent, start, move, node = waiting.pop()
        nodes, line = [_Node(after=node.before), node], [move]
        while nodes[-1].children:
            move, node = next(iter(nodes[-1].children.items()))
            nodes.append(node)
            line.append(move)
        waiting += _branches(len(found), start, nodes, line)
        found.append(SideLine(parent=parent, start=start, moves=line, notes=_notes(nodes)))
    return found


def _branches(
    number: int | None, start: int, nodes: Sequence[_Node], moves: Sequence[str]
) -> list[tuple[int | None, int, str, _Node]]:
    """The moves that leave a line, the last first."""
    return [
        (number, ply, move, child)
        for ply, (node, played) in enumerate(zip(nodes, moves, strict=False), start)
        for move, child in node.children.items()
        if move != played
    ][::-1]
