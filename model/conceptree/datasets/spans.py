"""A file of known times for the high concepts. Any text in it is ignored."""

import csv
import json
import math
import re
from pathlib import Path
from typing import Any

from conceptree.core.errors import ConceptreeError
from conceptree.core.settings import Settings
from conceptree.core.text import read_text

Spans = tuple[tuple[float, float], ...]
_NOT_A_SECOND = "duration|length|frame|milli|(?<![a-z])ms"
_EDGES = [
    re.compile(rf"(?!.*(?:{_NOT_A_SECOND}))(?:.*[\W_])?(?:{name})(?:time|sec\w*|[\W_].*)?")
    for name in ("start|begin|from", "end|stop|to")
]
_NUMBER = re.compile(r"\d+(?:[.,]\d*)?(?:e[+-]?\d+)?|[.,]\d+")
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


def read_spans(path: Path) -> dict[str | None, Spans]:
    """Spans by item id or source; under None, those that name neither.

    The file is a JSON list of `[start, end]` or `{"start", "end"}`; JSON Lines like truth.jsonl
    or the output of `analyze`; or one `start,end` on each line.
    """
    text = read_text(path, Settings().max_subtitle_bytes).strip()
    try:
        if not text.startswith(("[", "{")):
            return {None: _table(text)}
        decoder, values, at = json.JSONDecoder(), [], 0
        while at < len(text):
            value, at = decoder.raw_decode(text, at)
            values.append(value)
            while text[at : at + 1].isspace():
                at += 1
        if isinstance(values[0], dict) and "start" in values[0]:
            values = [values]
        return dict(map(_entry, values))
    except (ValueError, TypeError, KeyError, RecursionError, csv.Error) as error:
        cause = f"a record has no {error}" if isinstance(error, KeyError) else error
        raise ConceptreeError("bad_spans", f"Cannot read spans from {path}: {cause}.") from error


def _entry(value: Any) -> tuple[str | None, Spans]:
    name = None
    if isinstance(value, dict):
        name = value.get("id", value.get("source"))
        value = value["concepts"] if "concepts" in value else value["high"]
    pairs = [(span["start"], span["end"]) if isinstance(span, dict) else span for span in value]
    return None if name is None else str(name), tuple(_span(*pair) for pair in pairs)


def _table(text: str) -> Spans:
    """The columns that a header names as the start and the end; with no header, the first two."""
    rows: dict[int, list[str]] = {}
    columns, width, unread = [0, 1], 0, ""  # the header's, and a line that may be a header
    for number, line in enumerate(text.lower().split("\n"), 1):
        # The first separator that gives two times, so that a label may hold any other.
        for mark in "\t;, " if line.strip() else "":
            split = csv.reader([line], delimiter=mark, skipinitialspace=True)
            cells = [cell.strip() for cell in next(split)]
            numeric = [bool(_NUMBER.fullmatch(cell)) for cell in cells]
            if max(columns) < len(cells) and all(numeric[column] for column in columns):
                rows[number] = [cells[column] for column in columns]
                if mark == "," and any(numeric[width or 3 :]) and "." not in line:
                    raise ValueError(f"line {number} may have decimal commas. Write 4.5 for 4,5")
                if unread and not width and (any(numeric[2:3]) or re.search(_NOT_A_SECOND, unread)):
                    raise ValueError(f"name the columns of seconds start and end, not {unread!r}")
                break
            named = [[at for at, c in enumerate(cells) if edge.fullmatch(c)] for edge in _EDGES]
            if mark != " " and all(named) and named[0] != named[1] and not any(numeric):
                columns, width = [found[0] for found in named], len(cells)
                break
        else:
            if re.search(r"\d", line):
                raise ValueError(f"line {number} is not a start and an end in seconds, like 4.5,12")
            unread = line.strip()[:80] or unread
    if not rows:
        raise ValueError("it has none")
    commas = [cell for row in rows.values() for cell in row if "," in cell]
    if commas and all(map(_THOUSANDS.fullmatch, commas)):
        raise ValueError(f"the comma in {commas[0]} may mark decimals or thousands. Write a point")
    return tuple(
        _span(*(cell.replace(",", ".") for cell in row), place=f"line {number}: ")
        for number, row in rows.items()
    )


def _span(start: Any, end: Any, *, place: str = "") -> tuple[float, float]:
    if not 0 <= float(start) <= float(end) < math.inf:
        raise ValueError(f"{place}{start} to {end} is not a span of seconds")
    return float(start), float(end)
