"""A file of known times for the high concepts. Any text in it is ignored."""

import json
import re
from pathlib import Path
from typing import Any

from conceptree.errors import ConceptreeError
from conceptree.settings import Settings
from conceptree.text import read_text

Spans = tuple[tuple[float, float], ...]
_NUMBER = r'"?(\d+(?:\.\d+)?)"?'
# One separator throughout, so that decimal commas ("1,5;4,0") are refused and not misread.
_ROW = re.compile(rf"\s*{_NUMBER} *([,;\t ]) *{_NUMBER} *(?:\2.*)?")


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
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        cause = f"a record has no {error}" if isinstance(error, KeyError) else error
        raise ConceptreeError("bad_spans", f"Cannot read spans from {path}: {cause}.") from error


def _entry(value: Any) -> tuple[str | None, Spans]:
    name = None
    if isinstance(value, dict):
        name = value.get("id", value.get("source"))
        value = value["concepts"] if "concepts" in value else value["high"]
    pairs = [(span["start"], span["end"]) if isinstance(span, dict) else span for span in value]
    return None if name is None else str(name), tuple((float(a), float(b)) for a, b in pairs)


def _table(text: str) -> Spans:
    spans = []
    for number, line in enumerate(text.split("\n"), 1):
        if row := _ROW.fullmatch(line):
            spans.append((float(row[1]), float(row[3])))
        elif re.search(r"\d", line):
            raise ValueError(f"line {number} is not a start and an end in seconds, such as 4.5,12")
    return tuple(spans)
