"""A transcript from Whisper, which hears only the stretches that have a voice in them."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain, groupby, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter1d

from conceptree.core.hierarchy import TimedText
from conceptree.core.progress import Progress
from conceptree.encoders import whisper
from conceptree.language.codes import tagged_language
from conceptree.language.pantry import foods_in
from conceptree.language.scripts import word_count
from conceptree.language.tokens import tokens
from conceptree.media.cues import is_spoken
from conceptree.media.isolation import in_child
from conceptree.media.lines import sentences, sentences_with_words, whole_words
from conceptree.media.sound import RATE, Samples, mono_pieces
from conceptree.media.tracks import Media

_HEARD_AT_ONCE = 30 * RATE  # Whisper costs the same for less
_SEARCHED_AT_ONCE = 60 * RATE
_LONGEST_STRETCH = 12.0  # seconds: short ones pack tightly into what is heard at once
_VOTERS = 4  # passages
_SURE_OF_LANGUAGE, _ENOUGH_TO_TELL = 0.8, 3.0  # a probability; seconds
_WORTH_HEARING_AGAIN = 3.0  # seconds of voice without a word
_BLOCK = RATE // 10
# Sound is turned up until its peak within this many blocks is this high, by at most this much.
_PEAK_REACH, _LEAST_PEAK, _MOST_GAIN = 50, 0.25, 100.0
_SHORT_VIDEO = 120.0  # seconds
# What Whisper writes for a noise or a distant voice, having learned from videos that end so.
_THANKS = re.compile(r"\W*\b(?:thank you(?: very much| so much)?|thanks)(?: for watching)?", re.I)
_PHANTOM = re.compile(rf"(?:{_THANKS.pattern}|\W*you|\W*bye)+\W*", re.I)
_SCRAP = 5  # words
_KITCHEN_WORDS = (
    "A recipe: peel, chop, dice, stir, whisk, sear, saute, simmer, broil. Skillet, Dutch oven, air "
    "fryer, Instant Pot. Salt, olive oil, butter, garlic, scallions, cilantro, cumin, paprika, "
    "flour, broth, noodles."
)
_FOODS_OF_A_RECIPE = 2  # in a passage
_SAME_SPEECH = 0.7  # of its words, for a second hearing to be no echo of its hint


@dataclass(frozen=True)
class Heard:
    """A word's text starts with the space that goes before it, in scripts that have one."""

    words: list[TimedText]
    language: str | None

    @property
    def lines(self) -> list[TimedText]:
        return sentences(self.words)


@dataclass(frozen=True)
class _Passage:
    """Stretches of voice, each with its first sample's place in the video, joined end to end."""

    stretches: list[tuple[int, Samples]]

    @property
    def samples(self) -> Samples:
        return np.concatenate([samples for _, samples in self.stretches])

    @property
    def seconds(self) -> float:
        return sum(len(samples) for _, samples in self.stretches) / RATE

    def halves(self) -> list["_Passage"]:
        """Parted at the pause nearest its middle, or else at a quiet moment there."""
        stretches = self.stretches
        if len(stretches) == 1:
            ((start, samples),) = stretches
            peaks = _peaks(samples)
            third = len(peaks) // 3
            cut = (third + int(peaks[third:-third].argmin())) * _BLOCK + _BLOCK // 2
            stretches = [(start, samples[:cut]), (start + cut, samples[cut:])]
        ends = np.cumsum([len(samples) for _, samples in stretches])
        count = int(np.abs(ends[:-1] - ends[-1] / 2).argmin()) + 1
        return [_Passage(stretches[:count]), _Passage(stretches[count:])]

    def without(self, words: list[TimedText]) -> list["_Passage"]:
        """Each longer run of its stretches in which none of these words starts."""

        def is_heard(stretch: tuple[int, Samples]) -> bool:
            start, samples = stretch
            return any(-0.01 <= x.start - start / RATE < len(samples) / RATE for x in words)

        runs = [
            _Passage(list(run)) for heard, run in groupby(self.stretches, is_heard) if not heard
        ]
        return [run for run in runs if _WORTH_HEARING_AGAIN <= run.seconds < self.seconds]

    def in_video(self, word: TimedText) -> TimedText:
        """A word of the passage, on the video's clock and within one stretch."""
        edges = np.cumsum([0, *(len(samples) for _, samples in self.stretches)]) / RATE
        at = int(np.searchsorted(edges[1:-1], (word.start + word.end) / 2))
        span = np.clip([word.start, word.end], edges[at], edges[at + 1])
        start, end = (span - edges[at] + self.stretches[at][0] / RATE).round(2).tolist()
        return TimedText(start=start, end=end, text=word.text)


class _Encoded(NamedTuple):
    passage: _Passage
    hearing: whisper.Hearing
    languages: dict[str, float]


_Word = tuple[TimedText, str]  # with its language


def whisper_size(setting: str, length: float) -> str:
    """A short video is spoken fast and over music, and has the time for a larger model."""
    if setting != "auto":
        return setting
    return "small" if length <= _SHORT_VIDEO else "base"


def transcribe(
    path: Path, media: Media, size: str, language: str | None, progress: Progress
) -> Heard:
    """The words of the first sound track with speech, and the language of most of them.

    Tracks in the given language come first. Without a voice, Whisper is not even loaded.
    """
    progress("speech", 0.0)
    kept: list[TimedText] = []
    for sound in sorted(
        media.sounds, key=lambda x: bool(language) and tagged_language(x.language) != language
    ):
        with closing(in_child(mono_pieces, path, media, sound.track)) as pieces:
            passages = _passages(_voiced(_reported(pieces, media.length, progress)))
            words = list(_heard(passages, size, language, media.length <= _SHORT_VIDEO))
        kept = [
            word
            for line, its_words in sentences_with_words(whole_words(word for word, _ in words))
            if line.end > line.start and is_spoken(line.text)
            for word in its_words
        ]
        if kept := [] if _is_background(sentences(kept)) else kept:
            break
    progress("speech", 1.0)
    if not kept:
        return Heard([], None)
    seconds: defaultdict[str, float] = defaultdict(float)
    for word, spoken_in in words:
        seconds[spoken_in] += word.end - word.start
    return Heard(kept, max(seconds, key=seconds.__getitem__))


