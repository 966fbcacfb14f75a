"""A game's whole analysis: its labels, its concepts and its notes."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from conceptree.core.checkpoint import Checkpoint, find_checkpoint
from conceptree.core.hierarchy import GameAnalysis, NearName, NextMove
from conceptree.core.memory import collection_paused
from conceptree.games.head import load_head
from conceptree.games.labels import LabelledGame, labelled, nameable
from conceptree.games.marks import evaluations_of
from conceptree.games.reading import game_again, games_in_file, games_in_text
from conceptree.games.side_lines import warnings_of
from conceptree.games.sites.source import Source
from conceptree.games.theory import left_theory

if TYPE_CHECKING:
    from conceptree.games.notes import Annotations


def analyze_games(
    path: Path | Source, *, source: str, checkpoint: str | None = None
) -> Iterator[GameAnalysis]:
    """Analyse each game in a file. A bad move ends its game, not the file."""
    games = labelled(games_in_file(path), source, checkpoint, strict=True)
    yield from _analyses(games, checkpoint)


def analyze_moves(
    text: str, *, source: str, checkpoint: str | None = None
) -> Iterator[GameAnalysis]:
    """Analyse each game in pasted text."""
    games = labelled(games_in_text(text), source, checkpoint, strict=True)
    yield from _analyses(games, checkpoint)


def analyze_copies(texts: Sequence[str], *, source: str, checkpoint: str | None) -> GameAnalysis:
    """Analyse one game, from the text of each copy of it, the oldest first."""
    from conceptree.games.merging import merged

    whole = merged(texts)
    game = next(labelled([game_again(whole.game.text)], source, checkpoint, strict=True))
    game.tags = whole.tags
    text = whole.faulty.text if whole.faulty else None
    return _analysis(game, whole.moves, whole.annotations, text, checkpoint)


def _analyses(games: Iterable[LabelledGame], checkpoint: str | None) -> Iterator[GameAnalysis]:
    # Here, so that torch and python-chess are loaded only by those who want more than labels.
    from conceptree.games.notes import annotations_of

    for game in games:
        moves = game.moves
        with collection_paused():
            annotations = annotations_of(game.written, moves)
        text = game.text if game.error or annotations.typos else None
        yield _analysis(game, moves, annotations, text, checkpoint)


def _analysis(
    game: LabelledGame,
    moves: list[str],
    annotations: "Annotations",
    text: str | None,
    checkpoint: str | None,
) -> GameAnalysis:
    from conceptree.games.concepts import concepts_of

    found = find_checkpoint(checkpoint, "chess")
    head, opening = load_head(found), game.opening
    likeliest = head.candidates(nameable(game.played, head), 4) if opening else []
    others = [other for other in likeliest if opening and other.name != opening.name]
    concepts, shared_lines = concepts_of(game, moves, found) if moves else ([], [])
    next_moves, nearest = _outlook(game, moves, found)
    return GameAnalysis(
        source=game.source,
        checkpoint=game.checkpoint,
        length=len(moves),
        warnings=[*game.warnings, *warnings_of(annotations.typos)],
        concepts=concepts,
        game=game.game,
        moves=moves,
        tags=game.tags,
        result=None if game.result == "*" else game.result,
        opening=opening,
        trail=game.trail,
        candidates=[opening, *others[:2]] if opening else [],
        left_theory=left_theory(game.played.positions, opening.ply, found) if opening else None,
        next_moves=next_moves,
        nearest=nearest,
        shared_lines=shared_lines,
        notes=annotations.notes,
        side_lines=annotations.side_lines,
        evaluations=evaluations_of(annotations.notes, len(moves)),
        error=game.error,
        text=text,
    )


def _outlook(
    game: LabelledGame, moves: list[str], checkpoint: Checkpoint
) -> tuple[list[NextMove], NearName | None]:
    """What the book says of the last position."""
    from conceptree.games.book import load_book
    from conceptree.games.replay import starting_board

    if game.played.variant or not game.played.positions:
        return [], None
    book, board = load_book(checkpoint), starting_board(game.tags)[0]
    for move in moves:
        board.push_san(move)
    next_moves = book.next_moves(board, len(moves))
    for next_move in next_moves:
        next_move.opening = next_move.opening or game.opening
    nearest = book.nearest(game.played.positions[-1])
    is_its_own = nearest and game.opening and nearest.name == game.opening.name
    return next_moves, None if is_its_own else nearest
