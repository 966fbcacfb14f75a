"""A question, prepared once and then put to any number of analyses."""

import threading
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from conceptree.search.frames import Vectors, unit
from conceptree.search.wording import Wording, wording_of

# The only encoder whose frames share a space with text. Its own module imports torch.
ENCODER = "google/siglip-base-patch16-224"
# SigLIP's cosines: unrelated pictures stay under the first, and clear matches reach the second.
_UNRELATED, _CLEAR = 0.04, 0.16
# A picture answers by itself from the first. It takes the second for a food that a video leaves
# out while it names others, since one food is easily taken for another.
_SHOWN, _SHOWN_THOUGH_UNNAMED = 0.10, 0.125

_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Question:
    """`vector` is None where the picture is not searched."""

    wording: Wording
    vector: Vectors | None = None

    def likeness(self, vectors: Vectors) -> Vectors:
        """How well each picture answers: 0 for not at all, about 1 for clearly."""
        if self.vector is None:
            return np.zeros(len(vectors), np.float32)
        return np.maximum((vectors @ self.vector - _UNRELATED) / (_CLEAR - _UNRELATED), 0)

    def shown_by(self, vectors: Vectors, unnamed: bool) -> NDArray[np.bool_]:
        """Whether each picture answers by itself, with no word to bear it out."""
        if self.vector is None:
            return np.zeros(len(vectors), bool)
        return np.asarray(vectors @ self.vector > (_SHOWN_THOUGH_UNNAMED if unnamed else _SHOWN))


def ask(text: str, *, picture: bool = True) -> Question:
    """With `picture`, the first call loads SigLIP's text half."""
    wording = wording_of(text)
    if not picture or not wording.subject:
        return Question(wording)
    with _one_at_a_time:
        return Question(wording, _embed(wording.descriptions))


@lru_cache(maxsize=256)
def _embed(texts: tuple[str, ...]) -> Vectors:
    from conceptree.encoders.frames import embed_texts

    return unit(embed_texts(texts).mean(axis=0))
