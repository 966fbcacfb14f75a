"""From what is seen or heard to what it means in a kitchen.

SigLIP's pictures and its sentences lie in different regions of its space, and few labelled
pictures exist. So both picture and speech are matched against prototypes, each the centre of
some similar captions.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from conceptree.encoders import minilm, siglip

PICTURE_DIM, MEANING_DIM = 160, 160


class Projection(nn.Module):
    """Centre, reduce, and make unit."""

    mean: Tensor
    basis: Tensor

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("basis", torch.zeros(inputs, outputs))

    def forward(self, vectors: Tensor) -> Tensor:
        return normalize((vectors - self.mean) @ self.basis, dim=-1)


class JointEmbedding(nn.Module):
    """Every buffer is fitted in training/video/joint_embedding.py."""

    looks: Tensor  # each prototype as a picture is matched to it
    meanings: Tensor  # each prototype as speech is matched to it
    scenes: Tensor  # descriptions of kinds of scene, in SigLIP's space

    def __init__(self, prototypes: int, scenes: int) -> None:
        super().__init__()
        self.picture = Projection(siglip.DIMENSION, PICTURE_DIM)
        self.picture_text = Projection(siglip.DIMENSION, PICTURE_DIM)
        self.meaning = Projection(minilm.DIMENSION, MEANING_DIM)
        self.register_buffer("looks", torch.zeros(prototypes, PICTURE_DIM))
        self.register_buffer("meanings", torch.zeros(prototypes, MEANING_DIM))
        self.register_buffer("scenes", torch.zeros(scenes, siglip.DIMENSION))

    def instruction(self, sentences: Tensor) -> Tensor:
        """For each MiniLM sentence: its cosine with the nearest prototypes."""
        nearest = (self.meaning(sentences) @ self.meanings.T).topk(min(3, len(self.meanings)))
        likeness: Tensor = nearest.values.mean(1)
        return likeness
