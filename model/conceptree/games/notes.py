"""What a game's text says beside its main line: comments, marks, clocks and side lines."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import chess

from conceptree.core.hierarchy import Note, Notice, SideLine
from conceptree.games.game import Part, WrittenGame, quoted
from conceptree.games.marks import nags_of
from conceptree.games.notation import language_of, sign_after
from conceptree.games.pgn import parts_of
from conceptree.games.replay import about_move, read_move, starting_board
from conceptree.games.side_lines import MOST_TYPOS

_COMMAND = re.compile(r"\[%(\w{1,40}+)\s++([^\[\]]*+)\]")
_TIME_OR_SCORE = re.compile(r"\d[:.]\d|\ds")
_MEANT_AS_MOVE = re.compile(r"[^\W\d]\d|^[Oo0]\W[Oo0]")


class Annotations(NamedTuple):
    notes: list[Note]  # of the main line
    side_lines: list[SideLine]  # each after its parent
    typos: list[str]  # what is wrong with each side line that has a bad move


@dataclass
class _Line:
    """A line that is being read."""

    board: chess.Board | None  # None if there is no move for it to replace
    start: int
    parent: "_Line | None" = None
    opened: int = 0  # its place in the text
    moves: list[str] = field(default_factory=list)
    said: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    nags: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))

    @property
    def ply(self) -> int:
        return self.start + len(self.moves)

    def notes(self) -> list[Note]:
        plies = sorted({ply for its in (self.said, self.nags) for ply in its if its[ply]})
        notes = (_note(ply, self.said[ply], self.nags[ply]) for ply in plies)
        return [note for note in notes if note.comment or note.nags or note.commands]


def annotations_of(game: WrittenGame, moves: Sequence[str], mended: bool = False) -> Annotations:
    """`moves` is the legal main line. Text that cannot be played is kept as a comment.

    Of a game that has been `mended` since, the text from a bad move on is left out.
    """
    try:
        board = starting_board(game.tags)[0]
    except ValueError:
        board = None
    text, language = game.text, language_of(game.words)
    typos, bad = list[str](), 0
    line = main = _Line(board, 0)
    lines: list[_Line] = []
    parts = parts_of(game)
    for kind, start, end in parts:
        token = text[start:end]
        problem = _play(line, token, language, moves) if kind == "word" else None
        if kind == "word" and problem is None:
            line.nags[line.ply] += nags_of(sign_after(token))
        elif kind == "word" and line.parent:
            rest = text[start if line.moves else line.opened : _closing(parts, len(text))]
            keeper = line if line.moves else line.parent
            typo = problem if _MEANT_AS_MOVE.search(token) else None  # or else it is prose
            bad += bool(typo)
            if not (typo and mended):
                keeper.said[keeper.ply].append(f"Not read: {rest}" if line.moves else f"{rest})")
                typos += [typo] if typo else []
            line = line.parent
        elif kind in ("word", "stop"):
            last = max((until for its, _, until in parts if its != "result"), default=end)
            main.said[main.ply] += [] if mended else [f"Not read: {text[start:last]}"]
        elif kind == "open" and bad >= MOST_TYPOS:
            line.said[line.ply].append(f"{text[start : _closing(parts, len(text))]})")
        elif kind == "open":
            lines.append(line := _branch(line, start))
        elif kind == "close" and line.parent:
            if not line.moves:
                line.parent.said[line.parent.ply] += line.said[line.ply]
            line = line.parent
        elif kind == "comment":
            line.said[line.ply].append(token[1:].removesuffix("}"))
        elif kind == "ignored" or (kind == "annotation" and _is_remark(token)):
            line.said[line.ply].append(token)
        elif kind == "annotation" and line.moves:
            line.nags[line.ply] += nags_of(token)

    lines = [line for line in lines if line.moves]
    numbers = {id(line): number for number, line in enumerate(lines)}
    side_lines = [
        SideLine(parent=numbers.get(id(x.parent)), start=x.start, moves=x.moves, notes=x.notes())
        for x in lines
    ]
    return Annotations(main.notes(), side_lines, typos)


def _play(line: _Line, word: str, language: str, main_line: Sequence[str]) -> str | None:
    """Add a move to a line, or say why the line stops at this word."""
    if line.board is None or (line.parent is None and line.ply == len(main_line)):
        return f"The side line with {quoted(word)} follows no move that it could replace."
    found = read_move(line.board, word, language)
    if isinstance(found, Notice):
        return f"In a side line, {about_move(line.board, word)} {found.message}"
    line.moves.append(line.board.san_and_push(found[0]))
    return None


def _branch(line: _Line, opened: int) -> _Line:
    if line.board is None or not line.moves:
        return _Line(None, line.ply, line, opened)
    board = line.board.copy(stack=1)
    board.pop()
    return _Line(board, line.ply - 1, line, opened)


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
