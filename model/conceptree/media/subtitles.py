"""Subtitles, from a file in any usual format or from a track."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, BinaryIO
from xml.etree import ElementTree

import pysubs2

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import TimedText
from conceptree.core.settings import Settings
from conceptree.core.text import decode_text, read_text
from conceptree.language.codes import wanted_language
from conceptree.media.cues import Cue, spoken_lines
from conceptree.media.isolation import in_child
from conceptree.media.probe import check_length
from conceptree.media.reader import Reader, packet_time
from conceptree.media.tracks import Media
from conceptree.media.transcripts import is_transcript, transcript_cues

SUFFIXES = (".srt", ".vtt", ".sbv", ".ass", ".ssa", ".ttml", ".dfxp", ".json3", ".srv3")
_TIME = r"(?:(\d{1,4}):)?(\d{1,2}):(\d{1,2})(?:[.,:](\d{1,3})\d*)?"
_TIMING = re.compile(rf"\s*{_TIME}(?:\s*-+>\s*|,(?=\d+:\d\d:)){_TIME}(?:\s.*)?")
_SIGNATURE = re.compile(
    r"\s*(?:WEBVTT|\[Script Info\]|(?:<[?!][^>]*>\s*)*<(?:\w+:)?(?:tt|timedtext|transcript)[\s>]"
    r'|\{.*"(?:wireMagic|tStartMs)")',
    re.S,
)
# The other formats of pysubs2, whose own detection takes any line with two times for SubRip.
_OTHERS = re.compile(
    r'\A\s*+(?:(?i:<SAMI>)|\{\s*"info"\s*:.*"(?:styles|events)")|^\[V4\+? Styles'
    r"|^ *+(?:\{ *\d+ *\} *\{ *\d+ *\}|\[-?\d+\]\[-?\d+\]|\d\d?:\d\d:\d\d:(?!\d\d\b))[^\n]",
    re.S | re.M,
)
_PGN_TAG = re.compile(r'\s*+\[\w+ "')
_HEAD_BYTES = 2**14
_NOT_SPEECH = re.compile(r"(?:sign|song|karaoke|lyric|op|ed)s?(?![a-z])", re.I)  # a style's name


def is_subtitle_file(path: Path) -> bool:
    """By how it starts."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = decode_text(file.read(_HEAD_BYTES)).rstrip("\0")
    except OSError:
        return False
    return "\0" not in head and _is_timed(head)


def _is_timed(head: str) -> bool:
    if _SIGNATURE.match(head) or any(map(_TIMING.fullmatch, head.split("\n"))):
        return True
    # A game's comments may hold anything.
    return not _PGN_TAG.match(head) and (is_transcript(head) or bool(_OTHERS.search(head)))


def read_subtitles(path: Path, language: str | None = None) -> list[TimedText]:
    """The format is known by content, not by name. `language` chooses between two in each cue."""
    try:
        text = read_text(path, Settings().max_subtitle_bytes)
    except ConceptreeError as error:
        code = "bad_subtitles" if error.code == "not_text" else error.code
        raise ConceptreeError(code, f"Subtitles: {error.message}") from error
    if cues := list(_timed_blocks(text)):
        return spoken_lines(cues, language)
    if text.lstrip().startswith("WEBVTT") and "-->" not in text:
        return []
    head = text[:_HEAD_BYTES]
    if not (_SIGNATURE.match(head) or _OTHERS.match(head)) and is_transcript(head):
        return spoken_lines(transcript_cues(text, head), language)
    try:  # in a child: some of pysubs2's patterns take quadratic time, and let no thread run
        return spoken_lines(in_child(other_cues, path, text), language)
    except ConceptreeError as error:
        cause = "has no timed lines that can be read" if text.strip() else "is empty"
        message = f"The subtitle file {cause}. Give SubRip (.srt) or WebVTT (.vtt)."
        raise ConceptreeError("bad_subtitles", message) from error


def subtitles_alone(path: Path, language: str | None, speech: bool) -> list[TimedText]:
    """The lines of a subtitle file that is all there is to analyse."""
    if not speech:
        message = "A subtitle file holds nothing but speech, and speech is turned off."
        raise ConceptreeError("nothing_to_analyze", message)
    if not (lines := read_subtitles(path, wanted_language(language))):
        raise ConceptreeError("nothing_to_analyze", "The subtitle file holds no spoken line.")
    check_length(lines[-1].end, Settings().max_video_seconds)
    return lines


def other_cues(file: BinaryIO, text: str) -> Iterator[Cue]:
    """The cues of YouTube's formats, of TTML, and of any that pysubs2 knows."""
    text = text.strip()
    if text.startswith("{") and '"tStartMs"' in text:
        for event in json.loads(text)["events"]:
            said = "".join(part.get("utf8", "") for part in event.get("segs", []))
            yield _lasting(event["tStartMs"] / 1000, event.get("dDurationMs", 0) / 1000, said)
    elif text.startswith("<") and _SIGNATURE.match(text[:_HEAD_BYTES]):
        root = ElementTree.fromstring(text)
        yield from _youtube_xml(root) if root.tag in ("timedtext", "transcript") else _ttml(root)
    else:
        for line in pysubs2.SSAFile.from_string(text):
            if not line.is_comment:
                yield Cue(line.start / 1000, line.end / 1000, _substation(line.style, line.text))


