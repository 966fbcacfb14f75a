"""ResNet: frames as 512 numbers, as in the paper."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from conceptree.cache import Cache, FolderCache
from conceptree.encoders.download import model_folder, reporting_to
from conceptree.encoders.loading import once
from conceptree.errors import ConceptreeError
from conceptree.progress import Progress, silent
from conceptree.video.observations import Observations
from conceptree.video.probe import probe
from conceptree.video.stages import Stages
from conceptree.video.thumbnails import thumbnails
from conceptree.video.watch import Seen

# torchvision's own ImageNet weights, from the copy that is safetensors and not a pickle.
RESNET34 = "timm/resnet34.tv_in1k"
RESNET18 = "timm/resnet18.a1_in1k"
ARCHITECTURES = {RESNET34: "resnet34", RESNET18: "resnet18"}
_SIDE, _BATCH = 224, 50


@once
def _load(name: str) -> Any:
    import safetensors.torch
    import torch
    import torchvision

    from conceptree.device import chosen_device

    model = torchvision.models.get_model(ARCHITECTURES[name])
    file = model_folder(name, ["model.safetensors"]) / "model.safetensors"
    model.load_state_dict(safetensors.torch.load_file(file))
    model.fc = torch.nn.Identity()
    return model.to(chosen_device()).eval()


def embed_images(name: str, images: Sequence[Image.Image]) -> NDArray[np.float32]:
    """(images, 512): the pooled last layer for each picture's central square."""
    import torch
    from torchvision.transforms.functional import normalize

    model = _load(name)
    squares = np.array([ImageOps.fit(image.convert("RGB"), (_SIDE, _SIDE)) for image in images])
    pixels = torch.from_numpy(squares).permute(0, 3, 1, 2).to(model.conv1.weight.device) / 255
    with torch.inference_mode():
        vectors = model(normalize(pixels, [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]))
    return np.asarray(vectors.cpu().numpy(), np.float32)


def observe_evenly(
    path: Path, name: str, frames: int, cache: Cache | None = None, progress: Progress = silent
) -> Observations:
    """A fixed number of frames, whatever the video's length, and no speech."""
    media = probe(path, thorough=True)
    if not media.picture:
        raise ConceptreeError("nothing_to_analyze", f"{path.name} has sound but no picture.")
    width = round(_SIDE * max(1, min(4, media.picture.width / media.picture.height)))
    times = (np.arange(frames) + 0.5) * media.length / frames

    def watch() -> Seen:
        images = [Image.open(io.BytesIO(jpeg)) for jpeg in thumbnails(path, times.tolist(), width)]
        parts = []
        for start in range(0, frames, _BATCH):
            progress("frames", start / frames)
            parts.append(embed_images(name, images[start : start + _BATCH]))
        return Seen(times, np.concatenate(parts), [])

    with reporting_to(progress):
        seen = Stages(FolderCache() if cache is None else cache, path).seen(
            f"{name} {frames}", watch
        )
    return Observations(media.length, seen.times, seen.embeddings, name)
