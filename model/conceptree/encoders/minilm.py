"""MiniLM: English sentences as unit vectors, for speech and search."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import normalize

from conceptree.core.once import once
from conceptree.encoders.download import model_folder
from conceptree.encoders.loading import pretrained

NAME = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSION = 384
_BATCH = 16  # each is padded to its longest sentence
_FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")


@once
def _load() -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer

    folder = model_folder(NAME, _FILES)
    return AutoTokenizer.from_pretrained(folder), pretrained(AutoModel, folder)


@torch.inference_mode()
def embed_sentences(
    sentences: Sequence[str], load: Callable[[], tuple[Any, Any]] = _load
) -> NDArray[np.float32]:
    """(sentences, DIMENSION). Any number may be given; none loads no model."""
    vectors = np.zeros((len(sentences), DIMENSION), np.float32)
    by_length = sorted(range(len(sentences)), key=lambda index: len(sentences[index]))
    for start in range(0, len(sentences), _BATCH):
        tokenizer, model = load()
        chosen = by_length[start : start + _BATCH]
        batch = tokenizer(
            [sentences[index] for index in chosen],
            padding=True,
            truncation=True,
            max_length=256,
            return_tensors="pt",
        ).to(model.device)
        states = model(**batch).last_hidden_state.float() * batch.attention_mask[..., None]
        vectors[chosen] = normalize(states.sum(1)).cpu().numpy()
    return vectors
