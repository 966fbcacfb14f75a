"""Where concepts begin and end: UNHCLE's observation encoder, read out as scores for spans."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from conceptree.boundaries import similarity
from conceptree.boundaries.lattice import Floats
from conceptree.observations.grid import Vectors
from conceptree.unhcle.network import UNHCLE, NetworkConfig, Padded

LONGEST = 128  # cells in one span
_USUAL_LOG_SIZE = 2.5  # a span of 12 cells


class View(NamedTuple):
    """One video on its grid, as the segmenter takes it."""

    coordinates: Tensor  # (cells, COORDINATES): the observations that UNHCLE regenerates
    context: Tensor  # (cells, FEATURES)
    cohesion: Tensor  # (cells + 1, LONGEST, 2)


def view_of(cells: Vectors, device: torch.device) -> View:
    coordinates = similarity.slow_coordinates(cells)
    context = similarity.surroundings(cells, coordinates)
    cohesion = np.stack([similarity.cohesion(x, LONGEST) for x in (cells, coordinates)], axis=2)
    parts = (coordinates, context, cohesion)
    return View(*(torch.as_tensor(part, dtype=torch.float32, device=device) for part in parts))


class Segmenter(nn.Module):
    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        width = config.width
        self.network = UNHCLE(config)
        self.context = nn.Sequential(
            nn.Dropout(config.dropout),
            nn.Conv1d(similarity.FEATURES, width, 1),
            nn.GELU(),
            nn.Conv1d(width, width, 5, padding=2),
        )
        # For each cell: a span starts here, a span stops before it, it is inside a span, and how
        # long a span that holds it tends to be.
        self.roles = nn.Linear(width, 4)
        self.trust = nn.Linear(width, 2)  # how much a span's cohesion counts in this video
        nn.init.zeros_(self.trust.weight)
        self.length_curve = nn.Sequential(nn.Linear(1, 16), nn.Tanh(), nn.Linear(16, 3))

    @property
    def device(self) -> torch.device:
        return self.roles.weight.device

    def encode(self, view: View) -> Padded:
        steps = self.network.stem(view.coordinates) + self.context(view.context.T).T
        lengths = torch.tensor([len(steps)], device=steps.device)
        return self.network.oca.low.encode(Padded(steps[None], lengths))

    def span_scores(self, view: View, states: Padded) -> Tensor:
        """(cells + 1, LONGEST), for lattice.py."""
        roles = nn.functional.pad(self.roles(states.values[0]), (0, 0, 0, 1))
        starts, stops = roles[:, 0], roles[:, 1]
        sums = roles[:, 2:].cumsum(0) - roles[:, 2:]
        sizes = torch.arange(1, LONGEST + 1, device=roles.device)
        end = torch.arange(len(roles), device=roles.device)[:, None]
        start = (end - sizes).clamp(min=0)
        inside, pace = (sums[end] - sums[start]).unbind(2)
        log_size = sizes.log() - _USUAL_LOG_SIZE
        curve = self.length_curve(log_size[:, None])
        tightness = view.cohesion / sizes[:, None] ** 0.5
        scores: Tensor = (
            starts[start]
            + stops[end]
            + inside / 10
            + pace / sizes * log_size
            + (tightness * curve[:, 1:]).sum(2)
            + view.cohesion @ self.trust(states.values[0].mean(0)) / 2
            + curve[:, 0]
            - log_size**2 / 2
            - 5
        )
        return scores

    @torch.inference_mode()
    def scores(self, view: View) -> Floats:
        return self.span_scores(view, self.encode(view)).double().cpu().numpy()
