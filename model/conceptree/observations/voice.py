"""The parts of a sound track that have a voice in them, packed into passages to be heard."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter1d

from conceptree.encoders.words import Word
from conceptree.media.sound import RATE, Samples

Span = tuple[float, float]  # seconds of the video

_LONGEST_PASSAGE = 29 * RATE  # Whisper hears 30 seconds at a time
_SHORTEST_PASSAGE = 6 * RATE  # a shorter end of a track joins the passage before
_SEARCHED_AT_ONCE = 60 * RATE
_LONGEST_STRETCH = 12.0  # seconds: short ones pack tightly into a passage
_MARGIN = RATE  # heard on either side of a voice, since under music the detector is late
_CONTEXT = 2 * RATE  # of each neighbouring passage: words are lost at the very edge of a sound
_BLOCK = RATE // 10
# Sound is turned up until its peak within this many blocks is this high, by at most this much.
_PEAK_REACH, _LEAST_PEAK, _MOST_GAIN = 50, 0.25, 100.0
_WORD_REACH = 0.25  # seconds by which a word's sound may outlast its times
_SHORTEST_GAP = 0.8  # seconds of voice: less is a breath or a laugh


class Stretch(NamedTuple):
    """Unbroken sound, from the video's sample `first`."""

    first: int
    samples: Samples

    def cut(self, first: int, last: int) -> "Stretch":
        first = max(first, self.first)
        return Stretch(first, self.samples[first - self.first : max(last - self.first, 0)])


@dataclass(frozen=True)
class Passage:
    """Stretches joined end to end. `voice` is where they have one, less the neighbours' ends."""

    stretches: list[Stretch]
    voice: list[Span]
    span: Span  # without the neighbours' ends

    @property
    def samples(self) -> Samples:
        return np.concatenate([samples for _, samples in self.stretches])

    @property
    def seconds(self) -> float:
        """Of voice."""
        return sum(end - start for start, end in self.voice)

    def around(self, span: Span, margin: float = 0.0) -> "Passage":
        """The part of it in this span, with `margin` seconds of sound on either side."""
        first, last = round((span[0] - margin) * RATE), round((span[1] + margin) * RATE)
        stretches = [stretch.cut(first, last) for stretch in self.stretches]
        voice = [(max(start, span[0]), min(end, span[1])) for start, end in self.voice]
        return Passage(
            [x for x in stretches if len(x.samples)], [x for x in voice if x[0] < x[1]], span
        )

    def holds(self, word: Word) -> bool:
        return self.span[0] < word.end and word.start < self.span[1]

    def gaps(self, words: Sequence[Word]) -> list[Span]:
        """Each span between two of these words that has a voice in it all the same."""
        starts = [self.span[0], *(word.end + _WORD_REACH for word in words)]
        ends = [*(word.start - _WORD_REACH for word in words), self.span[1]]
        between = [self.around(x) for x in zip(starts, ends, strict=True) if x[0] < x[1]]
        return [(x.voice[0][0], x.voice[-1][1]) for x in between if x.seconds >= _SHORTEST_GAP]

    def in_video(self, words: Iterable[Word]) -> list[Word]:
        """Words that are timed by `samples`, on the video's clock."""
        edges = np.cumsum([0, *(len(samples) for _, samples in self.stretches)]) / RATE
        placed = []
        for word in words:
            at = int(np.searchsorted(edges[1:-1], (word.start + word.end) / 2))
            span = np.clip([word.start, word.end], edges[at], edges[at + 1])
            start, end = (span - edges[at] + self.stretches[at].first / RATE).round(2).tolist()
            placed.append(word.model_copy(update={"start": start, "end": end}))
        return placed


def passages(pieces: Iterable[Samples]) -> Iterator[Passage]:
    """The voice in a track, which comes from second 0 in pieces of any length."""
    before: list[Stretch] = []
    for own, following in pairwise(chain(_packed(_voiced(pieces)), [[]])):
        stretches = [stretch for stretch, _ in own]
        end = stretches[-1].first + len(stretches[-1].samples)
        after = [x.cut(end, end + _CONTEXT) for x, _ in following]
        span = stretches[0].first / RATE, end / RATE
        before = [x.cut(stretches[0].first - _CONTEXT, end) for x in before]
        yield Passage(_fused(before + stretches + after), [voice for _, voice in own], span)
        before = stretches


def _fused(stretches: list[Stretch]) -> list[Stretch]:
    """Those that touch, as one."""
    fused: list[Stretch] = []
    for first, samples in stretches:
        if fused and fused[-1].first + len(fused[-1].samples) == first:
            fused[-1] = Stretch(fused[-1].first, np.concatenate([fused[-1].samples, samples]))
        elif len(samples):
            fused.append(Stretch(first, samples))
    return fused


def _packed(voiced: Iterable[tuple[Stretch, Span]]) -> Iterator[list[tuple[Stretch, Span]]]:
    def length(run: list[tuple[Stretch, Span]]) -> int:
        return sum(len(stretch.samples) for stretch, _ in run)

    full: list[tuple[Stretch, Span]] = []
    held: list[tuple[Stretch, Span]] = []
    for each in voiced:
        if held and length([*held, each]) > _LONGEST_PASSAGE:
            if full:
                yield full
            full, held = held, []
        held.append(each)
    yield from filter(None, [full + held] if length(held) < _SHORTEST_PASSAGE else [full, held])


def _voiced(pieces: Iterable[Samples]) -> Iterator[tuple[Stretch, Span]]:
    """Each voice that Silero's detector finds, and the sound around it."""
    from faster_whisper.vad import VadOptions, get_speech_timestamps

    options = VadOptions(
        min_speech_duration_ms=150,
        max_speech_duration_s=_LONGEST_STRETCH,
        min_silence_duration_ms=200,
        speech_pad_ms=0,
    )
    held, offset = np.zeros(0, np.float32), 0
    for piece in chain(pieces, [None]):
        if piece is not None:
            held = np.concatenate([held, piece])
            if len(held) < _SEARCHED_AT_ONCE:
                continue
        audible = _turned_up(held) if held.any() else held
        found = get_speech_timestamps(audible, options) if held.any() else []
        middles = [(one["end"] + other["start"]) // 2 for one, other in pairwise(found)]
        settled = max(len(held) - 2 * _MARGIN, 0)
        for voice, (low, high) in zip(found, pairwise([0, *middles, len(held)]), strict=False):
            first, last = max(voice["start"] - _MARGIN, low), min(voice["end"] + _MARGIN, high)
            if piece is not None and last > settled:
                settled = first  # it may go on in the next piece
                break
            span = (offset + voice["start"]) / RATE, (offset + voice["end"]) / RATE
            yield Stretch(offset + first, audible[first:last].copy()), span
        held, offset = held[settled:], offset + settled


def _turned_up(samples: Samples) -> Samples:
    """The detector takes soft speech for silence. Sound at a usual level is left as it is."""
    peaks = np.maximum.reduceat(np.abs(samples), np.arange(0, len(samples), _BLOCK))
    peaks = maximum_filter1d(peaks, 2 * _PEAK_REACH + 1)
    gains = (_LEAST_PEAK / peaks.clip(min=_LEAST_PEAK / _MOST_GAIN)).clip(min=1)
    smooth = np.interp(np.arange(len(samples)) / _BLOCK - 0.5, np.arange(len(gains)), gains)
    return np.asarray(samples * smooth, np.float32)
