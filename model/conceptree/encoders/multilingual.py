"""Multilingual MiniLM: a sentence and its translations as nearly the same unit vector."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptree.core.once import once
from conceptree.downloads.hub import model_folder
from conceptree.encoders import minilm

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_PIECES = "sentencepiece.bpe.model"  # the same vocabulary as tokenizer.json takes 300 MB of memory
_FIRST, _LAST, _UNKNOWN = 0, 2, 3  # XLM-R's. Its other ids are SentencePiece's, plus one.


def embed_sentences(sentences: Sequence[str]) -> NDArray[np.float32]:
    """(sentences, minilm.DIMENSION), in a space of its own."""
    return minilm.embed_with(NAME, tokens, sentences)


def tokens(sentence: str) -> list[int]:
    pieces = _tokenizer().encode(sentence)[: minilm.LONGEST - 2]
    return [_FIRST, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _LAST]


@once
def _tokenizer() -> Any:
    from sentencepiece import SentencePieceProcessor

    return SentencePieceProcessor(str(model_folder(NAME, [_PIECES]) / _PIECES))
