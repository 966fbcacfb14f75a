"""8-bit weights for CTranslate2 that give the same answers with and without VNNI.

Without VNNI, x86 adds each two neighbouring products in 16 bits, and clips the sum. CTranslate2's
own rounding lets that happen. Here a row's scale also keeps every such pair of weights in range.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_LARGEST = 127  # so a rounded pair is at most 128, and 255 times that fits


def rounded_rows(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """The integers, and what each row was multiplied by."""
    pairs = np.add.reduceat(matrix, np.arange(0, matrix.shape[1], 2), axis=1)
    reach = np.maximum(np.abs(matrix).max(axis=1), np.abs(pairs).max(axis=1))
    scales = _LARGEST / reach.clip(min=1e-12)
    return np.rint(matrix * scales[:, None]).astype(np.int8), scales


def in_8_bits(spec: Any) -> Any:
    """A converter's model, with its matrices rounded. It is to be saved with no `quantization`."""
    import torch
    from ctranslate2.specs import LayerSpec

    if hasattr(spec, "weight_scale") and spec.weight.ndim == 2:
        matrix = torch.as_tensor(spec.weight).detach().float().numpy()
        spec.weight, spec.weight_scale = rounded_rows(matrix)
    for member in vars(spec).values():
        for part in member if isinstance(member, list) else [member]:
            if isinstance(part, LayerSpec):
                in_8_bits(part)
    return spec
