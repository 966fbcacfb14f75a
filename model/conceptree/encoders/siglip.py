"""SigLIP: pictures and sentences as unit vectors in one space."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from conceptree.core.once import once
from conceptree.downloads.hub import model_folder
from conceptree.runtime.loading import pretrained

NAME = "google/siglip-base-patch16-224"
DIMENSION = 768
SIDE = 224
TOKENS = 64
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
def _text() -> Any:
    from transformers import SiglipTextModel

    return pretrained(SiglipTextModel, folder())


@once
def _tokenizer() -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder() / "tokenizer.json"))
    tokenizer.enable_truncation(TOKENS)
    tokenizer.enable_padding(pad_id=tokenizer.token_to_id("</s>"), length=TOKENS)
    return tokenizer


def tokens(texts: Sequence[str]) -> NDArray[np.int64]:
    """(texts, TOKENS)."""
    bare = [re.sub("[/<>]", "", text) for text in texts]  # tokenizer.json drops all other marks
    return np.array([each.ids for each in _tokenizer().encode_batch(bare)], np.int64)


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
    import torch

    model = _text()
    return _pooled(model, input_ids=torch.from_numpy(tokens(texts)).to(model.device))


def _pooled(model: Any, **inputs: Any) -> NDArray[np.float32]:
    import torch

    with torch.inference_mode():
        return torch.nn.functional.normalize(model(**inputs).pooler_output.float()).cpu().numpy()
