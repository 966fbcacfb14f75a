"""Speech on any subject and in any language, as sentences with their meanings and roles."""

from functools import lru_cache

import numpy as np

from conceptree.encoders import multilingual
from conceptree.observations.grid import Vectors
from conceptree.observations.record import Observations
from conceptree.observations.sentences import sentences
from conceptree.roles.probe import roles_of


class SpokenSentences:
    def __init__(self, seen: Observations) -> None:
        self.language, self.length = seen.language, seen.length
        self.sentences = [
            sentence.model_copy(update={"end": end})
            for sentence in sentences(seen.transcript, seen.language)
            if sentence.start < (end := min(sentence.end, round(seen.length, 3)))
        ]
        self.spans = np.array([(x.start, x.end) for x in self.sentences]).reshape(-1, 2)
        self.vectors = _meanings(tuple(sentence.text for sentence in self.sentences))
        self.roles = roles_of(self.vectors)

    def __len__(self) -> int:
        return len(self.sentences)

    def during(self, start: float, end: float) -> list[int]:
        """The sentences that are mostly said in a span, or that fill most of it."""
        shared = np.minimum(self.spans[:, 1], end) - np.maximum(self.spans[:, 0], start)
        enough = np.minimum(np.diff(self.spans)[:, 0], end - start) / 2
        return [int(n) for n in np.flatnonzero(shared >= enough)]


@lru_cache(maxsize=8)
def _meanings(texts: tuple[str, ...]) -> Vectors:
    """Kept, since a new detail level or count of steps asks for the same video's again."""
    return multilingual.embed_sentences(texts)
