"""Opening labels alone, for any number of games."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from typing import BinaryIO

from conceptree.core.checkpoint import Checkpoint, find_checkpoint
from conceptree.core.cores import shared_out
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Notice, Opening
from conceptree.core.memory import collection_paused
from conceptree.core.progress import Progress, silent
from conceptree.games import lockstep
from conceptree.games.game import RESULTS, PlayedGame, WrittenGame
from conceptree.games.head import LabelHead, Reached, load_head
from conceptree.games.positions import START, Position
from conceptree.games.reading import games_in_file, games_in_text, is_ordinary
from conceptree.games.side_lines import check_side_lines
from conceptree.games.sites.source import Source

# Games at a time: enough that they share their first positions, few enough to keep memory flat.
_BATCH_GAMES = 1500
_BATCH_CHARACTERS = 4_000_000
# A game, its named positions, and the log-probability that none follows them.
_Named = tuple[PlayedGame, list[Reached], float]


@dataclass(slots=True)
class LabelledGame:
    """A game's opening, without its concepts. The properties are worked out when asked for."""

    source: str
    game: int
    checkpoint: str
    tags: dict[str, str]
    text: str
    opening: Opening | None
    warnings: list[Notice]
    error: Notice | None
    written: WrittenGame = field(repr=False)
    played: PlayedGame = field(repr=False)
    _reached: list[Reached] = field(repr=False)
    _head: LabelHead = field(repr=False)

    @property
    def checked_plies(self) -> int:
        """How many moves were played and found legal."""
        return max(len(self.played.positions) - 1, 0)

    @property
    def trail(self) -> list[Opening]:
        """Each named position on the way, in order."""
        before = [self._head.opening(reached) for reached in self._reached[:-1]]
        return [*before, self.opening] if self.opening else []

    @property
    def moves(self) -> list[str]:
        """The checked moves in English SAN."""
        return self._san(self.checked_plies)

    @property
    def line(self) -> list[str]:
        """The moves that lead to the opening, in English SAN."""
        return self._san(self.opening.ply if self.opening else 0)

    @property
    def result(self) -> str:
        """1-0, 0-1, 1/2-1/2 or *: as tagged, or else as the moves end."""
        return self.written.outcome

    def _san(self, plies: int) -> list[str]:
        if self.played.moves is not None:
            return self.played.moves[:plies]
        from conceptree.games.replay import standard_san

        return standard_san(self.written.words[:plies])


def label_games(
    path: Path | BinaryIO | Source,
    *,
    source: str,
    checkpoint: str | None = None,
    strict: bool = False,
    progress: Progress = silent,
) -> Iterator[LabelledGame]:
    """Label each game in a file. Unless `strict`, a game is read only while a name can follow."""
    games = labelled(games_in_file(path, progress), source, checkpoint, strict)
    yield from map(_checked, games) if strict else games


def label_moves(
    text: str, *, source: str, checkpoint: str | None = None, strict: bool = False
) -> Iterator[LabelledGame]:
    """Label each game in pasted text."""
    games = labelled(games_in_text(text), source, checkpoint, strict)
    yield from map(_checked, games) if strict else games


def _checked(game: LabelledGame) -> LabelledGame:
    check_side_lines(game.written, game.played)
    return game


def nameable(played: PlayedGame, head: LabelHead) -> list[Position]:
    """The game's positions, for as long as a name can be reached."""
    if played.variant:
        return []
    beyond = bisect_left(played.positions, True, key=lambda p: not head.horizon.name_can_follow(p))
    return played.positions[:beyond]


