"""Fitting the Bridge, which needs no gradient: principal components and k-means."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from conceptree.cooking.scenes import OFF_TASK, ON_TASK
from conceptree.core.clusters import kmeans
from conceptree.encoders.bridge import Bridge, Projection
from conceptree.training.video.embeddings import text_vectors


def fit_bridge(bridge: Bridge, looks: Tensor, meanings: Tensor, stills: Tensor) -> None:
    """`looks` and `meanings` are the same captions in SigLIP and MiniLM; `stills` are pictures."""
    fit_projection(bridge.picture_text, looks)
    fit_projection(bridge.meaning, meanings)
    # Pictures keep the sentences' axes but get their own centre, which closes most of the gap.
    bridge.picture.basis.copy_(bridge.picture_text.basis)
    bridge.picture.mean.copy_(stills.mean(0))
    both = torch.cat([bridge.picture_text(looks), bridge.meaning(meanings)], dim=1)
    centres = unit_centres(normalize(both), len(bridge.looks))
    bridge.looks.copy_(normalize(centres[:, : bridge.looks.shape[1]]))
    bridge.meanings.copy_(normalize(centres[:, bridge.looks.shape[1] :]))
    bridge.scenes.copy_(torch.from_numpy(text_vectors(OFF_TASK + ON_TASK)))


def fit_projection(projection: Projection, vectors: Tensor) -> None:
    projection.mean.copy_(vectors.mean(0))
    axes = torch.linalg.eigh(vectors.T.cov()).eigenvectors.flip(1)
    projection.basis.copy_(axes[:, : projection.basis.shape[1]])


def unit_centres(vectors: Tensor, count: int) -> Tensor:
    """Unit k-means centres of unit vectors. If there are too few, some repeat."""
    found, _ = kmeans(vectors.cpu().numpy(), count, np.random.default_rng(0), tries=1)
    return normalize(torch.from_numpy(np.resize(found, (count, found.shape[1]))))