def _lasting(start: float, seconds: float, text: str) -> Cue:
    return Cue(start, start + seconds, text.split("\n"))


def _youtube_xml(root: ElementTree.Element) -> Iterator[Cue]:
    """srv3 and srv2 count in milliseconds, and srv1 in seconds."""
    for cue in (*root.iter("p"), *root.iter("text")):
        for line_break in cue.iter("br"):
            line_break.text = "\n"
        start, length, unit = ("t", "d", 1000) if "t" in cue.attrib else ("start", "dur", 1)
        seconds = float(cue.attrib[start]) / unit, float(cue.get(length, 0)) / unit
        yield _lasting(*seconds, "".join(cue.itertext()))


def _ttml(root: ElementTree.Element) -> Iterator[Cue]:
    """ttconv resolves the times, each to an offset from that of the enclosing element."""
    from ttconv import model
    from ttconv.imsc.reader import to_model

    def text_of(element: Any) -> str:
        if isinstance(element, model.Text):
            return re.sub(r"\s+", " ", element.get_text())
        if isinstance(element, model.Rt):  # a pronunciation, above its word
            return ""
        return "\n" if isinstance(element, model.Br) else "".join(map(text_of, element))

    def cues(element: Any, origin: float, until: float) -> Iterator[Cue]:
        start = origin + float(element.get_begin() or 0)
        end = until if element.get_end() is None else origin + float(element.get_end())
        untimed = element.get_begin() is None and all(
            (isinstance(child, model.Span | model.Br) and not text_of(child).strip())
            or (isinstance(child, model.Span) and child.get_begin() is not None)
            for child in element
        )
        if isinstance(element, model.Body | model.Div) or (
            isinstance(element, model.P) and untimed
        ):
            for child in element:
                yield from cues(child, start, end) if text_of(child).strip() else ()
        else:
            yield Cue(start, max(start, end), text_of(element).split("\n"))

    for element in root.iter():  # DFXP is TTML under the namespaces of its drafts
        element.tag = _standard(element.tag)
        element.attrib = {_standard(name): value for name, value in element.attrib.items()}
    if (body := to_model(ElementTree.ElementTree(root)).get_body()) is not None:
        yield from cues(body, 0, 0)


def _standard(name: str) -> str:
    return re.sub(r"/2006/\d\d/ttaf1", "/ns/ttml", name)


def _substation(style: str, text: str) -> list[str]:
    """No rows for a drawing, a sign or a song."""
    if _NOT_SPEECH.match(style) or re.search(r"\\p[1-9]", text):
        return []
    return re.split(r"\\[Nn]|\n", re.sub(r"\{[^{}]*\}", "", text).replace(r"\h", " "))


def _timed_blocks(text: str) -> Iterator[Cue]:
    """SubRip, WebVTT and SBV. pysubs2 would read their notes, styles and cue names as speech."""
    rows = text.split("\n")
    webvtt, numbered = text.lstrip().startswith("WEBVTT"), re.match(r"\s*\d+\s*\n", text)
    timings = {}
    for at, row in enumerate(rows):
        if match := _TIMING.fullmatch(row):
            timings[at] = match
        elif "-->" in row and re.match(r"\s*-?\d+:\d", row) and any(map(str.strip, rows[at + 1 :])):
            raise ConceptreeError(
                "bad_subtitles",
                f"Line {at + 1} of the subtitles, {row.strip()[:60]!r}, is no span of time. "
                "Write it as 00:01:02,500 --> 00:01:05,000.",
            )
        elif "-->" in row and re.match(r"\s*\d+:\d", row):
            rows[at] = ""  # the file was cut short here
    for at, until in pairwise([*timings, len(rows)]):
        body = rows[at + 1 : until]
        filled = [row for row in body if row.strip()]
        if until < len(rows) and filled:
            touches_next = bool(body[-1].strip())
            named = webvtt and touches_next and len(body) > 1 and not body[-2].strip()
            if named or (filled[-1].strip().isdecimal() and (touches_next or numbered)):
                body = body[: len(body) - 1 - body[::-1].index(filled[-1])]  # the next cue's name
        said = re.split(r"\n[^\S\n]*\n(?:NOTE|STYLE|REGION)\s", "\n".join(["", *body, ""]))[0]
        times = timings[at].groups("0")
        yield Cue(_seconds(*times[:4]), _seconds(*times[4:]), said.split("\n"))


def _seconds(hours: str, minutes: str, seconds: str, fraction: str) -> float:
    return round(int(hours) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}"), 3)


def embedded_cues(file: BinaryIO, media: Media, track: int, most_bytes: int) -> Iterator[Cue]:
    """The cues of one of a file's text tracks. It decodes, so it runs through `in_child`."""
    with Reader(file, media.largest_side, media.origin) as reader:
        stream = reader.stream(track)
        for packet in reader.packets(track):
            if (most_bytes := most_bytes - packet.size) < 0:
                return
            if (start := packet_time(packet)) is None:
                continue
            end = start + float((packet.duration or 0) * packet.time_base)
            for subtitle in reader.decode(stream, packet):
                # FFmpeg gives every kind of text as a SubStation event.
                _, _, style, *_, text = subtitle.ass.decode("utf-8", "replace").split(",", 8)
                yield Cue(start, end, _substation(style, text))
