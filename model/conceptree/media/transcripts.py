"""What speech recognisers print and save: Whisper's own forms, and those of its usual ports."""

import json
import re
from collections.abc import Iterator
from statistics import median
from typing import Any

from conceptree.core.errors import ConceptreeError
from conceptree.media.cues import Cue

_CLOCK = r"\d{1,6}(?::\d\d){0,2}(?:[.,]\d{1,20})?"
_LINE = re.compile(rf"^[^\S\n]*+\[ ?({_CLOCK})s? ?-+> ?({_CLOCK})s? ?\](.*)", re.MULTILINE)
_TABLE = re.compile(r"\s*+start([\t,])end\1(?:speaker\1)?text[^\S\n]*\n")
_ROW = re.compile(r"^(\d{1,9})[\t,](\d{1,9})[\t,](.*)", re.MULTILINE)
# Whisper puts the whole text first, so the head of its file may hold nothing else.
_JSON = re.compile(
    r'\s*+(?:\[\s*+)?\{\s*+"(?:(?:text|systeminfo|task)"'
    r'|.*"(?:segments|transcription|chunks)"\s*:\s*\[|.*"start"\s*:.{0,200}"text"\s*:)',
    re.DOTALL,
)
_LISTS = ("segments", "transcription", "chunks")
_SHORTEST_LINE_MS = 100


def is_transcript(head: str) -> bool:
    return bool(_JSON.match(head) or _LINE.search(head) or _milliseconds(head))


def transcript_cues(text: str, head: str) -> list[Cue]:
    """For a text whose head `is_transcript`."""
    if _JSON.match(head):
        try:
            return list(_json_cues(json.loads(text)))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            message = "The JSON is cut short, or holds no timed segments such as Whisper writes."
            raise ConceptreeError("bad_subtitles", message) from error
    lines = _LINE.findall(text)
    return [Cue(_seconds(a), _seconds(b), [said]) for a, b, said in lines] or _milliseconds(text)


def _json_cues(saved: Any) -> Iterator[Cue]:
    if isinstance(saved, dict):
        saved = next((saved[name] for name in _LISTS if name in saved), None)
    end = 0.0
    for segment in saved:
        if "offsets" in segment:  # whisper.cpp
            times = [segment["offsets"][edge] / 1000 for edge in ("from", "to")]
        else:  # Transformers gives a pair, and no end for speech that is cut off
            times = segment.get("timestamp") or [segment["start"], segment["end"]]
        start = end if times[0] is None else float(times[0])
        end = start if times[1] is None else float(times[1])
        if not 0 <= start + end < 1e9:
            raise ValueError("no time")
        yield Cue(start, end, [segment["text"].encode(errors="replace").decode()])


def _milliseconds(text: str) -> list[Cue]:
    """The table that Whisper calls TSV and whisper.cpp CSV. One in whole seconds is not theirs."""
    header = _TABLE.match(text)
    rows = _ROW.findall(text) if header else []
    if not header or not rows or median(int(b) - int(a) for a, b, _ in rows) < _SHORTEST_LINE_MS:
        return []

    def said(cells: str) -> str:
        last = cells.partition(header[1])[2] if "speaker" in header[0] else cells
        quoted = re.fullmatch(r'"(.*)"\s*', last)
        return re.sub(r'["\\]"', '"', quoted[1]) if quoted else last

    return [Cue(int(a) / 1000, int(b) / 1000, [said(cells)]) for a, b, cells in rows]


def _seconds(clock: str) -> float:
    parts = reversed(clock.replace(",", ".").split(":"))
    return round(sum(float(part) * 60.0**place for place, part in enumerate(parts)), 3)