def labelled(
    games: Iterable[WrittenGame], source: str, checkpoint: str | None, strict: bool
) -> Iterator[LabelledGame]:
    """Label games that have been read already. Their side lines are not looked at."""
    found = find_checkpoint(checkpoint, "chess")
    head, checkpoint_id = load_head(found), found.id
    numbers = count(1)

    def work_for(batch: list[WrittenGame]) -> Callable[[], list[_Named | None]]:
        moves = [" ".join(game.words) if is_ordinary(game) else None for game in batch]
        return partial(_named_quickly, found, strict, moves)

    def label(written: WrittenGame, named: _Named) -> LabelledGame:
        (played, trail, none_after), number, opening = named, next(numbers), None
        if trail:
            ply, name, reached = trail[-1]
            opening = head.opening(Reached(ply, name, reached + none_after))
        else:
            written.warn(*_why_unnamed(played))
        _check_result(written)
        if error := played.error or written.error:
            error = Notice(code=error.code, message=f"Game {number}: {error.message}")
        return LabelledGame(
            source, number, checkpoint_id, written.tags, written.text, opening,
            written.warnings, error, written, played, trail, head,
        )  # fmt: skip

    def labels(batch: list[WrittenGame], quickly: list[_Named | None]) -> list[LabelledGame]:
        odd = [game for game, named in zip(batch, quickly, strict=True) if named is None]
        slowly = iter(_named(_replayed(odd, _go_on(head, strict)), head, strict))
        return [label(x, named or next(slowly)) for x, named in zip(batch, quickly, strict=True)]

    with closing(shared_out(_batches(games), work_for)) as batches:
        while True:
            with collection_paused():
                if (batch := next(batches, None)) is None:
                    return
                ready = labels(*batch)
            yield from ready


def _replayed(
    games: list[WrittenGame], go_on: Callable[[Position], bool] | None
) -> list[PlayedGame]:
    if not games:  # as in most files, and then python-chess need not even be imported
        return []
    from conceptree.games.replay import replay

    return [replay(game, go_on) for game in games]


def _go_on(head: LabelHead, strict: bool) -> Callable[[Position], bool] | None:
    return None if strict else head.horizon.name_can_follow


def _named(plays: list[PlayedGame], head: LabelHead, strict: bool) -> list[_Named]:
    # Unless strict, playing has stopped about where names do, and at once for a variant.
    cut = [nameable(p, head) if strict or p.variant else p.positions for p in plays]
    trails = head.trails(cut) if cut else []
    return [(played, *trail) for played, trail in zip(plays, trails, strict=True)]


def _named_quickly(
    checkpoint: Checkpoint, strict: bool, games: list[str | None]
) -> list[_Named | None]:
    """What any process can do with a game's words alone. None where that is not enough."""
    head = load_head(checkpoint)
    words = [each.split(" ") for each in games if each]
    played = iter(lockstep.play_all(words, None if strict else head.horizon))
    plays = [next(played) if moves else None if moves is None else [START] for moves in games]
    named = iter(_named([PlayedGame(positions) for positions in plays if positions], head, strict))
    return [next(named) if positions else None for positions in plays]


def _batches(games: Iterable[WrittenGame]) -> Iterator[list[WrittenGame]]:
    batch: list[WrittenGame] = []
    characters = 0
    try:
        for game in games:
            batch.append(game)
            characters += len(game.text)
            if len(batch) == _BATCH_GAMES or characters > _BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
    except ConceptreeError:
        if batch:  # the games before the damage
            yield batch
        raise
    if batch:
        yield batch


def _check_result(game: WrittenGame) -> None:
    tagged = game.tags.get("Result")
    if tagged != game.result and tagged in RESULTS and game.result in RESULTS:
        message = f"The moves end in {game.result}, but the Result tag's {tagged} was used."
        game.warn("result_differs", message)


def _why_unnamed(played: PlayedGame) -> tuple[str, str]:
    if played.variant:
        return "variant", f"Only standard chess has opening names, and this is {played.variant}."
    if played.positions and played.positions[0] != START:
        return (
            "set_up_position",
            "The game starts from a set-up position, and reaches no named one.",
        )
    if len(played.positions) < 2:
        return "no_moves", "The game has no legal move, and so no opening."
    return "no_opening", "The game reaches no named position."
