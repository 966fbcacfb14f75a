"""SigLIP: pictures and sentences as unit vectors in one space."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from torch.nn.functional import normalize

from conceptree.device import chosen_device
from conceptree.encoders.download import model_folder

NAME = "google/siglip-base-patch16-224"
DIMENSION = 768
SIDE = 224
_TOKENS = 64
_FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json",
          "spiece.model", "special_tokens_map.json")  # fmt: skip


def _folder() -> Path:
    return model_folder(NAME, _FILES)


@cache
def _vision() -> Any:
    from transformers import SiglipVisionModel

    return SiglipVisionModel.from_pretrained(_folder()).to(chosen_device()).eval()


@cache
def _text() -> tuple[Any, Any]:
    from transformers import AutoTokenizer, SiglipTextModel

    model = SiglipTextModel.from_pretrained(_folder()).to(chosen_device()).eval()
    return AutoTokenizer.from_pretrained(_folder()), model


@torch.inference_mode()
def embed_images(images: Sequence[Image.Image]) -> NDArray[np.float32]:
    """(images, DIMENSION), in one batch."""
    squares = [image.convert("RGB").resize((SIDE, SIDE), Image.Resampling.BICUBIC) for image in images]
    pixels = torch.from_numpy(np.stack(squares)).permute(0, 3, 1, 2).to(chosen_device()) / 127.5 - 1
    return normalize(_vision()(pixel_values=pixels).pooler_output).cpu().numpy()


@torch.inference_mode()
def embed_texts(texts: Sequence[str]) -> NDArray[np.float32]:
    """(texts, DIMENSION), in one batch."""
    tokenizer, model = _text()
    tokens = tokenizer(
        list(texts), padding="max_length", max_length=_TOKENS, truncation=True, return_tensors="pt"
    ).input_ids
    return normalize(model(input_ids=tokens.to(model.device)).pooler_output).cpu().numpy()
