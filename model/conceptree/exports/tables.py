"""JSON Lines and CSV: the two formats that serve videos and games alike."""

import codecs
import csv
from collections.abc import Iterable, Iterator
from typing import IO

from conceptree.core.hierarchy import Analysis, GameAnalysis
from conceptree.exports.exportable import Exportable
from conceptree.exports.moments import moment_link
from conceptree.exports.plain import spreadsheet_text

_COLUMNS = ("source", "level", "id", "parent", "start", "end", "unit", "caption", "caption_source",
            "confidence", "concept_type", "game", "eco", "opening", "moves",
            "cautions", "link")  # fmt: skip


def write_json(items: Iterable[Exportable], out: IO[bytes]) -> None:
    for item in items:
        out.write(item.analysis.model_dump_json().encode() + b"\n")
        out.flush()


def write_csv(items: Iterable[Exportable], out: IO[bytes]) -> None:
    # Without the byte order mark, Excel reads UTF-8 as the system's old code page.
    table = csv.DictWriter(codecs.getwriter("utf-8-sig")(out), _COLUMNS)
    table.writeheader()
    for item in items:
        for row in _rows(item.analysis):
            table.writerow(
                {
                    column: spreadsheet_text(cell) if isinstance(cell, str) else cell
                    for column, cell in row.items()
                }
            )


def _rows(analysis: Analysis) -> Iterator[dict[str, object]]:
    for high in analysis.concepts:
        for concept in (high, *high.children):
            row = concept.model_dump(include=set(_COLUMNS))
            row["cautions"] = " | ".join(caution.text for caution in concept.cautions or ())
            row.update(source=analysis.source, unit=analysis.unit)
            row["link"] = moment_link(analysis, concept)
            row.update(
                {"level": "high"} if concept is high else {"level": "low", "parent": high.id}
            )
            if isinstance(analysis, GameAnalysis):
                moves = analysis.moves[int(concept.start) : int(concept.end)]
                row.update(game=analysis.game, moves=" ".join(moves))
                if analysis.opening:
                    row.update(eco=analysis.opening.eco, opening=analysis.opening.name)
            yield row
