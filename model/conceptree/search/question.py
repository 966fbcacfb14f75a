"""A question, prepared once and then put to any number of analyses."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from conceptree.cooking.foods import FOODS
from conceptree.search.frames import Vectors, unit
from conceptree.search.wording import Wording, wording_of
from conceptree.search.words import has, searchable

# What a video's words say at a place: perhaps the thing without its act, or another food or act.
Words = Literal["nothing", "the thing", "something else"]

# The only encoder whose frames share a space with text. Its own module imports torch.
ENCODER = "google/siglip-base-patch16-224"
# SigLIP's cosines: unrelated pictures stay under the first, and clear matches reach the second.
_UNRELATED, _CLEAR = 0.04, 0.16
_GUESSED = 0.09  # from which a picture is a guess by itself
# And an answer, by what the words say. A kitchen is like many foods, and unlike all else.
_SHOWN: dict[Words, float] = {"nothing": 0.11, "the thing": 0.12, "something else": 0.13}
_NO_FOOD_SHOWN = 0.10
_AHEAD = 0.008  # two foods whose cosines differ by less fit a picture as well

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

    def suggested_by(self, vectors: Vectors) -> NDArray[np.bool_]:
        if self.vector is None:
            return np.zeros(len(vectors), bool)
        return np.asarray(vectors @ self.vector > _GUESSED)

    def shown_by(self, vectors: Vectors, words: Words) -> NDArray[np.bool_]:
        """Whether each picture answers by itself, given what the `words` there say.

        Any pouring is like "adding rum", so a food must also fit the picture as no other does.
        """
        wording, nothing = self.wording, np.zeros(len(vectors), bool)
        # Cubes of cheese look like marshmallows: only an act can bear out a food that is left out.
        if self.vector is None or (words == "something else" and wording.any_use):
            return nothing
        least = _SHOWN[words] if wording.of_food or words != "nothing" else _NO_FOOD_SHOWN
        if not (shown := vectors @ self.vector > least).any() or not wording.of_food:
            return np.asarray(shown)
        things = " and ".join(map(str, wording.things))
        rivals = [food for food in FOODS if not has(searchable(things), food)]
        cosines = vectors @ _vectors((things, *rivals)).T
        lead = cosines[:, 0] - cosines[:, 1:].max(axis=1)
        return np.asarray(shown & (lead > (_AHEAD if words == "something else" else -_AHEAD)))


def ask(text: str, *, picture: bool = True) -> Question:
    """With `picture`, the first call loads SigLIP's text half."""
    wording = wording_of(text)
    if not picture or not wording.content:
        return Question(wording)
    # SigLIP learned from captions, so "when does the cheese go in?" is "adding cheese".
    doing = wording.verb and _doing("add" if wording.act == "add" else wording.verb)
    things = map(str, wording.things + wording.details)
    texts = (f"{doing} {wording.order}", " ".join([doing, *things]))
    return Question(wording, unit(_vectors(texts).mean(axis=0)))


def _doing(verb: str) -> str:
    from lemminflect import getInflection

    return str(getInflection(verb, "VBG")[0])


def _vectors(texts: tuple[str, ...]) -> Vectors:
    with _one_at_a_time:
        return np.stack([_embed(text.strip()) for text in texts])


@lru_cache(maxsize=2**11)
def _embed(text: str) -> Vectors:
    from conceptree.encoders.frames import embed_texts

    return np.asarray(embed_texts([text])[0])
