"""BERT-base: a vector for each word piece of a sentence, as in the paper."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from conceptree.core.once import once
from conceptree.core.progress import Progress, silent
from conceptree.downloads.hub import model_folder
from conceptree.runtime.loading import pretrained

NAME = "google-bert/bert-base-uncased"
DIMENSION = 768
_BATCH = 32
_FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")


@once
def _load() -> tuple[Any, Any]:
    from transformers import AutoTokenizer, BertModel

    folder = model_folder(NAME, _FILES)
    return AutoTokenizer.from_pretrained(folder), pretrained(BertModel, folder)


@torch.no_grad()
def embed_words(
    sentences: Sequence[str], longest: int, progress: Progress = silent
) -> list[Tensor]:
    """For each sentence (pieces, DIMENSION): at most `longest` pieces, then the closing mark."""
    tokenizer, model = _load()
    vectors = []
    for start in range(0, len(sentences), _BATCH):
        progress("embedding words", start / len(sentences))
        batch = tokenizer(
            list(sentences[start : start + _BATCH]),
            padding=True,
            truncation=True,
            max_length=longest + 2,
            return_tensors="pt",
        ).to(model.device)
        states, lengths = model(**batch).last_hidden_state.half().cpu(), batch.attention_mask.sum(1)
        vectors += [each[1:length].clone() for each, length in zip(states, lengths, strict=True)]
    return vectors
