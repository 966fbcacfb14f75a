"""A Llama decoder as an 8-bit ONNX graph, written straight from its published weights.

A few of its channels are huge, and would cost the rest their precision. So each product's input is
first turned by a Hadamard matrix, and its weights alike (QuaRot, Ashkboos et al. 2024).
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto
from safetensors import safe_open
from scipy.linalg import hadamard

from conceptree.encoders.llama import GRAPH, POSITIONS
from conceptree.runtime.onnx_graph import FUSED, Graph

_STORE, _TURNED = "weights.bin", 64  # channels at a time
_TURN = hadamard(_TURNED, np.float32) / np.float32(_TURNED**0.5)

Change = Callable[[str], NDArray[np.float32] | float]  # what an adapter adds to a layer's weights


def write(source: Path, change: Change, folder: Path) -> None:
    """The model's keys and values have as many heads as its queries, and its output is tied."""
    with (folder / _STORE).open("wb") as store:
        (folder / GRAPH).write_bytes(_Llama(source, change, store).decoder())


class _Llama(Graph):
    def __init__(self, source: Path, change: Change, store: BinaryIO) -> None:
        super().__init__((_STORE, store))
        self.source, self.change = source, change
        self.config = json.loads((source / "config.json").read_bytes())
        self.heads: int = self.config["num_attention_heads"]
        self.size: int = self.config["hidden_size"] // self.heads

    def decoder(self) -> bytes:
        """From new tokens and the past ones' keys and values, to chances at the places `read`."""
        table = self.weight("model.embed_tokens")
        x = self.op("Gather", table.astype(np.float16), "tokens")
        x = self.op("Cast", x, to=TensorProto.FLOAT)  # (1, tokens, width)
        mask = self.op("Where", "seen", np.float32(0), np.float32(-np.inf))
        rates = self.config["rope_theta"] ** -(np.arange(0, self.size, 2) / self.size)
        angles = np.outer(np.arange(POSITIONS), rates)
        waves = [self.op("Identity", f(angles).astype(np.float32)) for f in (np.cos, np.sin)]
        inputs: dict[str, tuple[int, list[int | str]]] = {
            "tokens": (TensorProto.INT64, [1, "new"]),
            "positions": (TensorProto.INT64, [1, "new"]),
            "seen": (TensorProto.BOOL, [1, 1, "new", "all"]),
            "read": (TensorProto.INT64, ["read"]),
        }
        kept: list[str] = []
        for layer in range(self.config["num_hidden_layers"]):
            name, past = f"model.layers.{layer}", [f"keys{layer}", f"values{layer}"]
            inputs |= {x: (TensorProto.FLOAT, [1, self.heads, "past", self.size]) for x in past}
            h = self.norm(x, f"{name}.input_layernorm")
            q, k, v = self.linears(h, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
            q, k = (
                self.op("RotaryEmbedding", each, "positions", *waves, domain=FUSED)
                for each in (q, k)
            )
            given = q, k, v, "", "", mask, *past
            h, *present = self.ops(
                3, "MultiHeadAttention", *given, num_heads=self.heads, domain=FUSED
            )
            kept += present
            x = self.op("Add", x, *self.linears(h, f"{name}.self_attn.o_proj"))
            h = self.norm(x, f"{name}.post_attention_layernorm")
            gate, up = self.linears(h, f"{name}.mlp.gate_proj", f"{name}.mlp.up_proj")
            h = self.op("Mul", self.op("QuickGelu", gate, alpha=1.0, domain=FUSED), up)  # SiLU
            x = self.op("Add", x, *self.linears(h, f"{name}.mlp.down_proj"))
        x = self.norm(self.op("Gather", x, "read", axis=1), "model.norm")
        # Softmax ignores what all tokens' rows share, which would use up their bits.
        chances = self.op("Softmax", *self.products(x, table - table.mean(0)))
        return self.model(inputs, [chances, *kept])

    def linears(self, x: str, *names: str) -> list[str]:
        return self.products(x, *(self.weight(name) + self.change(name) for name in names))

    def products(self, x: str, *matrices: NDArray[Any]) -> list[str]:
        """Each token has a scale of its own."""
        x = self.op("MatMul", self.op("Reshape", x, np.array([-1, _TURNED], np.int64)), _TURN)
        x = self.op("Reshape", x, np.array([1, -1, matrices[0].shape[1]], np.int64))
        scale = self.op("ReduceMax", self.op("Abs", x), axes=[-1])
        x = self.op("Div", x, scale)
        turned = ((each.reshape(-1, _TURNED) @ _TURN).reshape(each.shape) for each in matrices)
        return [self.op("Mul", self.int8(x, each), scale) for each in turned]

    def norm(self, x: str, name: str) -> str:
        epsilon = self.config["rms_norm_eps"]
        return self.op("SimplifiedLayerNormalization", x, self.weight(name), epsilon=epsilon)

    def weight(self, name: str) -> NDArray[np.float32]:
        """The file is opened anew, so that what has been read leaves memory. NumPy has no bf16."""
        with safe_open(self.source / "model.safetensors", "pt") as weights:
            return np.asarray(weights.get_tensor(f"{name}.weight").float())
