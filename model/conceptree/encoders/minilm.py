"""MiniLM: English sentences as unit vectors, for speech and search, in ONNX Runtime."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from conceptree.core.cores import cores
from conceptree.core.once import once
from conceptree.downloads.hub import model_folder
from conceptree.runtime.conversion import converted
from conceptree.runtime.residency import unloadable
from conceptree.runtime.sessions import cpu_session

NAME = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSION = 384
LONGEST = 256  # tokens
_BATCH = 16  # each is padded to its longest sentence


def embed_sentences(sentences: Sequence[str]) -> NDArray[np.float32]:
    """(sentences, DIMENSION). Any number may be given; none loads no model."""
    return embed_with(NAME, _tokens, sentences)


def embed_with(
    name: str, tokens: Callable[[str], list[int]], sentences: Sequence[str]
) -> NDArray[np.float32]:
    """The same for any published MiniLM, given its tokenizer."""
    vectors = np.zeros((len(sentences), DIMENSION), np.float32)
    if not len(sentences):
        return vectors
    texts = [tokens(sentence) for sentence in sentences]
    by_length = sorted(range(len(texts)), key=lambda index: len(texts[index]))
    ordered = [texts[index] for index in by_length]
    batches = (ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH))
    with ThreadPoolExecutor(cores()) as pool:
        vectors[by_length] = np.concatenate(list(pool.map(partial(_means, _load(name)), batches)))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def _means(session: Any, texts: list[list[int]]) -> NDArray[np.float32]:
    """The mean of each text's last states."""
    lengths = np.array([len(text) for text in texts])[:, None]
    real = np.arange(lengths.max()) < lengths
    ids = np.zeros(real.shape, np.int64)
    ids[real] = np.concatenate(texts)
    states = session.run(None, {"input_ids": ids, "attention_mask": real.astype(np.int64)})[0]
    return np.asarray((states * real[..., None]).sum(1) / lengths, np.float32)


def _tokens(sentence: str) -> list[int]:
    return list(_tokenizer().encode(sentence).ids)


@once
def _tokenizer() -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(model_folder(NAME, ["tokenizer.json"]) / "tokenizer.json"))
    tokenizer.enable_truncation(LONGEST)
    tokenizer.no_padding()
    return tokenizer


@unloadable
def _load(name: str) -> Any:
    return cpu_session(Path(_folder(name), "model.onnx"), arena=False)


@once
def _folder(name: str) -> str:
    return converted(f"{name.partition('/')[2]}-1", partial(_export, name))


def _export(name: str, folder: str) -> None:
    import torch
    from transformers import BertModel

    source = model_folder(name, ("config.json", "model.safetensors"))
    model = BertModel.from_pretrained(source, add_pooling_layer=False, attn_implementation="eager")
    inputs = {x: torch.ones(2, 8, dtype=torch.int64) for x in ("input_ids", "attention_mask")}
    shape = dict.fromkeys((0, 1), torch.export.Dim.DYNAMIC)
    Path(folder).mkdir()
    torch.onnx.export(
        model.eval(),
        kwargs=inputs,
        f=Path(folder, "model.onnx"),
        dynamic_shapes=dict.fromkeys(inputs, shape),
        external_data=True,  # so that only the rows of the words in use come into memory
        verbose=False,
    )
