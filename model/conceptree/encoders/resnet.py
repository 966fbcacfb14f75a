"""ResNet: frames as 512 numbers, as in the paper."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from conceptree.core.once import once
from conceptree.downloads.hub import model_folder

# torchvision's own ImageNet weights, from the copy that is safetensors and not a pickle.
RESNET34 = "timm/resnet34.tv_in1k"
RESNET18 = "timm/resnet18.a1_in1k"
ARCHITECTURES = {RESNET34: "resnet34", RESNET18: "resnet18"}
SIDE = 224


@once
def _load(name: str) -> Any:
    import safetensors.torch
    import torch
    import torchvision

    from conceptree.core.device import chosen_device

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
    squares = np.array([ImageOps.fit(image.convert("RGB"), (SIDE, SIDE)) for image in images])
    pixels = torch.from_numpy(squares).permute(0, 3, 1, 2).to(model.conv1.weight.device) / 255
    with torch.inference_mode():
        vectors = model(normalize(pixels, [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]))
    return np.asarray(vectors.cpu().numpy(), np.float32)
