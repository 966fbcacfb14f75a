"""Games as standard PGN, however they were written."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from conceptree.core.hierarchy import Note, Opening, SideLine
from conceptree.games.game import PlayedGame, WrittenGame
from conceptree.games.notes import Annotations, annotations_of
from conceptree.games.pgn import parts_of
from conceptree.games.reading import game_again, play
from conceptree.games.replay import standard_san
from conceptree.games.tags import standard_tags, written_tags
from conceptree.games.tokens import SAN

_WIDTH = 79
_STANDARD = re.compile(
    rf"(?:[ \t\n()]|\{{[^{{}}]*+\}}|;.*+|\d++\.(?:\.\.)?|\$\d++|{SAN}[!?]{{0,2}}(?![^\s{{()]))*+"
    r"(?:1-0|0-1|1/2-1/2|\*)",
    re.ASCII,
)
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")  # other programs end a game there
_BRACES = str.maketrans("{}", "()")


def standard_pgn(copies: Sequence[str], opening: Opening | None) -> str:
    """One game, from the text of each copy of it: the most moves, and the notes of them all.

    Moves that are standard already stay as they were written.
    """
    games = [(game, play(game)) for game in map(game_again, dict.fromkeys(copies))]
    games.sort(key=lambda pair: -len(pair[1].positions))
    (game, played), *others = games
    tags = dict(game.tags)
    for other, _ in others:
        tags |= {name: value for name, value in other.tags.items() if name not in tags}
    head = written_tags(standard_tags(tags, game.outcome, opening))

    others = [(other, its) for other, its in others if other.annotated]
    own = None if others else _if_standard(game, played)
    if own and game.plain:
        return f"{head}\n{own}\n\n"
    moves = _moves(game, played)
    whole = annotations_of(game, moves)
    if own and whole.legal:
        return f"{head}\n{own}\n\n"
    for other, its in others:
        whole = _joined(whole, annotations_of(other, _moves(other, its)))
    text = movetext(moves, played.first_ply, whole.notes, whole.side_lines, game.outcome)
    return f"{head}\n{text}\n\n"


def movetext(
    moves: Sequence[str],
    first_ply: int,
    notes: Sequence[Note],
    side_lines: Sequence[SideLine],
    result: str,
    headings: Mapping[int, str] | None = None,
) -> str:
    """`headings` are comments on lines of their own, each before the move at its index."""
    branches = defaultdict(list)
    for number, line in enumerate(side_lines):
        branches[line.parent, line.start].append(number)

    def tokens(number: int | None, line: SideLine) -> Iterator[str]:
        said = {note.ply: list(_note(note)) for note in line.notes}
        yield from said.get(line.start, ())
        interrupted = True
        for ply, move in enumerate(line.moves, line.start):
            if number is None and headings and ply in headings:
                yield from ("\n", _comment(headings[ply]), "\n")
                interrupted = True
            count, black = divmod(first_ply + ply, 2)
            yield move if black and not interrupted else f"{count + 1}{'.' + '..' * black} {move}"
            yield from said.get(ply + 1, ())
            for branch in branches[number, ply]:
                yield "("
                yield from tokens(branch, side_lines[branch])
                yield ")"
            interrupted = ply + 1 in said or bool(branches[number, ply])

    main = SideLine(parent=None, start=0, moves=list(moves), notes=list(notes))
    return "\n".join(_wrapped([*tokens(None, main), *(["\n"] if headings else []), result]))


def _moves(game: WrittenGame, played: PlayedGame) -> list[str]:
    return standard_san(game.words) if played.moves is None else played.moves


def _if_standard(game: WrittenGame, played: PlayedGame) -> str | None:
    first = next(parts_of(game), None)
    numbered = game.plain or 2 * len(game.numbers) >= len(game.words)
    if first is None or not numbered or game.warnings or game.error or played.error:
        return None
    text = game.text[first[1] :]
    is_standard = (game.plain or _STANDARD.fullmatch(text)) and not _BLANK_LINE.search(text)
    return text if is_standard and game.result == game.outcome else None


def _joined(ours: Annotations, theirs: Annotations) -> Annotations:
    notes = {note.ply: note for note in ours.notes}
    for note in theirs.notes:
        kept = notes.setdefault(note.ply, note)
        kept.nags = list(dict.fromkeys(kept.nags + note.nags))
        kept.commands = note.commands | kept.commands
        if note.comment not in kept.comment:
            kept.comment = f"{kept.comment} {note.comment}".strip()
    lines = list(ours.side_lines)
    places = {line.model_dump_json(): number for number, line in enumerate(lines)}
    moved: list[int] = []  # where each of their lines is among ours
    for line in theirs.side_lines:
        line.parent = None if line.parent is None else moved[line.parent]
        moved.append(places.setdefault(line.model_dump_json(), len(lines)))
        if moved[-1] == len(lines):
            lines.append(line)
    return Annotations(list(notes.values()), lines, ours.legal and theirs.legal)


def _note(note: Note) -> Iterator[str]:
    yield from (f"${nag}" for nag in note.nags)
    commands = [f"[%{name} {value}]" for name, value in note.commands.items()]
    if commands or note.comment:
        yield _comment(" ".join([*commands, note.comment]))


def _comment(text: str) -> str:
    return f"{{ {' '.join(text.translate(_BRACES).split())} }}"


def _wrapped(tokens: Iterable[str]) -> Iterator[str]:
    """Lines break between tokens only: in a comment, one might start with a "%" or a "["."""
    line = ""
    for token in tokens:
        if line and (token == "\n" or len(line) + len(token) >= _WIDTH):
            yield line
            line = ""
        if token != "\n":
            line += f" {token}" if line else token
    yield line
