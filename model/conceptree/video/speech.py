"""A transcript from Whisper, which hears only the stretches that have a voice in them."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from conceptree.encoders import whisper
from conceptree.hierarchy import TimedText
from conceptree.progress import Progress
from conceptree.video.isolation import in_child
from conceptree.video.media import Media
from conceptree.video.sound import RATE, Samples, mono_pieces
from conceptree.video.subtitles import is_spoken

_HEARD_AT_ONCE = 30 * RATE  # Whisper costs the same for less
_SEARCHED_AT_ONCE = 60 * RATE
_LONGEST_STRETCH = 12.0  # seconds: short ones pack tightly into what is heard at once
_SURE_OF_LANGUAGE = 0.7
_PASSAGES_FOR_LANGUAGE = 3
_LEAST_LOG_PROBABILITY = -1.2  # below it, Whisper is guessing at music or noise
_MOST_REPETITIVE = 2.4  # the compression ratio of a decoder that is stuck in a loop


@dataclass(frozen=True)
class _Passage:
    """Stretches of voice, each with its first sample's place in the video, joined end to end."""

    stretches: list[tuple[int, Samples]]

    @property
    def samples(self) -> Samples:
        return np.concatenate([samples for _, samples in self.stretches])

    def in_video(self, start: float, end: float) -> tuple[float, float]:
        """A span of the passage, on the video's clock."""
        edges = np.cumsum([0, *(len(samples) for _, samples in self.stretches)]) / RATE
        start, end = min(start, edges[-1]), min(end, edges[-1])
        # Whisper's times are rough: one that is close to a join belongs on the line's side of it.
        slack = min(0.5, (end - start) / 2)
        first, last = np.searchsorted(edges[1:-1], [start + slack, end - slack])
        return (
            float(self.stretches[first][0] / RATE + max(0.0, start - edges[first])),
            float(self.stretches[last][0] / RATE + min(end, edges[last + 1]) - edges[last]),
        )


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
        language = language or _spoken_language(model, opening)
        lines: list[TimedText] = []
        with ThreadPoolExecutor(whisper.workers()) as pool:
            running: deque[Future[list[TimedText]]] = deque()
            for passage in chain(opening, passages):
                running.append(pool.submit(_lines, model, passage, language))
                if len(running) > whisper.workers():
                    lines += running.popleft().result()
            for future in running:
                lines += future.result()
    progress("speech", 1.0)
    return lines, language if lines else None


def _reported(pieces: Iterable[Samples], length: float, progress: Progress) -> Iterator[Samples]:
    read = 0
    for piece in pieces:
        # Reading runs ahead of transcribing, by about this much.
        progress("speech", read / (length * RATE + whisper.workers() * _HEARD_AT_ONCE))
        read += len(piece)
        yield piece


def _voiced(pieces: Iterable[Samples]) -> Iterator[tuple[int, Samples]]:
    """Each stretch of voice, with the place of its first sample."""
    from faster_whisper.vad import VadOptions, get_speech_timestamps

    options = VadOptions(
        min_speech_duration_ms=200,
        max_speech_duration_s=_LONGEST_STRETCH,
        min_silence_duration_ms=500,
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


def _spoken_language(model: Any, passages: list[_Passage]) -> str:
    votes: Counter[str] = Counter()
    for passage in passages:
        language, probability, _ = model.detect_language(passage.samples)
        votes[language] += probability
        if probability >= _SURE_OF_LANGUAGE:
            break
    return votes.most_common(1)[0][0]


def _lines(model: Any, passage: _Passage, language: str) -> list[TimedText]:
    segments, _ = model.transcribe(
        passage.samples,
        language=language,
        beam_size=1,
        best_of=1,
        temperature=(0.0, 0.4),
        condition_on_previous_text=False,
    )
    lines = []
    for segment in segments:
        start, end = passage.in_video(segment.start, segment.end)
        if (
            end - start > 0.01
            and is_spoken(segment.text)
            and segment.avg_logprob > _LEAST_LOG_PROBABILITY
            and segment.compression_ratio < _MOST_REPETITIVE
        ):
            text = segment.text.strip()
            lines.append(TimedText(start=round(start, 2), end=round(end, 2), text=text))
    return lines
