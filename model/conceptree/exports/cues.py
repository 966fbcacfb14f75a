"""WebVTT and SRT: one cue for each concept, with a further row for each of its cautions."""

import html
import re
from collections.abc import Iterable
from typing import IO

from conceptree.core.hierarchy import Concept, TimedText
from conceptree.exports.exportable import Exportable
from conceptree.exports.plain import WORD_JOINER, milliseconds, one_line, warning

# Lenient readers take any line that holds times for the start of a new cue.
_INSIDE_A_TIME = re.compile(r"(?<=\d:)(?=\d{1,2}[.,]\d)")
# SRT has no escapes, and players obey <b>, {\an8} and \N.
_INSIDE_SRT_MARKUP = re.compile(r"(?<=<)(?=[ /]*[A-Za-z])|(?<=[{\\])|(?<=--)(?=>)")


def write_vtt(item: Exportable, out: IO[bytes]) -> None:
    out.write(b"WEBVTT\n\n")
    for number, concept in enumerate(item.concepts, 1):
        rows = [html.escape(row, quote=False) for row in _rows(concept)]
        out.write(_cue(number, concept, rows, "."))


def write_srt(item: Exportable, out: IO[bytes]) -> None:
    for number, concept in enumerate(item.concepts, 1):
        out.write(_srt_cue(number, concept, _rows(concept)))


def srt(lines: Iterable[TimedText]) -> bytes:
    return b"".join(_srt_cue(number, line, [line.text]) for number, line in enumerate(lines, 1))


def _rows(concept: Concept) -> list[str]:
    return [concept.caption, *map(warning, concept.cautions or ())]


def _srt_cue(number: int, span: Concept | TimedText, rows: list[str]) -> bytes:
    plain = [_INSIDE_SRT_MARKUP.sub(WORD_JOINER, one_line(row)) for row in rows]
    return _cue(number, span, plain, ",")


def _cue(number: int, span: Concept | TimedText, rows: list[str], point: str) -> bytes:
    start = milliseconds(span.start)
    end = max(milliseconds(span.end), start + 1)
    text = "\n".join(_INSIDE_A_TIME.sub(WORD_JOINER, one_line(row)) for row in rows)
    return f"{number}\n{_time(start, point)} --> {_time(end, point)}\n{text}\n\n".encode()


def _time(total: int, point: str) -> str:
    seconds, fraction = divmod(total, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{point}{fraction:03}"
