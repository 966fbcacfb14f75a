"""WebVTT and SRT: one cue for each concept."""

import html
import re
from collections.abc import Iterable
from typing import IO

from conceptree.core.hierarchy import Concept, TimedText
from conceptree.exports.exportable import Exportable
from conceptree.exports.plain import WORD_JOINER, milliseconds, one_line

# Lenient readers take any line that holds times for the start of a new cue.
_INSIDE_A_TIME = re.compile(r"(?<=\d:)(?=\d{1,2}[.,]\d)")
# SRT has no escapes, and players obey <b>, {\an8} and \N.
_INSIDE_SRT_MARKUP = re.compile(r"(?<=<)(?=[ /]*[A-Za-z])|(?<=[{\\])|(?<=--)(?=>)")


def write_vtt(item: Exportable, out: IO[bytes]) -> None:
    out.write(b"WEBVTT\n\n")
    for number, concept in enumerate(item.concepts, 1):
        out.write(_cue(number, concept, html.escape(concept.caption, quote=False), "."))


def write_srt(item: Exportable, out: IO[bytes]) -> None:
    out.write(srt(TimedText(start=c.start, end=c.end, text=c.caption) for c in item.concepts))


def srt(lines: Iterable[TimedText]) -> bytes:
    return b"".join(
        _cue(number, line, _INSIDE_SRT_MARKUP.sub(WORD_JOINER, one_line(line.text)), ",")
        for number, line in enumerate(lines, 1)
    )


def _cue(number: int, span: Concept | TimedText, text: str, point: str) -> bytes:
    start = milliseconds(span.start)
    end = max(milliseconds(span.end), start + 1)
    text = _INSIDE_A_TIME.sub(WORD_JOINER, one_line(text))
    return f"{number}\n{_time(start, point)} --> {_time(end, point)}\n{text}\n\n".encode()


def _time(total: int, point: str) -> str:
    seconds, fraction = divmod(total, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{point}{fraction:03}"
