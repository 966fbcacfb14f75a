"""MiniLM: English sentences as unit vectors, for speech and search.

Its few layers are written out here, since importing transformers takes longer than a whole tree.
"""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import safetensors.torch
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from conceptree.core.cores import cores
from conceptree.core.device import chosen_device
from conceptree.core.once import once
from conceptree.downloads.hub import model_folder

NAME = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSION = 384
_BATCH = 16  # each is padded to its longest sentence
_LONGEST = 256  # tokens
_FILES = ("config.json", "model.safetensors", "tokenizer.json")


class Bert:
    def __init__(self, name: str, device: torch.device) -> None:
        folder = model_folder(name, _FILES)
        self.config, self.device = json.loads((folder / "config.json").read_bytes()), device
        self.weights = safetensors.torch.load_file(folder / "model.safetensors", str(device))
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.enable_truncation(_LONGEST)
        self.tokenizer.enable_padding()

    @torch.inference_mode()
    def embed(self, sentences: list[str]) -> NDArray[np.float32]:
        """The mean of each sentence's last states, made unit."""
        batch = self.tokenizer.encode_batch(sentences)
        ids = torch.tensor([each.ids for each in batch], device=self.device)
        real = torch.tensor([each.attention_mask for each in batch], device=self.device).bool()
        word, position, kind = (
            self.weights[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        x = self._norm(word[ids] + position[: ids.shape[1]] + kind[0], "embeddings")
        for number in range(self.config["num_hidden_layers"]):
            x = self._layer(x, real, f"encoder.layer.{number}")
        return functional.normalize((x * real[..., None]).sum(1)).cpu().numpy()

    def _layer(self, x: Tensor, real: Tensor, name: str) -> Tensor:
        heads = (*x.shape[:2], self.config["num_attention_heads"], -1)
        query, key, value = (
            self._linear(x, f"{name}.attention.self.{part}").view(heads).transpose(1, 2)
            for part in ("query", "key", "value")
        )
        h = functional.scaled_dot_product_attention(query, key, value, real[:, None, None])
        h = self._linear(h.transpose(1, 2).flatten(2), f"{name}.attention.output.dense")
        x = self._norm(x + h, f"{name}.attention.output")
        h = functional.gelu(self._linear(x, f"{name}.intermediate.dense"))
        return self._norm(x + self._linear(h, f"{name}.output.dense"), f"{name}.output")

    def _linear(self, x: Tensor, name: str) -> Tensor:
        return functional.linear(x, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def _norm(self, x: Tensor, name: str) -> Tensor:
        scale, shift = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(x, scale.shape, scale, shift, self.config["layer_norm_eps"])


@once
def _load(name: str) -> Bert:
    return Bert(name, chosen_device())


def embed_sentences(sentences: Sequence[str], name: str = NAME) -> NDArray[np.float32]:
    """(sentences, DIMENSION). Any number may be given; none loads no model."""
    vectors = np.zeros((len(sentences), DIMENSION), np.float32)
    if not len(sentences):
        return vectors
    by_length = sorted(range(len(sentences)), key=lambda index: len(sentences[index]))
    ordered = [sentences[index] for index in by_length]
    batches = (ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH))
    # Where PyTorch is held to one thread, each core takes a batch.
    with ThreadPoolExecutor(max(1, cores() // torch.get_num_threads())) as pool:
        vectors[by_length] = np.concatenate(list(pool.map(_load(name).embed, batches)))
    return vectors
