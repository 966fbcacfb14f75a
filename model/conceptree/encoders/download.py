"""Pretrained models from Hugging Face, fetched once."""

import os
from collections.abc import Sequence
from pathlib import Path

from conceptree.errors import ConceptreeError

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def model_folder(name: str, files: Sequence[str]) -> Path:
    """The local folder that holds these files of a model. Only a missing file uses the network."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    def fetch(file: str) -> str:
        cached = try_to_load_from_cache(name, file)
        return cached if isinstance(cached, str) else hf_hub_download(name, file)

    try:
        return [Path(fetch(file)).parent for file in files][0]
    except Exception as error:
        raise ConceptreeError(
            "download_failed",
            f"Could not download {name} from huggingface.co ({error}). Check the connection and "
            "the free disk space, then try again.",
        ) from error
