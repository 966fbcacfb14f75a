"""Games from files and pastes: labelled in bulk, analysed when opened, and written out again."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from conceptree.core.folders import files_in
from conceptree.core.hierarchy import GameAnalysis, Notice, Opening
from conceptree.core.progress import Progress
from conceptree.core.settings import Settings
from conceptree.games import LabelledGame, analyze_games, analyze_moves, label_games
from conceptree.games.analysis import analyze_copies
from conceptree.games.census import refuse_too_many, require_within_limits
from conceptree.games.files import holds_games
from conceptree.games.game import PlayedGame, WrittenGame
from conceptree.games.merging import joined_tags
from conceptree.games.positions import START
from conceptree.games.side_lines import BAD_SIDE_LINE
from conceptree.games.sites.source import source_of
from conceptree.games.tags import standard_date, standard_tags, written_tags
from conceptree.games.time_controls import seconds_for_forty_moves
from conceptree.games.writing import standard_pgn, start_if_standard

__all__ = [
    "LabelledGame",
    "PlayedGame",
    "WrittenGame",
    "analysis_of_copies",
    "analyze_games",
    "analyze_moves",
    "checked_labels",
    "game_files",
    "has_usual_start",
    "joined_tags",
    "labels_of",
    "seconds_for_forty_moves",
    "standard_date",
    "standard_parts",
    "standard_pgn",
]


def game_files(given: str) -> list[str]:
    """A folder's files of games. Anything else, or a folder with none, stands for itself."""
    inside = files_in(Path(given)) if given != "-" and Path(given).is_dir() else []
    return [str(path) for path in inside if holds_games(path)] or [given]


def labels_of(
    given: str | BinaryIO, *, source: str, checkpoint: str | None, strict: bool
) -> Iterator[LabelledGame]:
    """The games of a path, of a link to a chess site, or of a stream."""
    if not isinstance(given, str):
        return label_games(given, source=source, checkpoint=checkpoint, strict=strict)
    place = source_of(given) if given.lower().startswith(("http://", "https://")) else Path(given)
    return label_games(place, source=source, checkpoint=checkpoint, strict=strict)


def checked_labels(
    path: Path, *, source: str, checkpoint: str | None, progress: Progress
) -> Iterator[LabelledGame]:
    """With every move checked. A file past the limits is refused, if it can be, before any is."""
    require_within_limits(path)
    return _limited(
        label_games(path, source=source, checkpoint=checkpoint, strict=True, progress=progress)
    )


def analysis_of_copies(
    texts: Sequence[str],
    *,
    source: str,
    checkpoint: str | None,
    number: int,
    error: Notice | None,
    warnings: Sequence[Notice],
) -> GameAnalysis:
    """Game `number` of a file, with the `error` and `warnings` that it was labelled with there."""
    analysis = analyze_copies(texts, source=source, checkpoint=checkpoint)
    # Read alone it is game 1, and its messages would say so. Nor has it any text around it.
    error = analysis.error and (error or analysis.error)
    kept = [warning for warning in warnings if warning.code != BAD_SIDE_LINE]
    kept += [warning for warning in analysis.warnings if warning.code == BAD_SIDE_LINE]
    return analysis.model_copy(update={"game": number, "error": error, "warnings": kept})


def has_usual_start(played: PlayedGame) -> bool:
    return played.positions[:1] == [START]


def standard_parts(
    written: WrittenGame, played: PlayedGame, opening: Opening | None
) -> tuple[str, int | None]:
    """Its tags as standard PGN, and where its text's moves begin, if those are standard too."""
    head = written_tags(standard_tags(written.tags, written.outcome, opening))
    return head, start_if_standard(written, played)


def _limited(games: Iterator[LabelledGame]) -> Iterator[LabelledGame]:
    limit = Settings().max_pgn_games
    for count, game in enumerate(games, 1):
        refuse_too_many(count, limit)
        yield game
