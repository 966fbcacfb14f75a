"""What subtitles put on screen, reduced to what is said: each phrase once, one line at a time."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from conceptree.core.hierarchy import TimedText
from conceptree.language.codes import language_of, likelier_language
from conceptree.language.english import is_latin
from conceptree.language.scripts import UNSPACED, ends_sentence, word_count
from conceptree.media.lines import sentences

_MARKUP = re.compile(r"<rt\b[^<>]*>[^<>]*|</?[A-Za-z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}|&#\d{9,};?")
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f]")
_SOUNDS = re.compile(r"\[[^\[\]]*\]:?|［[^［］]*］|>>+|^[^\S\n]*[-–](?=\s|[^\W\d])", re.M)
_SUNG = re.compile(r"[♪♫🎵🎶]+(?:[^♪♫🎵🎶]*[♪♫🎵🎶]+|.*)|^# .* #$", re.M)
_ASIDE = re.compile(r"[(（][^()（）]{0,200}[)）]|(?<!\S)\*[^*\s][^*]{0,200}\*(?!\S)")
_NOISE = re.compile(r"\b(?:laugh|chuckl|sigh|cough|music|applau|sizzl|beep|inaudible|clears)", re.I)
_LABEL = re.compile(r"^[^\S\n]*([^\W\d][\w.'’ -]{0,24}?) ?[:：](?!\d|//)", re.M)
_HEADING = re.compile(
    r"step|part|tip|note|warning|ingredient|method|option|paso|étape|schritt", re.I
)
_TOUCHING = 0.25  # seconds between cues that still roll into each other
_LONGEST_WORD = 1.0
_MOST_ROLLING_ROWS = 15  # a whole screen of broadcast captions
_MOSTLY = 0.7
_CUES_SAMPLED = 60


class Cue(NamedTuple):
    """What is on screen for a while, row by row."""

    start: float
    end: float
    rows: list[str]


def is_spoken(text: str) -> bool:
    """Whether a line has words, and does not just name a sound, as "[Music]" does."""
    return bool(re.search(r"\w", _ASIDE.sub("", _said([text]))))


def spoken_lines(cues: Iterable[Cue], language: str | None = None) -> list[TimedText]:
    """In order, and never overlapping. Of cues in two languages, `language`, else the upper one."""
    plain = [
        Cue(start, end, rows)
        for start, end, raw in sorted(cues, key=lambda cue: cue.start)
        if (rows := _rows(_said(raw)))
    ]
    if _are_readings(plain):
        return []
    lines: list[TimedText] = []
    before = Cue(0, 0, [])
    for start, end, rows in _in_one_language(_without_speakers(_together(plain)), language):
        text = _new_text(before.rows, rows) if start <= before.end + _TOUCHING else " ".join(rows)
        if not text and rows == before.rows and lines and lines[-1].end >= round(before.end, 3):
            lines[-1].end = max(lines[-1].end, round(end, 3))  # drawn again, to mark another word
        before = Cue(start, end, rows)
        end = max(end, start + 0.001)  # some tools give a word no time at all
        if end > 0 and re.search(r"\w", text):
            lines.append(TimedText(start=round(max(start, 0), 3), end=round(end, 3), text=text))
    for line, following in pairwise(lines):
        following.start = max(following.start, round(line.start + 0.001, 3))
        following.end = max(following.end, round(following.start + 0.001, 3))
        line.end = min(line.end, following.start)
    word_by_word = (
        len(lines) > 3
        and median(word_count(line.text) for line in lines) <= 2
        and median(line.end - line.start for line in lines) <= _LONGEST_WORD
    )
    if not word_by_word:
        return lines
    return sentences(line.model_copy(update={"text": f" {line.text}"}) for line in lines)


def _rows(text: str) -> list[str]:
    return [" ".join(row.split()) for row in text.split("\n") if row.strip()]


def _said(rows: list[str]) -> str:
    """Without markup, lyrics or named sounds, any of which may run over several rows."""
    text = "\n".join(_CONTROLS.sub("", html.unescape(_MARKUP.sub("", row))) for row in rows)
    text = _SUNG.sub(" ", _SOUNDS.sub(" ", unicodedata.normalize("NFC", text)))

    def unless_a_sound(aside: re.Match[str]) -> str:
        """ "Add the flour (about a cup)" is spoken."""
        before = text[max(0, aside.start() - 9) : aside.start()].rstrip(" ")
        apart = not before or before.endswith(("\n", ":")) or ends_sentence(before)
        sound = apart or aside[0].isupper() or _NOISE.search(aside[0])
        return " " if sound and not re.search(r"\d", aside[0]) else aside[0]

    return _ASIDE.sub(unless_a_sound, text)


def _are_readings(cues: list[Cue]) -> bool:
    """A camera's clock, exposure or position: the same few words around changing numbers."""
    texts = [" ".join(cue.rows) for cue in cues[:_CUES_SAMPLED]]
    numeric = [text for text in texts if len(re.findall(r"\d+", text)) >= 3]
    forms = {re.sub(r"[\W\d_]", "", text) for text in numeric}
    return len(numeric) > _MOSTLY * len(texts) and 2 * len(forms) <= len(numeric)


