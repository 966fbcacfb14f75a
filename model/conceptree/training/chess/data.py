"""What a chess checkpoint learns from: named lines, and games that people played."""

import csv
import gzip
import io
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from conceptree.core.checkpoint import find_checkpoint
from conceptree.core.errors import ConceptreeError
from conceptree.core.text import decode_text
from conceptree.games.game import WrittenGame
from conceptree.games.head import load_head
from conceptree.games.pgn import split_games
from conceptree.games.positions import START, Position
from conceptree.games.reading import games_in_file, play

PLIES = 48  # how much of a game is kept
_TABLES = (".tsv", ".csv", ".tsv.gz", ".csv.gz")


@dataclass(frozen=True)
class Line:
    """Legal moves from the usual start, with the start and the position after each."""

    moves: list[str]
    positions: list[Position]
    name: str = ""
    eco: str = ""

    def cut(self, plies: int, name: str, eco: str) -> "Line":
        return Line(self.moves[:plies], self.positions[: plies + 1], name, eco)


@dataclass
class ChessData:
    named: list[Line]  # each names its last position
    games: list[Line]


def read_sources(sources: Sequence[Path]) -> ChessData:
    """Tables of named lines (eco, name, pgn), tables of games (moves), PGNs, and their folders.

    Without named lines, the names are the games' own (opening_name, at opening_ply). A PGN never
    says at which move its name was reached, so failing those they are the shipped checkpoint's.
    """
    named: list[Line] = []
    games: list[Line] = []
    cut: list[Line] = []
    for path in (file for source in sources for file in _files(source)):
        if not path.name.lower().endswith(_TABLES):
            games += filter(None, map(_legal_start, games_in_file(path)))
            continue
        for number, row in enumerate(table_rows(path), 2):
            if {"eco", "name", "pgn"} <= row.keys():
                named.append(_named_line(row, f"{path.name}, line {number}"))
            elif "moves" not in row:
                message = f"{path.name} needs the columns eco, name and pgn, or the column moves."
                raise ConceptreeError("bad_source", message)
            elif game := line_of(row["moves"]):
                games.append(game)
                cut += filter(None, [cut_at_its_name(game, row)])
    named = by_majority(named or cut or _shipped_names(games))
    if len(named) < 2:
        raise ConceptreeError(
            "bad_source",
            "Chess training needs at least two named positions. Give more games of standard chess, "
            "or a table with the columns eco, name and pgn.",
        )
    return ChessData(named, list({line.positions[-1]: line for line in games}.values()))


def cut_at_its_name(game: Line, row: dict[str, str]) -> Line | None:
    ply, name = row.get("opening_ply", "").strip(), row.get("opening_name", "").strip()
    if not (name and ply.isdecimal() and int(ply)):
        return None
    return game.cut(int(ply), name, row.get("opening_eco", ""))


def by_majority(
    lines: Iterable[Line], key: Callable[[Line], Hashable] = lambda line: line.positions[-1]
) -> list[Line]:
    """One line for each key, by default its last position, under its commonest name."""
    alike: dict[Hashable, list[Line]] = defaultdict(list)
    for line in lines:
        alike[key(line)].append(line)
    chosen = []
    for group in alike.values():
        name = Counter(line.name for line in group).most_common(1)[0][0]
        chosen.append(next(line for line in group if line.name == name))
    return chosen


def _shipped_names(games: Sequence[Line]) -> list[Line]:
    head = load_head(find_checkpoint(None, "chess"))
    trails = head.trails([game.positions for game in games]) if games else []
    return [
        game.cut(ply, head.config.names[label], head.config.ecos[label])
        for game, (trail, _) in zip(games, trails, strict=True)
        for ply, label, _ in trail
    ]


def _files(source: Path) -> list[Path]:
    if not source.exists():
        raise ConceptreeError("not_found", f"There is no file or folder {source}.")
    if not source.is_dir():
        return [source]
    files = sorted(path for path in source.rglob("[!.]*") if path.is_file())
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
        yield from (row for row in rows if any(str(cell).strip() for cell in row.values()))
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
    name = " ".join(row["name"].split())
    return Line(played.moves or game.words, played.positions, name, row["eco"].strip())
