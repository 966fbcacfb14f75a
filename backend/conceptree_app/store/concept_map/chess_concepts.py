"""The concepts of chess, from the book and from one's own games: openings, and groups of moves."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal

import chess
from pydantic import Field

from conceptree.core.hierarchy import Record
from conceptree.facade.openings import (
    Group,
    Line,
    Run,
    family_of,
    groups_of,
    lineage,
    parts_of,
    shipped_openings,
    words_for,
)
from conceptree_app.errors import Problem
from conceptree_app.store.chess.opening_tree import Tally, tally_of
from conceptree_app.store.chess.selection import Outcome
from conceptree_app.store.concept_map.own_games import OwnGames

_NEIGHBOURS = 10
_NEXT_PLIES = 2  # what comes before or after a group is a move by each side


class ChessConcept(Record):
    """A family or a variation, whose address is its `name`; or a group: `moves` and `start`."""

    kind: Literal["family", "variation", "group"]
    name: str = Field(description="An opening's whole name, or a group's moves.")
    moves: list[str] = Field(description="From the first move of a game to the concept's last.")
    start: int = Field(description="A group's first index in `moves`; 0 for an opening.")
    fen: str = Field(description="The position after `moves`.")
    squares: list[str] = Field(description="Where a group's men went, or an opening's last did.")
    lines: int = Field(description="The book's names that lie within it, or that play the group.")
    games: Tally


class ChessWords(Record):
    """Words that the network writes from the positions alone. They may be wrong."""

    words: str
    opening: str | None = Field(description="The opening that they name, if any.")


class ChessConceptInContext(ChessConcept):
    """Beside a group, `lines` and `games` count only those that also play that group."""

    caption: str = Field(description="An opening's ECO code, or what happens in a group.")
    parents: list[ChessConcept] = Field(
        description="What an opening lies within; or the families that play a group."
    )
    variations: list[ChessConcept] = Field(
        description="An opening's; or the broadest openings whose lines play a group."
    )
    groups: list[ChessConcept] = Field(description="Those of an opening's line, in order.")
    before: list[ChessConcept]
    after: list[ChessConcept]
    regenerated: list[ChessWords]


class ChessConcepts:
    def __init__(self, games: OwnGames) -> None:
        self.book = shipped_openings()
        self.games = games

    def named(self, name: str) -> str:
        if name not in self.book.lines:
            raise Problem(404, "not_found", "The book has no opening of that name.")
        return name

    def ranked(self, names: Iterable[str]) -> list[str]:
        """The most played first, and then the largest in the book."""
        played = {name: self._outcomes(name).total() for name in names}
        return sorted(played, key=lambda name: (-played[name], -self.book.sizes[name], name))

    def opening(self, name: str) -> ChessConcept:
        moves = self.book.lines[name].moves
        return ChessConcept(
            kind="family" if name == family_of(name) else "variation",
            name=name,
            start=0,
            lines=self.book.sizes[name],
            games=Tally(**tally_of(self._outcomes(name))),
            **_board(tuple(moves), len(moves) - 1),
        )

    def group(self, group: Group) -> ChessConcept:
        rows, _ = self.games.playing(group.positions[group.start :])
        return ChessConcept(
            kind="group",
            name="..." * (group.start % 2) + " ".join(group.moves[group.start :]),
            start=group.start,
            lines=len(self.book.playing(group.run)),
            games=Tally(**tally_of(self.games.outcomes_of(rows))),
            **_board(tuple(group.moves), group.start),
        )

    def around_opening(self, name: str) -> ChessConceptInContext:
        line = self.book.lines[name]
        following = (x.name for x in self.book.lines.values() if x.previous == name)
        high, _ = words_for(line.positions, [group.start for group in groups_of(line)])
        return ChessConceptInContext(
            **dict(self.opening(name)),
            regenerated=[self._named(words, name) for words in dict.fromkeys(high)],
            caption=line.eco,
            parents=list(map(self.opening, lineage(name)[:-1])),
            variations=list(map(self.opening, self.ranked(self.book.children[name]))),
            groups=list(map(self.group, groups_of(line))),
            before=[self.opening(line.previous)] if line.previous else [],
            after=list(map(self.opening, self.ranked(following)[:_NEIGHBOURS])),
        )

    def around_group(self, group: Group) -> ChessConceptInContext:
        playing = self.book.playing(group.run)
        lines = Counter(name for line in playing for name in lineage(line.name))
        games = self.games.by_opening(self.games.playing(group.positions[group.start :])[0])

        def with_group(names: Iterable[str]) -> list[ChessConcept]:
            found = [
                self.opening(name).model_copy(
                    update={
                        "lines": lines[name],
                        "games": Tally(**tally_of(games.get(name, Counter()))),
                    }
                )
                for name in names
            ]
            return sorted(found, key=lambda each: (-each.games.games, -each.lines, each.name))

        names = {line.name for line in playing}
        starts = {line: end - len(group.run) for line, end in playing.items()}
        _, low = words_for(group.positions, [*range(0, group.start, _NEXT_PLIES), group.start])
        return ChessConceptInContext(
            **dict(self.group(group)),
            regenerated=[self._named(low[-1], "")],
            caption=group.caption(),
            parents=with_group(x for x in self.book.children[""] if x in lines or x in games),
            variations=with_group(x for x in names if names.isdisjoint(lineage(x)[:-1])),
            groups=[],
            before=self._commonest((x, max(at - _NEXT_PLIES, 0), at) for x, at in starts.items()),
            after=self._commonest((x, at, at + _NEXT_PLIES) for x, at in playing.items()),
        )

    def _named(self, words: str, near: str) -> ChessWords:
        """Many families have an Advance Variation, so only that of `near` will do."""
        names = (x for x in self.book.lines if family_of(x) in (x, family_of(near)))
        found = self.ranked(x for x in names if parts_of(x)[-1].lower() == words)
        return ChessWords(words=words, opening=next(iter(found), None))

    def _commonest(self, spans: Iterable[tuple[Line, int, int]]) -> list[ChessConcept]:
        counts, first = Counter[Run](), dict[Run, tuple[Line, int, int]]()
        for line, start, end in spans:
            if run := line.run[start:end]:
                counts[run] += 1
                first.setdefault(run, (line, start, end))
        return [
            self.group(Group.of(*first[run])).model_copy(update={"lines": count})
            for run, count in counts.most_common(_NEIGHBOURS)
        ]

    def _outcomes(self, name: str) -> Counter[Outcome]:
        return self.games.outcomes.get(name, Counter())


@lru_cache(maxsize=2**12)
def _board(moves: tuple[str, ...], start: int) -> dict[str, Any]:
    board = chess.Board()
    played = [board.push_san(move) for move in moves]
    squares = dict.fromkeys(chess.square_name(move.to_square) for move in played[start:])
    return {"moves": list(moves), "fen": board.fen(), "squares": list(squares)}
