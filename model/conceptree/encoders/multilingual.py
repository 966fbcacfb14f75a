"""Multilingual MiniLM: a sentence and its translations as nearly the same unit vector."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from conceptree.encoders import minilm

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def embed_sentences(sentences: Sequence[str]) -> NDArray[np.float32]:
    """(sentences, minilm.DIMENSION), in a space of its own."""
    return minilm.embed_sentences(sentences, NAME)
