"""SigLIP's two halves as 8-bit ONNX graphs, written straight from its published weights.

Exporting through torch and quantizing afterwards gives all of a picture's patches one scale.
A few patches hold huge values, which costs the rest their precision. Here they have a scale each.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto
from safetensors import safe_open

from conceptree.encoders.siglip import DIMENSION, SIDE, TOKENS
from conceptree.runtime.onnx_graph import FUSED, Graph

_PATCH, _LAYERS, _HEADS = 16, 12, 12


def build(weights_file: Path) -> bytes:
    """A model from `pixels`, one (SIDE, SIDE, 3) RGB picture in uint8, to (1, 1, DIMENSION)."""
    with safe_open(weights_file, "np") as weights:
        graph = _Graph(weights, "vision_model")
        x = graph.encoder(graph.patches("pixels"))  # (1, patches, DIMENSION)
        x = graph.pool(graph.norm(x, "post_layernorm"))
    return graph.model({"pixels": (TensorProto.UINT8, [SIDE, SIDE, 3])}, [x])


def build_text(weights_file: Path) -> bytes:
    """A model from `tokens`, one text's (1, TOKENS), to (1, 1, DIMENSION)."""
    with safe_open(weights_file, "np") as weights:
        graph = _Graph(weights, "text_model")
        table = graph.weight("embeddings.token_embedding.weight").astype(np.float16)
        x = graph.op("Cast", graph.op("Gather", table, "tokens"), to=TensorProto.FLOAT)
        x = graph.op("Add", x, graph.weight("embeddings.position_embedding.weight"))
        last = graph.op("Gather", graph.encoder(x), np.array([TOKENS - 1], np.int64), axis=1)
        x = graph.exact(graph.norm(last, "final_layer_norm"), *graph.layer("head"))
    return graph.model({"tokens": (TensorProto.INT64, [1, TOKENS])}, [x])


class _Graph(Graph):
    def __init__(self, weights: Any, half: str) -> None:
        super().__init__()
        self.weights, self.half = weights, half

    def encoder(self, x: str) -> str:
        for layer in range(_LAYERS):
            x = self.block(x, f"encoder.layers.{layer}")
        return x

    def patches(self, pixels: str) -> str:
        across = SIDE // _PATCH
        x = self.op("Cast", pixels, to=TensorProto.FLOAT)
        x = self.op("Sub", self.op("Div", x, np.float32(127.5)), np.float32(1))
        x = self.op("Reshape", x, np.array([across, _PATCH, across, _PATCH, 3], np.int64))
        x = self.op("Transpose", x, perm=[0, 2, 4, 1, 3])
        x = self.op("Reshape", x, np.array([1, across**2, -1], np.int64))
        kernel, bias = self.layer("embeddings.patch_embedding")
        x = self.exact(x, kernel.reshape(DIMENSION, -1), bias)
        return self.op("Add", x, self.weight("embeddings.position_embedding.weight"))

    def block(self, x: str, name: str) -> str:
        h = self.norm(x, f"{name}.layer_norm1")
        qkv = [self.int8(h, *self.layer(f"{name}.self_attn.{part}_proj")) for part in "qkv"]
        h = self.op("MultiHeadAttention", *qkv, num_heads=_HEADS, domain=FUSED)
        x = self.op("Add", x, self.int8(h, *self.layer(f"{name}.self_attn.out_proj")))

        h = self.int8(self.norm(x, f"{name}.layer_norm2"), *self.layer(f"{name}.mlp.fc1"))
        h = self.op("FastGelu", h, domain=FUSED)
        # GELU never goes below -0.17, so this bounds each patch's values.
        scale = self.op("Max", self.op("ReduceMax", h, axes=[-1]), np.float32(0.2))
        matrix, bias = self.layer(f"{name}.mlp.fc2")
        h = self.int8(self.op("Div", h, scale), matrix, np.zeros_like(bias))
        return self.op("Add", x, self.op("Add", self.op("Mul", h, scale), bias))

    def pool(self, x: str) -> str:
        q, k, v = np.split(self.weight("head.attention.in_proj_weight"), 3)
        q_bias, k_bias, v_bias = np.split(self.weight("head.attention.in_proj_bias"), 3)
        probe = self.weight("head.probe") @ q.T + q_bias
        keys, values = self.exact(x, k, k_bias), self.exact(x, v, v_bias)
        x = self.op("MultiHeadAttention", probe, keys, values, num_heads=_HEADS, domain=FUSED)
        x = self.exact(x, *self.layer("head.attention.out_proj"))
        h = self.exact(self.norm(x, "head.layernorm"), *self.layer("head.mlp.fc1"))
        h = self.exact(self.op("FastGelu", h, domain=FUSED), *self.layer("head.mlp.fc2"))
        return self.op("Add", x, h)

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, *self.layer(name), epsilon=1e-6)

    def layer(self, name: str) -> tuple[NDArray[Any], NDArray[Any]]:
        return self.weight(f"{name}.weight"), self.weight(f"{name}.bias")

    def weight(self, name: str) -> NDArray[Any]:
        return np.asarray(self.weights.get_tensor(f"{self.half}.{name}"))
