"""A sound track's words, heard passage by passage, and the voice that could not be made out."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from conceptree.core.hierarchy import TimedText
from conceptree.core.progress import Progress
from conceptree.downloads.hub import watcher
from conceptree.encoders.whisper import workers
from conceptree.encoders.words import Word
from conceptree.language.codes import tagged_language
from conceptree.media.cues import is_spoken
from conceptree.media.isolation import in_child
from conceptree.media.lines import sentences, sentences_with_words
from conceptree.media.sound import mono_pieces
from conceptree.media.tracks import Media
from conceptree.observations.listener import Listener, Said
from conceptree.observations.voice import Passage, Span, passages
from conceptree.runtime.residency import unload_models

_TOGETHER = 4  # passages are heard at once, and vote on the language of an unsure one
_SAME_MOMENT = 0.3  # seconds between two hearings of one word
_SEAM_REACH = 1.5  # seconds
_SHORTEST_WORD = 0.02
_ONE_GAP = 2.0  # seconds between two gaps that are reported as one


@dataclass(frozen=True)
class Heard:
    words: list[Word]
    language: str | None  # the one that is spoken longest
    unheard: list[Span]  # a voice, but no word that can be believed

    @property
    def lines(self) -> list[TimedText]:
        return sentences(self.words)


def transcribe(
    path: Path, media: Media, size: str, language: str | None, progress: Progress
) -> Heard:
    """The first sound track with speech. Those in the given language come first.

    Without a voice, no recogniser is even loaded.
    """
    progress("speech", 0.0)
    tried = [Heard([], None, [])]
    for sound in sorted(
        media.sounds, key=lambda x: bool(language) and tagged_language(x.language) != language
    ):
        with closing(in_child(mono_pieces, path, media, sound.track)) as pieces:
            reached = partial(_report, progress, media.length)
            tried.append(hear(passages(pieces), Listener(size, language), reached))
        if tried[-1].words:
            break
    unload_models()
    progress("speech", 1.0)
    return max(tried, key=lambda heard: (bool(heard.words), bool(heard.unheard)))


def _report(progress: Progress, length: float, second: float) -> None:
    progress("speech", min(second / length, 1.0))


def hear(found: Iterator[Passage], listener: Listener, reached: Callable[[float], None]) -> Heard:
    words: list[Word] = []
    unheard: list[Span] = []
    seconds: defaultdict[str, float] = defaultdict(float)
    # A recogniser is downloaded by the thread that first needs it.
    with ThreadPoolExecutor(workers(), initializer=watcher.set, initargs=(watcher.get(),)) as pool:
        while batch := list(islice(found, _TOGETHER)):
            firsts = list(pool.map(listener.first, batch))
            sure = [first for first in firsts if first and listener.is_sure(first)]
            usual = _commonest(_counted(sure, seconds.copy()))
            finished = pool.map(partial(listener.finish, usual=usual), batch, firsts)
            for passage, said in zip(batch, finished, strict=True):
                own = sorted((word for x in said for word in x.words), key=lambda x: x.start)
                unheard += passage.gaps(own) if own else [_all_of(passage)]
                _splice(words, own, passage.span[0])
                _counted(said, seconds)
                reached(passage.span[1])
    words = [
        word
        for line, its_words in sentences_with_words(_in_order(words))
        if is_spoken(line.text)
        for word in its_words
    ]
    return Heard(words, _commonest(seconds) if words else None, _merged(unheard, words))


def _all_of(passage: Passage) -> Span:
    return passage.voice[0][0], passage.voice[-1][1]


def _counted(said: Iterable[Said], seconds: defaultdict[str, float]) -> defaultdict[str, float]:
    for words, language in said:
        if language and words:
            seconds[language] += sum(word.end - word.start for word in words)
    return seconds


def _commonest(seconds: dict[str, float]) -> str | None:
    return max(seconds, key=seconds.__getitem__, default=None)


def _splice(words: list[Word], later: list[Word], seam: float) -> None:
    """Two passages both hear the sound around their seam. They meet at a word that both heard."""

    def bare(word: Word) -> str:
        return re.sub(r"\W", "", word.text.lower())

    kept = bisect_left(words, seam - _SEAM_REACH, key=lambda word: word.start)
    shared = [
        (abs(one.start - seam), abs(one.start - other.start), here, there)
        for here, one in enumerate(words[kept:], kept)
        for there, other in enumerate(later)
        if one.start < seam + _SEAM_REACH
        and abs(one.start - other.start) <= _SAME_MOMENT
        and bare(one) == bare(other)
    ]
    if shared:
        *_, here, there = min(shared)
        words[here:] = later[there:]
    else:
        words[kept:] = [word for word in words[kept:] if word.start + word.end < 2 * seam]
        words += [word for word in later if word.start + word.end >= 2 * seam]


def _in_order(words: list[Word]) -> Iterator[Word]:
    """Each lasts, and starts no sooner than the one before it ends."""
    end = 0.0
    for word in words:
        start = max(word.start, end)
        end = round(max(word.end, start + _SHORTEST_WORD), 2)
        yield word.model_copy(update={"start": start, "end": end})


def _merged(gaps: list[Span], words: list[Word]) -> list[Span]:
    merged: list[Span] = []
    for start, end in gaps:
        last = merged[-1][1] if merged else -math.inf
        if start - last < _ONE_GAP and not any(last <= word.start < start for word in words):
            start = merged.pop()[0]
        merged.append((round(start, 2), round(end, 2)))
    return merged
