"""A transcript as phrases on the video's clock."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from conceptree.core.hierarchy import TimedText
from conceptree.language.english import stems
from conceptree.observations.grid import Vectors

Embed = Callable[[Sequence[str]], Vectors]
_PHRASE_WORDS = 12


@dataclass(frozen=True)
class Speech:
    phrases: list[TimedText]
    vectors: Vectors  # (phrases, dimension)

    @classmethod
    def of(cls, lines: Sequence[TimedText], embed: Embed) -> Self:
        phrases = [phrase for line in lines for phrase in _phrases(line)]
        return cls(phrases, embed([phrase.text for phrase in phrases]))

    def cover(self, spans: NDArray[np.float64]) -> Vectors:
        """(spans, phrases): the share of each span that each phrase takes up."""
        start, end = np.array([(phrase.start, phrase.end) for phrase in self.phrases]).T
        shared = (np.minimum(spans[:, 1:], end) - np.maximum(spans[:, :1], start)).clip(0)
        return np.asarray(shared / np.diff(spans).clip(min=1e-9), np.float32)

    def mentions(self, steps: Sequence[str]) -> Vectors:
        """(steps, phrases): the share of each step's words in each phrase, the rarer the more."""
        said = [stems(phrase.text) for phrase in self.phrases]
        counts = Counter(stem for phrase in said for stem in phrase)
        shares = np.zeros((len(steps), len(said)), np.float32)
        for row, step in zip(shares, steps, strict=True):
            weights = {stem: 1 / math.sqrt(1 + counts[stem]) for stem in stems(step)}
            row[:] = [sum(weights[stem] for stem in phrase & weights.keys()) for phrase in said]
            row /= sum(weights.values()) or 1
        return shares


def said_during(lines: Sequence[TimedText], start: float, end: float) -> str:
    """The words that fall in a span, taking each line as spoken at an even pace."""
    chosen = []
    for line in lines:
        if line.start < end and line.end > start:
            spoken = line.text.split()
            pace = (line.end - line.start) / max(len(spoken), 1)
            chosen += [
                word
                for n, word in enumerate(spoken)
                if start <= line.start + (n + 0.5) * pace < end
            ]
    return " ".join(chosen)


def _phrases(line: TimedText) -> list[TimedText]:
    """A long line may tell two steps, so cut it into even parts, at a comma where one is near."""
    spoken = line.text.split()
    count = math.ceil(len(spoken) / _PHRASE_WORDS)
    cuts = [0]
    for part in range(1, count):
        aim = round(part * len(spoken) / count)
        near = [n for n in (aim, aim - 1, aim + 1, aim - 2, aim + 2) if _pauses(spoken[n - 1])]
        cuts.append(near[0] if near else aim)
    pace = (line.end - line.start) / max(len(spoken), 1)
    return [
        TimedText(
            start=line.start + a * pace, end=line.start + b * pace, text=" ".join(spoken[a:b])
        )
        for a, b in zip(cuts, [*cuts[1:], len(spoken)], strict=True)
        if b > a
    ]


def _pauses(word: str) -> bool:
    return bool(re.search(r"[,.;!?]$", word))
