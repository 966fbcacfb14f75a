"""SigLIP: pictures and sentences as unit vectors in one space."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from conceptree.core.once import once
from conceptree.encoders.download import model_folder
from conceptree.encoders.loading import pretrained, quiet_transformers

NAME = "google/siglip-base-patch16-224"
DIMENSION = 768
SIDE = 224
_TOKENS = 64
_FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json",
          "spiece.model", "special_tokens_map.json")  # fmt: skip


def folder() -> Path:
    """Where the published weights are, once downloaded."""
    return model_folder(NAME, _FILES)


@once
def _vision() -> Any:
    from transformers import SiglipVisionModel

    return pretrained(SiglipVisionModel, folder())


@once
def _text() -> tuple[Any, Any]:
    import torch
    from transformers import AutoTokenizer, SiglipTextModel

    model = pretrained(SiglipTextModel, folder())
    processor: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
    if model.device.type == "cpu" and processor.get("avx512_bf16"):
        model = model.bfloat16()  # three times as fast there, at a cosine of 0.9999
    with quiet_transformers():
        return AutoTokenizer.from_pretrained(folder()), model


def embed_images(images: Sequence[Image.Image]) -> NDArray[np.float32]:
    """(images, DIMENSION), in one batch."""
    return embed_squares(np.array([square(image) for image in images]))


def square(image: Image.Image) -> NDArray[np.uint8]:
    return np.array(image.convert("RGB").resize((SIDE, SIDE), Image.Resampling.BICUBIC))


def embed_squares(squares: NDArray[np.uint8]) -> NDArray[np.float32]:
    """(pictures, SIDE, SIDE, 3) in RGB -> (pictures, DIMENSION), in one batch."""
    import torch

    model = _vision()
    pixels = torch.from_numpy(squares).permute(0, 3, 1, 2).to(model.device) / 127.5 - 1
    return _pooled(model, pixel_values=pixels.to(model.dtype))


def embed_texts(texts: Sequence[str]) -> NDArray[np.float32]:
    """(texts, DIMENSION), in one batch."""
    tokenizer, model = _text()
    tokens = tokenizer(
        list(texts), padding="max_length", max_length=_TOKENS, truncation=True, return_tensors="pt"
    ).input_ids
    return _pooled(model, input_ids=tokens.to(model.device))


def _pooled(model: Any, **inputs: Any) -> NDArray[np.float32]:
    import torch

    with torch.inference_mode():
        return torch.nn.functional.normalize(model(**inputs).pooler_output.float()).cpu().numpy()
