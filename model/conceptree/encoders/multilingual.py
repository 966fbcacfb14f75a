"""Multilingual MiniLM: a sentence and its translations as nearly the same unit vector."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptree.core.once import once
from conceptree.encoders import minilm
from conceptree.encoders.download import model_folder
from conceptree.encoders.loading import pretrained

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
_FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")


@once
def _load() -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer

    folder = model_folder(NAME, _FILES, _REVISION)
    return AutoTokenizer.from_pretrained(folder), pretrained(AutoModel, folder)


def embed_sentences(sentences: Sequence[str]) -> NDArray[np.float32]:
    """(sentences, minilm.DIMENSION), in a space of its own."""
    return minilm.embed_sentences(sentences, _load)
