"""Games as standard PGN, however they were written."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from conceptree.core.hierarchy import Note, Opening, SideLine
from conceptree.games.game import PlayedGame, WrittenGame
from conceptree.games.merging import merged
from conceptree.games.pgn import parts_of
from conceptree.games.reading import game_again, play
from conceptree.games.side_lines import check_side_lines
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
    """One game, from the text of each copy of it, the oldest first.

    Moves that are standard already stay as they were written.
    """
    if len(set(copies)) == 1:
        game = game_again(copies[0])
        played = play(game)
        check_side_lines(game, played)
        if (start := start_if_standard(game, played)) is not None:
            return with_tags(game.text[start:], game.tags, game.outcome, opening)
    game, played, moves, tags, (notes, side_lines, _), _ = merged(copies)
    text = movetext(moves, played.first_ply, notes, side_lines, game.outcome)
    return with_tags(text, tags, game.outcome, opening)


def with_tags(moves: str, tags: Mapping[str, str], result: str, opening: Opening | None) -> str:
    return f"{written_tags(standard_tags(tags, result, opening))}\n{moves}\n\n"


def start_if_standard(game: WrittenGame, played: PlayedGame) -> int | None:
    """Where the moves start in the text of a game that has been checked, if they can stay."""
    first = next(parts_of(game), None)
    numbered = game.plain or 2 * len(game.numbers) >= len(game.words)
    if first is None or not numbered or game.warnings or game.error or played.error:
        return None
    text = game.text[first[1] :]
    is_standard = (game.plain or _STANDARD.fullmatch(text)) and not _BLANK_LINE.search(text)
    return first[1] if is_standard and game.result == game.outcome else None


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
