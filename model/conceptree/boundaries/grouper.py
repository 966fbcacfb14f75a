"""UNHCLE over told actions: how well each run of them makes one step.

The observations are the actions' sentence vectors. OCA abstracts them into low concepts, and a run
of those into a high one. CR regenerates low concepts from that, and soft-DTW aligns them with the
run's own: a run that one concept explains is a step. ICA and CIR, trained with them, read and write
a concept's words (video/regeneration.py).
"""

from collections.abc import Sequence

import numpy as np
import torch
from pydantic import BaseModel
from torch import Tensor, nn

from conceptree.boundaries.lattice import Floats
from conceptree.encoders import minilm
from conceptree.observations.grid import Vectors
from conceptree.unhcle.network import UNHCLE, NetworkConfig, Padded, equal_spans
from conceptree.unhcle.softdtw import soft_dtw, squared_distances
from conceptree.unhcle.vocabulary import Vocabulary

_AT_ONCE, _AROUND = 96, 12  # actions: those whose runs are scored together, and their context
SCALE = 4  # of a centred vector. The stem starts as much smaller, and so learns faster.
_GAMMA = 0.1  # soft-DTW's


class GrouperConfig(BaseModel):
    network: NetworkConfig
    words: list[str]


class Grouper(nn.Module):
    mean: Tensor  # of all actions' vectors

    def __init__(self, config: GrouperConfig) -> None:
        super().__init__()
        self.config, self.vocabulary = config, Vocabulary(config.words)
        width = config.network.width
        stem = nn.Sequential(nn.Dropout(config.network.dropout), nn.Linear(minilm.DIMENSION, width))
        self.network = UNHCLE(config.network, stem)
        self.register_buffer("mean", torch.zeros(minilm.DIMENSION))
        # How usual a step this concept is, after the action before it and ahead of the next.
        self.usual = nn.Sequential(
            nn.Dropout(config.network.dropout),
            nn.Linear(5 * width, width // 2),
            nn.GELU(),
            nn.Linear(width // 2, 1),
        )
        self.explained = nn.Parameter(torch.ones(()))  # the weight of soft-DTW's cost

    def drop_training_parts(self) -> None:
        del self.network.cor_low, self.network.cor_high

    def observations(self, vectors: Sequence[Vectors]) -> Padded:
        """Several videos' or steps' actions, from MiniLM."""
        rows = [torch.from_numpy(each).to(self.mean.device) - self.mean for each in vectors]
        lengths = torch.tensor([len(each) for each in rows], device=self.mean.device)
        return Padded(nn.utils.rnn.pad_sequence(rows, batch_first=True) * SCALE, lengths)

    def run_scores(self, actions: Padded, longest: int) -> Tensor:
        """(videos, actions, longest): of the run that starts with each action and has each size.

        Those that would pass a video's end mean nothing.
        """
        network, (videos, count, _) = self.network, actions.values.shape
        states = network.oca.low.encode(Padded(network.stem(actions.values), actions.lengths))
        low = network.oca.low.decode(states, equal_spans(actions.lengths, actions.lengths))
        places = torch.arange(max(count, longest), device=low.values.device)
        first, size = (
            x.flatten() for x in torch.meshgrid(places[:count], places[:longest] + 1, indexing="ij")
        )
        size = torch.minimum(size, count - first)
        runs = torch.stack([first, first + size], 1).float().expand(videos, -1, -1)
        every = Padded(runs, torch.full_like(actions.lengths, len(first)))
        high = network.oca.high.decode(network.oca.high.encode(low), every)

        width, steps = low.values.shape[2], network.cr.steps
        distances = squared_distances(network.cr(high).values, low.values) / width
        members = (first[:, None] + places[:longest]).clamp(max=count - 1)  # (runs, longest)
        costs = distances.view(videos, -1, steps, count).gather(
            3, members[None, :, None].expand(videos, -1, steps, -1)
        )
        sizes = size.repeat(videos)
        cost = soft_dtw(costs.flatten(0, 1), torch.full_like(sizes, steps), sizes, _GAMMA)

        padded = nn.functional.pad(low.values, (0, 0, 1, 1))
        padded = padded * nn.functional.pad(low.mask, (1, 1))[..., None]
        edges = (padded[:, at] for at in (first, first + 1, first + size, first + size + 1))
        usual = self.usual(torch.cat([high.values, *edges], dim=2))[..., 0]
        scores: Tensor = usual - self.explained * cost.view(videos, -1)
        return scores.view(videos, count, longest)

    @torch.inference_mode()
    def scores(self, vectors: Vectors, longest: int) -> Floats:
        """(actions, longest), for one video of any length."""
        parts = []
        for at in range(0, len(vectors), _AT_ONCE):
            start = max(at - _AROUND, 0)
            window = self.observations([vectors[start : at + _AT_ONCE + longest + _AROUND]])
            parts.append(self.run_scores(window, longest)[0, at - start :][:_AT_ONCE])
        return np.asarray(torch.cat(parts).double().cpu().numpy())
