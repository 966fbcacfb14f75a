"""Parakeet as two 8-bit ONNX graphs, written straight from its published weights.

It is transformers' ParakeetForTDT for one unpadded passage: a FastConformer encoder, and one step
of the transducer that decodes it.
"""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto
from safetensors import safe_open

from conceptree.encoders.parakeet import JOINT, MELS, WIDTH
from conceptree.runtime.onnx_graph import FUSED, Graph

_LAYERS, _HEADS, _KERNEL, _CHANNELS = 24, 8, 9, 256
_STORE = "weights.bin"


def write(weights: Path, folder: Path) -> None:
    """Write encoder.onnx and step.onnx, and the file of weights that both read."""
    with (folder / _STORE).open("wb") as store:
        (folder / "encoder.onnx").write_bytes(_Parakeet(weights, store).encoder())
        (folder / "step.onnx").write_bytes(_Parakeet(weights, store).step())


def _ints(*values: int) -> NDArray[np.int64]:
    return np.array(values, np.int64)


class _Parakeet(Graph):
    def __init__(self, weights: Path, store: BinaryIO) -> None:
        super().__init__((_STORE, store))
        self.weights = weights

    def encoder(self) -> bytes:
        """From `mels` and the sinusoids of every distance between frames, to (1, frames, JOINT)."""
        x = self.subsampled("mels")  # (1, frames, WIDTH)
        for layer in range(_LAYERS):
            name = f"encoder.layers.{layer}"
            x = self.op("Add", x, self.feed_forward(x, name, 1))
            x = self.op("Add", x, self.attention(self.norm(x, f"{name}.norm_self_att"), name))
            x = self.op("Add", x, self.convolution(self.norm(x, f"{name}.norm_conv"), name))
            x = self.op("Add", x, self.feed_forward(x, name, 2))
            x = self.norm(x, f"{name}.norm_out")
        inputs: dict[str, tuple[int, list[int | str]]] = {
            "mels": (TensorProto.FLOAT, [1, 1, "hops", MELS]),
            "distances": (TensorProto.FLOAT, [1, "distances", WIDTH]),
            "distance_of": (TensorProto.INT64, [1, _HEADS, "frames", "frames"]),
        }
        return self.model(inputs, [self.exact(x, *self.layer("encoder_projector"))])

    def step(self) -> bytes:
        """From a frame, the last token and the state before it, to logits and the state after."""
        x = self.op("Gather", self.weight("decoder.embedding.weight"), "token")  # (1, JOINT)
        before, after = self.ops(4, "Split", "state"), []
        for layer in range(2):
            gates = [
                self.int8(
                    source,
                    self.weight(f"decoder.lstm.weight_{kind}_l{layer}"),
                    self.weight(f"decoder.lstm.bias_{kind}_l{layer}"),
                )
                for source, kind in ((x, "ih"), (before[2 * layer], "hh"))
            ]
            enter, forget, new, leave = self.ops(4, "Split", self.op("Add", *gates), axis=1)
            kept = self.gated(before[2 * layer + 1], forget)
            cell = self.op("Add", kept, self.gated(self.op("Tanh", new), enter))
            x = self.gated(self.op("Tanh", cell), leave)
            after += [x, cell]
        x = self.op("Add", "frame", self.exact(x, *self.layer("decoder.decoder_projector")))
        logits = self.int8(self.op("Relu", x), *self.layer("joint.head"))
        inputs: dict[str, tuple[int, list[int | str]]] = {
            "frame": (TensorProto.FLOAT, [JOINT]),
            "token": (TensorProto.INT64, [1]),
            "state": (TensorProto.FLOAT, [4, JOINT]),
        }
        return self.model(inputs, [logits, self.op("Concat", *after, axis=0)])

    def subsampled(self, x: str) -> str:
        name, halving = "encoder.subsampling", {"strides": [2, 2], "pads": [1] * 4}

        def convolved(x: str, layer: int, channels: slice = slice(None)) -> str:
            kernel, bias = (each[channels] for each in self.layer(f"{name}.layers.{layer}"))
            if layer in (3, 6):  # pointwise
                return self.op("Relu", self.op("Conv", x, kernel, bias))
            return self.op("Conv", x, kernel, bias, group=len(bias) if layer else 1, **halving)

        # A few channels at a time, since all of the first layer's take 100 MB for a passage.
        parts = [slice(first, first + 32) for first in range(0, _CHANNELS, 32)]
        halved = [convolved(self.op("Relu", convolved(x, 0, part)), 2, part) for part in parts]
        x = self.op("Concat", *halved, axis=1)
        for layer in (3, 5, 6):
            x = convolved(x, layer)
        x = self.op("Reshape", self.op("Transpose", x, perm=[0, 2, 1, 3]), _ints(0, 0, -1))
        return self.exact(x, *self.layer(f"{name}.linear"))

    def feed_forward(self, x: str, block: str, number: int) -> str:
        name = f"{block}.feed_forward{number}"
        x = self.norm(x, f"{block}.norm_feed_forward{number}")
        x = self.silu(self.int8(x, self.weight(f"{name}.linear1.weight")))
        return self.by_frame(x, self.weight(f"{name}.linear2.weight") / 2)

    def attention(self, x: str, block: str) -> str:
        name = f"{block}.self_attn"

        def heads(x: str, order: list[int]) -> str:
            return self.op("Transpose", self.op("Reshape", x, _ints(0, 0, _HEADS, -1)), perm=order)

        q, k, v = (self.int8(x, self.weight(f"{name}.{part}_proj.weight")) for part in "qkv")
        scaled = self.weight(f"{name}.relative_k_proj.weight") * (WIDTH // _HEADS) ** -0.5
        by_distance = self.op(
            "MatMul",
            heads(self.op("Add", q, self.weight(f"{name}.bias_v").ravel()), [0, 2, 1, 3]),
            heads(self.int8("distances", scaled), [0, 2, 3, 1]),
        )
        bias = self.op("GatherElements", by_distance, "distance_of", axis=3)
        q = self.op("Add", q, self.weight(f"{name}.bias_u").ravel())
        x = self.op("MultiHeadAttention", q, k, v, "", "", bias, num_heads=_HEADS, domain=FUSED)
        return self.int8(x, self.weight(f"{name}.o_proj.weight"))

    def convolution(self, x: str, block: str) -> str:
        name = f"{block}.conv"
        halves = np.split(self.weight(f"{name}.pointwise_conv1.weight")[..., 0], 2)
        x = self.gated(*(self.int8(x, half) for half in halves))
        # The batch norm is folded into the kernel.
        gain, shift = self.layer(f"{name}.norm")
        gain = gain / np.sqrt(self.weight(f"{name}.norm.running_var") + 1e-5)
        shift = shift - gain * self.weight(f"{name}.norm.running_mean")
        kernel = self.weight(f"{name}.depthwise_conv.weight") * gain[:, None, None]
        # As a picture one pixel high, for which ONNX Runtime has the faster kernel.
        x = self.op("Unsqueeze", self.op("Transpose", x, perm=[0, 2, 1]), _ints(2))
        x = self.op("Conv", x, kernel[:, None], shift, group=WIDTH, pads=[0, _KERNEL // 2] * 2)
        x = self.silu(self.op("Transpose", self.op("Squeeze", x, _ints(2)), perm=[0, 2, 1]))
        return self.by_frame(x, self.weight(f"{name}.pointwise_conv2.weight")[..., 0])

    def by_frame(self, x: str, matrix: NDArray[Any]) -> str:
        """A product of SiLU's values with a scale for each frame, since a few frames' are huge."""
        # SiLU never goes below -0.28, so this bounds them.
        scale = self.op("Max", self.op("ReduceMax", x, axes=[-1]), np.float32(0.3))
        return self.op("Mul", self.int8(self.op("Div", x, scale), matrix), scale)

    def silu(self, x: str) -> str:
        return self.op("QuickGelu", x, alpha=1.0, domain=FUSED)

    def gated(self, x: str, gate: str) -> str:
        return self.op("Mul", x, self.op("Sigmoid", gate))

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, *self.layer(name), epsilon=1e-5)

    def layer(self, name: str) -> tuple[NDArray[Any], NDArray[Any]]:
        return self.weight(f"{name}.weight"), self.weight(f"{name}.bias")

    def weight(self, name: str) -> NDArray[Any]:
        # Opened anew each time, or else all 2.5 GB would come to be mapped into memory.
        with safe_open(self.weights, "np") as weights:
            return np.asarray(weights.get_tensor(name))
