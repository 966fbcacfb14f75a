"""What a chess checkpoint learns from: named lines, and games that people played."""

import csv
import gzip
import io
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from conceptree.errors import ConceptreeError
from conceptree.games.game import WrittenGame
from conceptree.games.pgn import split_games
from conceptree.games.positions import START, Position
from conceptree.games.reading import games_in_file, play
from conceptree.text import decode_text

PLIES = 48  # how much of a game is kept
_TABLES = (".tsv", ".csv", ".tsv.gz", ".csv.gz")


@dataclass(frozen=True)
class Line:
    """Legal moves from the usual start, with the start and the position after each."""

    moves: list[str]
    positions: list[Position]
    name: str = ""
    eco: str = ""


@dataclass
class ChessData:
    named: list[Line] = field(default_factory=list)  # each names its last position
    games: list[Line] = field(default_factory=list)  # their own names, if any, are not used


def read_sources(sources: Sequence[Path]) -> ChessData:
    """Tables of named lines (eco, name, pgn), tables of games (moves), PGNs, and their folders."""
    data = ChessData()
    for path in (file for source in sources for file in _files(source)):
        if not path.name.lower().endswith(_TABLES):
            data.games += filter(None, map(_legal_start, games_in_file(path)))
            continue
        for number, row in enumerate(table_rows(path), 2):
            if {"eco", "name", "pgn"} <= row.keys():
                data.named.append(_named_line(row, f"{path.name}, line {number}"))
            elif "moves" in row:
                data.games += filter(None, [line_of(row["moves"])])
            else:
                message = f"{path.name} needs the columns eco, name and pgn, or the column moves."
                raise ConceptreeError("bad_source", message)
    if len(data.named) < 2:
        raise ConceptreeError(
            "bad_source",
            "Chess training needs named lines: a table with the columns eco, name and pgn, "
            "such as those of github.com/lichess-org/chess-openings.",
        )
    data.named = list({line.positions[-1]: line for line in data.named}.values())
    data.games = list({line.positions[-1]: line for line in data.games}.values())
    return data


def _files(source: Path) -> list[Path]:
    """A folder gives only the files directly in it."""
    if not source.exists():
        raise ConceptreeError("not_found", f"There is no file or folder {source}.")
    if not source.is_dir():
        return [source]
    files = sorted(path for path in source.iterdir() if path.is_file())
    return [
        path for path in files if path.name.lower().endswith(_TABLES) or ".pgn" in path.name.lower()
    ]


def table_rows(path: Path) -> Iterator[dict[str, str]]:
    try:
        content = path.read_bytes()
        text = decode_text(gzip.decompress(content) if path.suffix.lower() == ".gz" else content)
        header = text.partition("\n")[0]
        rows = csv.DictReader(
            io.StringIO(text), delimiter=max("\t,;", key=header.count), restval=""
        )
        rows.fieldnames = [name.strip().lower() for name in rows.fieldnames or []]
        yield from (row for row in rows if any(row.values()))
    except (OSError, EOFError, zlib.error, csv.Error) as error:
        raise ConceptreeError("bad_source", f"Cannot read {path.name}: {error}.") from error


def line_of(moves: str) -> Line | None:
    """The legal start of moves that are written with spaces between them and nothing else."""
    words = [word for word in moves.split() if not word.rstrip(".").isdigit()]
    return _legal_start(WrittenGame(words=words, plain=True))


def _legal_start(game: WrittenGame) -> Line | None:
    game.words = game.words[:PLIES]
    played = play(game)
    if played.variant or len(played.positions) < 2 or played.positions[0] != START:
        return None
    return Line(played.moves or game.words, played.positions)


def _named_line(row: dict[str, str], place: str) -> Line:
    game = next(split_games([row["pgn"]], max_depth=0), WrittenGame())
    played = play(game)
    if error := played.error or game.error:
        raise ConceptreeError("bad_source", f"{place}: {error.message}")
    if not game.words or not row["name"].strip() or played.positions[0] != START:
        raise ConceptreeError("bad_source", f"{place} needs a name, and moves from the start.")
    return Line(
        played.moves or game.words, played.positions, row["name"].strip(), row["eco"].strip()
    )