def _together(cues: list[Cue]) -> list[Cue]:
    """Cues that come and go together are one, and a row drawn twice for an effect counts once."""
    found = []
    for (start, end), run in groupby(cues, lambda cue: cue[:2]):
        rows = [row for cue in run for row in cue.rows]
        found.append(Cue(start, end, list(dict.fromkeys(rows))))
    return found


def _without_speakers(cues: list[Cue]) -> list[Cue]:
    """A name before a colon is in capitals, or comes again. "Step 2:" is no name."""
    labels = Counter(found[1] for cue in cues for row in cue.rows if (found := _LABEL.match(row)))
    names = {
        label
        for label, count in labels.items()
        if word_count(label) <= 3
        and not _HEADING.match(label)
        and (label.isupper() or (count > 1 and (label.istitle() or UNSPACED.match(label))))
    }

    def bare(found: re.Match[str]) -> str:
        return "" if found[1] in names else found[0]

    stripped = (cue._replace(rows=_rows(_LABEL.sub(bare, "\n".join(cue.rows)))) for cue in cues)
    return [cue for cue in stripped if cue.rows]


def _in_one_language(cues: list[Cue], wanted: str | None) -> list[Cue]:
    def language(*rows: str) -> str | None:
        return language_of([TimedText(start=0, end=0, text=row) for row in rows])

    double = [cue.rows for cue in cues if len(cue.rows) > 1]
    if not double or len(double) < _MOSTLY * len(cues):
        return cues
    if len(double) == 1 and is_latin(double[0][0]) == is_latin(double[0][-1]):
        return cues
    upper, lower = (language(*(rows[side] for rows in double)) for side in (0, -1))
    if not upper or not lower or upper == lower:
        return cues
    kept, other = (lower, upper) if wanted == lower else (upper, lower)

    def own(rows: list[str]) -> list[str]:
        if len(rows) == 1:
            return rows
        # Either language may be wrapped, so each row between the outer ones is judged.
        inner = [row for row in rows[1:-1] if likelier_language(row, kept, other) == kept]
        return [rows[0], *inner] if kept == upper else [*inner, rows[-1]]

    # The halves of one sentence can pass for two languages, if those are close or it is short.
    sample = double[:_CUES_SAMPLED]
    told_apart = sum(
        [likelier_language(rows[side], upper, lower) for side in (0, -1)] == [upper, lower]
        for rows in sample
    )
    if told_apart < _MOSTLY * len(sample):
        return cues
    return [cue._replace(rows=own(cue.rows)) for cue in cues]


def _new_text(before: list[str], rows: list[str]) -> str:
    """What a cue adds to the one before: rows scroll up, and the last may grow word by word."""
    new = " ".join(rows) + " "
    for shared in range(min(len(before), len(rows), _MOST_ROLLING_ROWS), 0, -1):
        if new.startswith(old := " ".join(before[-shared:]) + " "):
            return new.removeprefix(old).strip()
    return new.strip()
