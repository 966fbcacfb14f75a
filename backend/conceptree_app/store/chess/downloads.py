"""Stored games as a CSV table, or as standard PGN with the opening in its tags."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Literal

from conceptree.exports.plain import spreadsheet_text
from conceptree.facade.games import joined_tags, standard_pgn
from conceptree_app.store.chess.texts import StoredGame

GamesFormat = Literal["csv", "pgn"]

_CHUNK_CHARACTERS = 100_000
_TAG_COLUMNS = {
    "white": "White",
    "black": "Black",
    "date": "Date",
    "event": "Event",
    "site": "Site",
    "round": "Round",
    "white_elo": "WhiteElo",
    "black_elo": "BlackElo",
    "time_control": "TimeControl",
}
_COLUMNS = (
    *("source", "game", *_TAG_COLUMNS, "result", "white_score", "plies"),
    *("eco", "opening", "family", "variation", "opening_ply", "confidence", "warnings", "error"),
)
_WHITE_SCORE = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}


def written(games: Iterable[StoredGame], format: GamesFormat) -> Iterator[bytes]:
    """The file, a piece at a time."""
    out = io.StringIO()
    table = csv.DictWriter(out, _COLUMNS)
    if format == "csv":
        out.write("\ufeff")  # or Excel reads UTF-8 as the system's old code page
        table.writeheader()
    for game in games:
        if format == "csv":
            table.writerow(_cells(game))
        else:
            out.write(_pgn(game))
        if out.tell() > _CHUNK_CHARACTERS:
            yield out.getvalue().encode()
            out.seek(0)
            out.truncate()
    yield out.getvalue().encode()


def _pgn(game: StoredGame) -> str:
    first, *others = game.copies
    if first.head is None or (others and any(copy.pgn != first.pgn for copy in others)):
        return standard_pgn([copy.text for copy in game.copies], game.labels[0].opening)
    return f"{first.head}\n{first.text[first.moves_at :]}\n\n"


def _cells(game: StoredGame) -> dict[str, object]:
    label, *others = game.labels
    tags = joined_tags(label.tags, [other.tags for other in others])
    cells: dict[str, object] = {
        "source": game.source,
        "game": game.number,
        **{column: tags.get(tag, "") for column, tag in _TAG_COLUMNS.items()},
        "result": label.result,
        # A spreadsheet may take "1-0" for a date, and cannot add it up.
        "white_score": _WHITE_SCORE.get(label.result),
        "plies": label.length,
        "warnings": " ".join(warning.message for warning in label.warnings),
        "error": label.error and label.error.message,
    }
    if opening := label.opening:
        cells |= opening.model_dump(include={"eco", "family", "variation", "confidence"})
        cells |= {"opening": opening.name, "opening_ply": opening.ply}
    # A lone dash, Lichess's empty round, is no formula, but every other cell is checked.
    return {
        column: spreadsheet_text(cell) if isinstance(cell, str) and cell != "-" else cell
        for column, cell in cells.items()
    }
