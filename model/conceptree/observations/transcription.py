"""A transcript from Whisper, which hears only the stretches that have a voice in them."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from pathlib import Path

import numpy as np

from conceptree.core.hierarchy import TimedText
from conceptree.core.progress import Progress
from conceptree.encoders import whisper
from conceptree.media.isolation import in_child
from conceptree.media.lines import sentences
from conceptree.media.sound import RATE, Samples, mono_pieces
from conceptree.media.subtitles import is_spoken
from conceptree.media.tracks import Media

_HEARD_AT_ONCE = 30 * RATE  # Whisper costs the same for less
_SEARCHED_AT_ONCE = 60 * RATE
_LONGEST_STRETCH = 12.0  # seconds: short ones pack tightly into what is heard at once
_PASSAGES_FOR_LANGUAGE = 4
_SHORT_VIDEO = 120.0  # seconds
# What Whisper writes for a noise or a distant voice, having learned from videos that end so.
_PHANTOM = re.compile(
    r"(\W*(thank you( very much| so much)?|thanks)( for watching)?|\W*you|\W*bye)+\W*", re.I
)


@dataclass(frozen=True)
class _Passage:
    """Stretches of voice, each with its first sample's place in the video, joined end to end."""

    stretches: list[tuple[int, Samples]]

    @property
    def samples(self) -> Samples:
        return np.concatenate([samples for _, samples in self.stretches])

    def in_video(self, word: TimedText) -> TimedText:
        """A word of the passage, on the video's clock and within one stretch."""
        edges = np.cumsum([0, *(len(samples) for _, samples in self.stretches)]) / RATE
        at = int(np.searchsorted(edges[1:-1], (word.start + word.end) / 2))
        span = np.clip([word.start, word.end], edges[at], edges[at + 1])
        start, end = (span - edges[at] + self.stretches[at][0] / RATE).round(2).tolist()
        return TimedText(start=start, end=end, text=word.text)


def whisper_size(setting: str, length: float) -> str:
    """A short video is spoken fast and over music, and has the time for a larger model."""
    if setting != "auto":
        return setting
    return "small" if length <= _SHORT_VIDEO else "base"


def transcribe(
    path: Path, media: Media, size: str, language: str | None, progress: Progress
) -> tuple[list[TimedText], str | None]:
    """The spoken lines and their language. Without a voice, Whisper is not even loaded."""
    progress("speech", 0.0)
    with closing(in_child(mono_pieces, path, media)) as pieces:
        passages = _passages(_voiced(_reported(pieces, media.length, progress)))
        opening = list(islice(passages, _PASSAGES_FOR_LANGUAGE))
        if not opening:
            return [], None
        model = whisper.load(size)
        words: list[TimedText] = []
        with ThreadPoolExecutor(whisper.workers()) as pool:
            heard = list(pool.map(lambda first: whisper.Hearing(model, first.samples), opening))
            spoken_in = language or _likeliest_language(heard, opening)

            def write_down(passage: _Passage, hearing: whisper.Hearing | None) -> list[TimedText]:
                hearing = hearing or whisper.Hearing(model, passage.samples)
                said = hearing.words(spoken_in)
                phantom = _PHANTOM.fullmatch("".join(word.text for word in said))
                return [] if phantom else [passage.in_video(word) for word in said]

            running: deque[Future[list[TimedText]]] = deque()
            for passage, hearing in zip_longest(chain(opening, passages), heard):
                running.append(pool.submit(write_down, passage, hearing))
                if len(running) > whisper.workers():
                    words += running.popleft().result()
            for future in running:
                words += future.result()
    progress("speech", 1.0)
    lines = [line for line in sentences(words) if line.end > line.start and is_spoken(line.text)]
    return lines, spoken_in if lines else None


def _reported(pieces: Iterable[Samples], length: float, progress: Progress) -> Iterator[Samples]:
    read = 0
    for piece in pieces:
        # Reading runs ahead of transcribing, by about this much.
        progress("speech", read / (length * RATE + _PASSAGES_FOR_LANGUAGE * _HEARD_AT_ONCE))
        read += len(piece)
        yield piece


def _voiced(pieces: Iterable[Samples]) -> Iterator[tuple[int, Samples]]:
    """Each stretch of voice, with the place of its first sample."""
    from faster_whisper.vad import VadOptions, get_speech_timestamps

    options = VadOptions(
        min_speech_duration_ms=150,
        max_speech_duration_s=_LONGEST_STRETCH,
        min_silence_duration_ms=200,
        speech_pad_ms=250,
    )
    held, offset = np.zeros(0, np.float32), 0
    for piece in chain(pieces, [None]):
        if piece is not None:
            held = np.concatenate([held, piece])
            if len(held) < _SEARCHED_AT_ONCE:
                continue
        found = get_speech_timestamps(held, options) if held.any() else []
        settled = max(len(held) - RATE, 0)
        if piece is not None and found and found[-1]["end"] > settled:
            settled = found.pop()["start"]  # it may go on in the next piece
        for stretch in found:
            yield offset + stretch["start"], held[stretch["start"] : stretch["end"]].copy()
        held, offset = held[settled:], offset + settled


def _passages(stretches: Iterable[tuple[int, Samples]]) -> Iterator[_Passage]:
    held: list[tuple[int, Samples]] = []
    for start, samples in stretches:
        if held and sum(len(earlier) for _, earlier in held) + len(samples) > _HEARD_AT_ONCE:
            yield _Passage(held)
            held = []
        held.append((start, samples))
    if held:
        yield _Passage(held)


def _likeliest_language(heard: list[whisper.Hearing], passages: list[_Passage]) -> str:
    votes: defaultdict[str, float] = defaultdict(float)
    for hearing, passage in zip(heard, passages, strict=True):
        seconds = len(passage.samples) / RATE
        for language, probability in hearing.languages().items():
            votes[language] += probability * seconds
    return max(votes, key=votes.__getitem__)
