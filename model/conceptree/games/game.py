"""A game as it was written, and as it was played."""

from dataclasses import dataclass, field

from conceptree.core.hierarchy import Notice
from conceptree.games.positions import Position

RESULTS = ("1-0", "0-1", "1/2-1/2")

# A stretch of a game's text: its kind, start and end. The kind is word, number, result, open,
# close, comment, annotation or ignored; or stop, where reading gave up.
Part = tuple[str, int, int]


@dataclass(slots=True)
class WrittenGame:
    """A game as it was written, before any move is played."""

    text: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)
    # The move number written before a word, by the word's index.
    numbers: dict[int, int] = field(default_factory=dict)
    result: str | None = None
    plain: bool = False  # every word is English SAN, and they are numbered rightly
    warnings: list[Notice] = field(default_factory=list)
    error: Notice | None = None  # why the words stop early
    parts: list[Part] = field(default_factory=list)  # unless `plain`: see pgn.parts_of
    annotated: int = 0  # about how many characters its comments, marks and side lines take

    @property
    def outcome(self) -> str:
        """1-0, 0-1, 1/2-1/2 or *: as tagged, or else as the moves end."""
        tagged = self.tags.get("Result", "").strip()
        return tagged if tagged in RESULTS else self.result or "*"

    @property
    def empty(self) -> bool:
        return not (self.tags or self.words or self.result or self.error)

    def has(self, code: str) -> bool:
        return bool(self.warnings) and code in [warning.code for warning in self.warnings]

    def warn(self, code: str, message: str) -> None:
        if not self.has(code):
            self.warnings.append(Notice(code=code, message=message))

    def fail(self, code: str, message: str) -> None:
        self.error = self.error or Notice(code=code, message=message)


@dataclass(slots=True)
class PlayedGame:
    """The legal start of a game: the first position, and the one after each move."""

    positions: list[Position] = field(default_factory=list)
    moves: list[str] | None = None  # English SAN, where it came at no cost
    variant: str | None = None  # as tagged, unless the rules are the standard ones
    first_ply: int = 0  # twice the moves played before the start, plus one if Black starts
    error: Notice | None = None


def quoted(text: str) -> str:
    """Some of the user's text, fit for a one-line message."""
    words = " ".join(text[:200].split())
    shown = words[:40]
    if not shown.isprintable():
        shown = "".join(c if c.isprintable() else "\ufffd" for c in shown)
    return f'"{shown}{"..." if len(words) > 40 else ""}"'