def _is_background(lines: list[TimedText]) -> bool:
    """Whether a whole track gave only thanks and a scrap: Whisper's guess at voices in a room."""
    rest, thanks = _THANKS.subn("", " ".join(line.text for line in lines))
    return thanks > 0 and word_count(rest) <= _SCRAP


def _as_a_recipe(hearing: whisper.Hearing, said: list[TimedText]) -> list[TimedText]:
    """English that names foods is heard again, with the kitchen's words in mind."""
    text = "".join(word.text for word in said)
    if len(list(foods_in(text))) < _FOODS_OF_A_RECIPE:
        return said
    again = hearing.words("en", _KITCHEN_WORDS) or []
    both = SequenceMatcher(None, tokens(text), tokens("".join(word.text for word in again)))
    return again if both.ratio() >= _SAME_SPEECH else said


def _heard(
    passages: Iterator[_Passage], size: str, language: str | None, twice: bool = False
) -> Iterator[_Word]:
    """A passage whose own language is in doubt takes that of the few around it."""
    if (first := next(passages, None)) is None:
        return
    model = whisper.load(size)

    def encoded(passage: _Passage) -> _Encoded:
        hearing = whisper.Hearing(model, passage.samples)
        return _Encoded(passage, hearing, {language: 1.0} if language else hearing.languages())

    def write_down(heard: _Encoded, usual: str, again: bool = True) -> list[_Word]:
        passage, own = heard.passage, _likeliest_language([heard])
        sure = heard.languages[own] >= _SURE_OF_LANGUAGE and passage.seconds >= _ENOUGH_TO_TELL
        spoken_in = own if sure else usual
        said = heard.hearing.words(spoken_in)
        if said is None:  # a second of speech always fits, so in less this is a loop
            halves = passage.halves() if passage.seconds > 2 else []
            return [word for half in halves for word in write_down(encoded(half), spoken_in, again)]
        if _PHANTOM.fullmatch("".join(word.text for word in said)):
            return []
        if twice and spoken_in == "en":
            said = _as_a_recipe(heard.hearing, said)
        words = [(passage.in_video(word), spoken_in) for word in said]
        # Whisper may stop early, or pass over what is said in another language.
        for skipped in passage.without([word for word, _ in words]) if again else []:
            words += write_down(encoded(skipped), spoken_in, again=False)
        return sorted(words, key=lambda word: word[0].start)

    with ThreadPoolExecutor(whisper.workers()) as pool:
        ahead = deque(pool.submit(encoded, x) for x in (first, *islice(passages, _VOTERS - 1)))
        voters = deque((future.result() for future in ahead), _VOTERS)
        running: deque[Future[list[_Word]]] = deque()
        while ahead:
            heard = ahead.popleft().result()
            if not any(heard is voter for voter in voters):
                voters.append(heard)
            running.append(pool.submit(write_down, heard, _likeliest_language(voters)))
            ahead.extend(pool.submit(encoded, passage) for passage in islice(passages, 1))
            if len(running) > whisper.workers():
                yield from running.popleft().result()
        for future in running:
            yield from future.result()


def _reported(pieces: Iterable[Samples], length: float, progress: Progress) -> Iterator[Samples]:
    read = 0
    for piece in pieces:
        # Reading runs ahead of transcribing, by about this much.
        progress("speech", read / (length * RATE + _VOTERS * _HEARD_AT_ONCE))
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
        audible = _turned_up(held) if held.any() else held
        found = get_speech_timestamps(audible, options) if held.any() else []
        settled = max(len(held) - RATE, 0)
        if piece is not None and found and found[-1]["end"] > settled:
            settled = found.pop()["start"]  # it may go on in the next piece
        for stretch in found:
            yield offset + stretch["start"], audible[stretch["start"] : stretch["end"]].copy()
        held, offset = held[settled:], offset + settled


def _turned_up(samples: Samples) -> Samples:
    """The detector takes soft speech for silence. Sound at a usual level is left as it is."""
    peaks = maximum_filter1d(_peaks(samples), 2 * _PEAK_REACH + 1)
    gains = (_LEAST_PEAK / peaks.clip(min=_LEAST_PEAK / _MOST_GAIN)).clip(min=1)
    smooth = np.interp(np.arange(len(samples)) / _BLOCK - 0.5, np.arange(len(gains)), gains)
    return np.asarray(samples * smooth, np.float32)


def _peaks(samples: Samples) -> Samples:
    return np.maximum.reduceat(np.abs(samples), np.arange(0, len(samples), _BLOCK))


def _passages(stretches: Iterable[tuple[int, Samples]]) -> Iterator[_Passage]:
    held: list[tuple[int, Samples]] = []
    for start, samples in stretches:
        if held and sum(len(earlier) for _, earlier in held) + len(samples) > _HEARD_AT_ONCE:
            yield _Passage(held)
            held = []
        held.append((start, samples))
    if held:
        yield _Passage(held)


def _likeliest_language(heard: Iterable[_Encoded]) -> str:
    votes: defaultdict[str, float] = defaultdict(float)
    for each in heard:
        for language, probability in each.languages.items():
            votes[language] += probability * each.passage.seconds
    return max(votes, key=votes.__getitem__)
