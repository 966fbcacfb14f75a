"""The space of a collection's frames, as a checkpoint trained on them remembers it."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from conceptree.core.checkpoint import Checkpoint
from conceptree.observations.grid import Vectors, unit
from conceptree.observations.record import Observations

_SHARED_DIRECTION = 0.4  # the cosine from which all training videos count as sharing one


def encoder_of(seen: Observations) -> str:
    """Features come with no encoder's name, so their size has to stand for it."""
    return seen.encoder or f"{seen.embeddings.shape[1]}-d features"


class FrameSpace(nn.Module):
    """Unit frames, less the collection's mean, along its main axes if fewer are wanted."""

    mean: Tensor
    axes: Tensor
    least_likeness: Tensor  # of any training video's mean to the collection's

    def __init__(self, dimension: int, components: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(dimension))
        self.register_buffer("axes", torch.eye(dimension, components))
        self.register_buffer("least_likeness", torch.zeros(()))

    def fit(self, videos: Sequence[Vectors], whiten: bool = False) -> None:
        """Afterwards, a frame's expected squared length is 1. Whitened, each axis has its share."""
        means = np.stack([unit(frames).mean(0) for frames in videos])
        mean = means.mean(0)
        spread = np.zeros((len(mean), len(mean)))
        for frames in videos:
            spread += (unit(frames) - mean).T @ (unit(frames) - mean) / len(frames) / len(videos)
        axes = self.axes.numpy()
        if whiten or axes.shape[1] < len(mean):
            variances, axes = (part[..., -axes.shape[1] :] for part in np.linalg.eigh(spread))
            if whiten:
                axes = axes / np.sqrt(variances + 1e-3 * variances[-1] + 1e-6)
        variance = max(np.trace(axes.T @ spread @ axes), 1e-6)
        self.mean.copy_(torch.from_numpy(mean))
        self.axes.copy_(torch.from_numpy(axes / np.sqrt(variance)))
        self.least_likeness.fill_(float((unit(means) @ unit(mean)).min()))

    def project(self, frames: Vectors) -> Tensor:
        return (torch.from_numpy(unit(frames)).to(self.mean) - self.mean) @ self.axes

    def check(self, seen: Observations, checkpoint: Checkpoint) -> None:
        """Refuse frames from another encoder, even features that happen to have the same size."""
        if not len(seen.times):
            raise checkpoint.wrong_encoder("speech without a picture")
        if encoder_of(seen) != checkpoint.encoder:
            raise checkpoint.wrong_encoder(encoder_of(seen))
        # One encoder's vectors share a direction, to which another's are all but perpendicular.
        likeness = unit(unit(seen.embeddings).mean(0)) @ unit(self.mean.cpu().numpy())
        least = float(self.least_likeness)
        if seen.encoder is None and least > _SHARED_DIRECTION and likeness < least / 5:
            raise checkpoint.wrong_encoder("features that are so unlike those")
