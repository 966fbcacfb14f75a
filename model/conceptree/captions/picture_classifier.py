"""How likely it is that a picture shows each of some things, places and acts.

SigLIP's likeness to a name says little by itself: some names are like every kitchen picture. So
it is set against the name's usual likeness, how common the name is, and kernel ridge regression
on labelled stills. A logistic regression for each kind of name weighs these.
"""

from typing import Literal

import torch
from pydantic import BaseModel
from torch import Tensor, nn
from torch.nn.functional import normalize

from conceptree.encoders import siglip

Kind = Literal["thing", "place", "act"]
CUES = 5
_KERNEL_SHARPNESS = 2.0
_SIGLIP_SCALE = 100  # turns its cosines into logits


class ClassifierConfig(BaseModel):
    names: list[tuple[Kind, str]]
    stills: int
    objects: dict[str, list[str]]  # of each act: the things that commentary has it done to


class PictureClassifier(nn.Module):
    """Every buffer is fitted in training/video/picture_classifier.py."""

    descriptions: Tensor  # (names, dimension) in SigLIP's space
    mean: Tensor  # of the stills
    stills: Tensor  # less their mean, and made unit
    duals: Tensor  # (stills, names): the regression's coefficients
    commonness: Tensor  # the log of each name's share of all steps
    weights: Tensor  # (names, CUES + 1)

    def __init__(self, config: ClassifierConfig) -> None:
        super().__init__()
        self.config, names = config, len(config.names)
        self.register_buffer("descriptions", torch.zeros(names, siglip.DIMENSION))
        self.register_buffer("mean", torch.zeros(siglip.DIMENSION))
        self.register_buffer("stills", torch.zeros(config.stills, siglip.DIMENSION))
        self.register_buffer("duals", torch.zeros(config.stills, names))
        self.register_buffer("commonness", torch.zeros(names))
        self.register_buffer("weights", torch.zeros(names, CUES + 1))

    def forward(self, pictures: Tensor) -> Tensor:
        """(pictures, dimension) -> (pictures, names), each a probability."""
        cues = self.cues(pictures, self.kernel(pictures) @ self.duals)
        return ((cues * self.weights[:, :-1]).sum(2) + self.weights[:, -1]).sigmoid()

    def likeness(self, pictures: Tensor) -> Tensor:
        """(pictures, names): SigLIP's own logits, less each name's usual one."""
        return _SIGLIP_SCALE * (pictures - self.mean) @ self.descriptions.T

    def kernel(self, pictures: Tensor) -> Tensor:
        return (_KERNEL_SHARPNESS * (normalize(pictures - self.mean) @ self.stills.T - 1)).exp()

    def cues(self, pictures: Tensor, regressed: Tensor) -> Tensor:
        """(pictures, names, CUES)."""
        likeness = self.likeness(pictures)
        among_names = (likeness + self.commonness).log_softmax(1)
        commonness = self.commonness.expand_as(likeness)
        cues = likeness, among_names, commonness, regressed, regressed.clamp(min=0).sqrt()
        return torch.stack(cues, dim=2)
