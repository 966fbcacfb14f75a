"""Fitting the joint embedding, which needs no gradient: principal components and k-means."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from conceptree.cooking.scenes import OFF_TASK, ON_TASK
from conceptree.core.clusters import kmeans
from conceptree.features.joint_embedding import JointEmbedding, Projection
from conceptree.training.video.embeddings import text_vectors


def fit_joint_embedding(
    joint: JointEmbedding, looks: Tensor, meanings: Tensor, stills: Tensor
) -> None:
    """`looks` and `meanings` are the same captions in SigLIP and MiniLM; `stills` are pictures."""
    fit_projection(joint.picture_text, looks)
    fit_projection(joint.meaning, meanings)
    # Pictures keep the sentences' axes but get their own centre, which closes most of the gap.
    joint.picture.basis.copy_(joint.picture_text.basis)
    joint.picture.mean.copy_(stills.mean(0))
    both = torch.cat([joint.picture_text(looks), joint.meaning(meanings)], dim=1)
    centres = unit_centres(normalize(both), len(joint.looks))
    joint.looks.copy_(normalize(centres[:, : joint.looks.shape[1]]))
    joint.meanings.copy_(normalize(centres[:, joint.looks.shape[1] :]))
    joint.scenes.copy_(torch.from_numpy(text_vectors(OFF_TASK + ON_TASK)))


def fit_projection(projection: Projection, vectors: Tensor) -> None:
    projection.mean.copy_(vectors.mean(0))
    axes = torch.linalg.eigh(vectors.T.cov()).eigenvectors.flip(1)
    projection.basis.copy_(axes[:, : projection.basis.shape[1]])


def unit_centres(vectors: Tensor, count: int) -> Tensor:
    """Unit k-means centres of unit vectors. If there are too few, some repeat."""
    found, _ = kmeans(vectors.cpu().numpy(), count, np.random.default_rng(0), tries=1)
    return normalize(torch.from_numpy(np.resize(found, (count, found.shape[1]))))
