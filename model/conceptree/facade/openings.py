"""The book as concepts: families, their variations, and the groups of moves that they play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import chess

from conceptree.core.checkpoint import Checkpoint, find_checkpoint
from conceptree.core.errors import ConceptreeError
from conceptree.core.once import once
from conceptree.games import analyze_moves
from conceptree.games.book import differences, load_book
from conceptree.games.config import family_of, lineage, parts_of
from conceptree.games.events import events_of
from conceptree.games.openings import Line, Openings, Run, openings_of, run_of
from conceptree.games.phrases import caption_of, most_telling
from conceptree.games.positions import START, Position, as_array, position_of

__all__ = [
    "Group",
    "Line",
    "Run",
    "family_of",
    "groups_of",
    "lineage",
    "parts_of",
    "shipped_openings",
    "words_for",
]


@dataclass(frozen=True)
class Group:
    """Moves that are one concept wherever they are played, with one way to them."""

    run: Run
    moves: Sequence[str] = field(compare=False)
    positions: Sequence[Position] = field(compare=False)

    @classmethod
    def of(cls, line: Line, start: int, end: int) -> "Group":
        return cls(line.run[start:end], line.moves[:end], line.positions[: end + 1])

    @classmethod
    def read(cls, moves: Sequence[str], start: int) -> "Group":
        if start >= len(moves):
            raise ConceptreeError(
                "invalid_group", "`start` must be the index of one of the `moves`."
            )
        board, positions = chess.Board(), [START]
        played: list[str] = []
        for word in moves:
            try:
                move = board.parse_san(word)
            except ValueError:
                move = chess.Move.null()
            if not move:
                message = f'"{word}" cannot be played after {len(played)} half-moves.'
                raise ConceptreeError("invalid_group", message)
            played.append(board.san_and_push(move))
            positions.append(position_of(board))
        return cls(run_of(positions[start:]), played, positions)

    @property
    def start(self) -> int:
        return len(self.moves) - len(self.run)

    def caption(self) -> str:
        """What happens in it, if anything is worth telling."""
        events, _ = events_of(self.positions, self.moves)
        told = most_telling(events, self.start, len(self.moves))
        return caption_of(told) if told else ""

    def distances(self, playing: Mapping[Line, int]) -> list[int]:
        """How unlike its last position is that of each line, at the ply given for it."""
        reached = as_array([line.positions[end] for line, end in playing.items()])
        return list(differences(self.positions[-1], reached).sum(1).tolist())


@lru_cache(maxsize=2**12)
def groups_of(line: Line) -> list[Group]:
    """As UNHCLE splits a game of just these moves."""
    game = next(analyze_moves(" ".join(line.moves), source="book"))
    return [
        Group.of(line, int(x.start), int(x.end)) for high in game.concepts for x in high.children
    ]


@once
def _book(checkpoint: Checkpoint) -> Openings:
    """A page's first requests come together, and share one walk of the book."""
    return openings_of(load_book(checkpoint))


def shipped_openings() -> Openings:
    return _book(find_checkpoint(None, "chess"))


def words_for(positions: Sequence[Position], starts: list[int]) -> tuple[list[str], ...]:
    """What UNHCLE writes for a line's high concepts, and for the groups that begin at `starts`."""
    from conceptree.games.regeneration import regenerated_words

    return regenerated_words(find_checkpoint(None, "chess"), positions, starts)
