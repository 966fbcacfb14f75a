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
    """The first two columns, unless a header has a start and an end."""
    spans, columns = [], [0, 1]
    for number, line in enumerate(text.split("\n"), 1):
        # One separator to a line, so that "1,5;4,0" is never read as 1 to 5.
        unquoted = "".join(line.split('"')[::2])
        separator = next((mark for mark in "\t;" if mark in unquoted), ",")
        spaced = re.match(r"\s*[\d.]+ +\d", line)
        cells = line.split() if spaced else next(csv.reader([line], delimiter=separator), [])
        names = [cell.strip().lower() for cell in cells]
        if "start" in names and "end" in names:
            columns = [names.index("start"), names.index("end")]
        elif re.search(r"\d", line):
            try:
                spans.append(_span(*(cells[column] for column in columns)))
            except (ValueError, IndexError):
                raise ValueError(
                    f"line {number} is not a start and a later end in seconds, such as 4.5,12"
                ) from None
    if not spans:
        raise ValueError("it has none")
    return tuple(spans)


def _span(start: Any, end: Any) -> tuple[float, float]:
    if not 0 <= float(start) <= float(end) < math.inf:
        raise ValueError(f"{start} to {end} is not a span of seconds")
    return float(start), float(end)
