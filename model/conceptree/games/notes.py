"""What a game's text says beside its main line: comments, marks, clocks and side lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from conceptree.core.hierarchy import Note, Notice, SideLine
from conceptree.games.game import Part, WrittenGame, quoted
from conceptree.games.marks import nags_of
from conceptree.games.moves import State, read_move
from conceptree.games.notation import sign_after
from conceptree.games.pgn import parts_of
from conceptree.games.replay import about_move, language_of, start_of
from conceptree.games.side_lines import MOST_TYPOS

_COMMAND = re.compile(r"\[%(\w{1,40}+)\s++([^\[\]]*+)\]")
_TIME_OR_SCORE = re.compile(r"\d[:.]\d|\ds")
_MEANT_AS_MOVE = re.compile(r"[^\W\d]\d|^[Oo0]\W[Oo0]")


class Annotations(NamedTuple):
    notes: list[Note]  # of the main line
    side_lines: list[SideLine]  # each after its parent
    typos: list[str]  # what is wrong with each side line that has a bad move


@dataclass(slots=True)
class _Line:
    """A line that is being read. A game may have very many, so each makes few objects."""

    state: State | None  # None if there is no move for it to replace
    start: int
    parent: "_Line | None" = None
    opened: int = 0  # its place in the text
    before: State | None = None  # its last move
    number: int | None = None  # among the side lines that have a move
    moves: list[str] = field(default_factory=list)
    noted: dict[int, tuple[list[str], list[int]]] | None = None  # words and marks, by ply

    @property
    def ply(self) -> int:
        return self.start + len(self.moves)

    def note(self, said: Sequence[str] = (), nags: Sequence[int] = ()) -> None:
        if said or nags:
            self.noted = self.noted or {}
            its_words, its_nags = self.noted.setdefault(self.ply, ([], []))
            its_words += said
            its_nags += nags

    def notes(self) -> list[Note]:
        if not self.noted:
            return []
        notes = (_note(ply, *its) for ply, its in self.noted.items())
        return [note for note in notes if note.comment or note.nags or note.commands]


def annotations_of(game: WrittenGame, moves: Sequence[str], mended: bool = False) -> Annotations:
    """`moves` is the legal main line. Text that cannot be played is kept as a comment.

    Of a game that has been `mended` since, the text from a bad move on is left out.
    """
    try:
        state, _, first_ply = start_of(game.tags)
    except ValueError:
        state, first_ply = None, 0
    text, language = game.text, language_of(game, state)
    typos, bad = list[str](), 0
    line = main = _Line(state, 0)
    lines: list[_Line] = []
    parts = parts_of(game)

    def play(line: _Line, word: str) -> str | None:
        """Add a move to a line, or say why the line stops at this word."""
        if line.state is None or (line is main and line.ply == len(moves)):
            return f"The side line with {quoted(word)} follows no move that it could replace."
        found = read_move(line.state, word, language)
        if isinstance(found, Notice):
            return f"In a side line, {about_move(first_ply + line.ply, word)} {found.message}"
        if line.parent and not line.moves:
            line.number = len(lines)
            lines.append(line)
        line.before, line.state = line.state, found.after
        line.moves.append(found.san)
        return None

    for kind, start, end in parts:
        token = text[start:end]
        problem = play(line, token) if kind == "word" else None
        if kind == "word" and problem is None:
            if sign := sign_after(token):
                line.note(nags=nags_of(sign))
        elif kind == "word" and line.parent:
            rest = text[start if line.moves else line.opened : _closing(parts, len(text))]
            keeper = line if line.moves else line.parent
            typo = problem if _MEANT_AS_MOVE.search(token) else None  # or else it is prose
            bad += bool(typo)
            if not (typo and mended):
                keeper.note([f"Not read: {rest}" if line.moves else f"{rest})"])
                typos += [typo] if typo else []
            line = line.parent
        elif kind in ("word", "stop"):
            last = max((until for its, _, until in parts if its != "result"), default=end)
            main.note([] if mended else [f"Not read: {text[start:last]}"])
        elif kind == "open" and bad >= MOST_TYPOS:
            line.note([f"{text[start : _closing(parts, len(text))]})"])
        elif kind == "open":
            line = _Line(line.before, line.ply - bool(line.moves), line, start)
        elif kind == "close" and line.parent:
            if line.noted and not line.moves:
                line.parent.note(line.noted[line.ply][0])
            line = line.parent
        elif kind == "comment":
            line.note([token[1:].removesuffix("}")])
        elif kind == "ignored" or (kind == "annotation" and _is_remark(token)):
            line.note([token])
        elif kind == "annotation" and line.moves:
            line.note(nags=nags_of(token))

    side_lines = [
        SideLine(parent=x.parent and x.parent.number, start=x.start, moves=x.moves, notes=x.notes())
        for x in lines
    ]
    return Annotations(main.notes(), side_lines, typos)


def _closing(parts: Iterator[Part], otherwise: int) -> int:
    """Pass over the rest of a side line, and say where its ")" is."""
    depth = 1
    for kind, start, _ in parts:
        depth += (kind in ("open", "stop")) - (kind == "close")
        if not depth:
            return start
    return otherwise


def _is_remark(annotation: str) -> bool:
    return annotation.startswith("[%") or _TIME_OR_SCORE.search(annotation) is not None


def _note(ply: int, said: list[str], nags: list[int]) -> Note:
    commands: dict[str, str] = {}

    def taken(command: re.Match[str]) -> str:
        value = " ".join(command[2].split())
        # One that is given twice, with two values, stays in the comment.
        return " " if commands.setdefault(command[1], value) == value else command[0]

    comment = " ".join(_COMMAND.sub(taken, " ".join(said)).split())
    return Note(ply=ply, nags=list(dict.fromkeys(nags)), comment=comment, commands=commands)
