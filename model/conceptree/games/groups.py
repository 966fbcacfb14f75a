"""Low concepts: the groups of moves that UNHCLE regenerates best. No name plays a part.

Every span of a few plies is abstracted into a concept by OCA and unrolled again by COR. A dynamic
program then picks the spans whose regenerated positions align best with the real ones.
"""

from collections.abc import Set
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from conceptree.core.checkpoint import Checkpoint
from conceptree.core.device import chosen_device
from conceptree.core.weights import load_weights
from conceptree.games.config import ChessConfig
from conceptree.games.network import SCALE, PositionStem, chess_network
from conceptree.unhcle.network import UNHCLE, Padded
from conceptree.unhcle.vocabulary import Vocabulary

SHORTEST, LONGEST = 2, 6  # plies in a group
WINDOW = 48  # plies that the network sees at once
_FORBIDDEN = 1e6


class Group(NamedTuple):
    start: int
    end: int
    fit: float  # the share of its positions' variation that the concept regenerates


def find_groups(
    network: UNHCLE, vectors: NDArray[np.float32], group_cost: float, uncut: Set[int]
) -> list[Group]:
    """`vectors` are the stem's, of the position in which each move is played.

    No group starts at a ply in `uncut`, even if one must then be longer than LONGEST.
    """
    groups: list[Group] = []
    for at in range(0, len(vectors), WINDOW):
        errors = span_errors(network, vectors[at : at + WINDOW])
        costs = {span: each + _FORBIDDEN * (at + span[0] in uncut) for span, each in errors.items()}
        for start, end in cheapest_tiling(costs, group_cost):
            fit = max(1 - errors[start, end] / (end - start) / SCALE**2, 0.0)
            if at + start in uncut:
                groups[-1] = Group(groups[-1].start, at + end, min(fit, groups[-1].fit))
            else:
                groups.append(Group(at + start, at + end, fit))
    return groups


@torch.no_grad()
def span_errors(network: UNHCLE, vectors: NDArray[np.float32]) -> dict[tuple[int, int], float]:
    """For each span that could be a group, how badly its concept regenerates it."""
    length, device = len(vectors), next(network.parameters()).device
    real = SCALE * torch.from_numpy(vectors).to(device)  # (plies, width)
    # A concept is decoded among its neighbours, so the spans come as whole tilings.
    tilings, lengths = (tensor.to(device) for tensor in _tilings(length))  # (tilings, spans, 2)
    states = network.oca.low.encode(Padded(real[None], torch.tensor([length], device=device)))
    states = Padded(states.values.expand(len(tilings), -1, -1), states.lengths.expand(len(tilings)))
    concepts = network.oca.low.decode(states, Padded(tilings.float(), lengths))
    spans, chosen = tilings[concepts.mask], concepts.values[concepts.mask]
    unrolled = network.cor_low(Padded(chosen[:, None], torch.ones_like(spans[:, 0]))).values

    # Dynamic time warping of every span at once: each ply keeps its vector or takes the next.
    plies = (spans[:, :1] + torch.arange(LONGEST, device=device)).clamp(max=length - 1)
    costs = torch.cdist(real[plies], unrolled).square()  # (spans, plies, vectors)
    total = torch.full_like(costs[:, 0], torch.inf)
    total[:, 0] = costs[:, 0, 0]
    totals = [costs[:, 0].mean(1)]
    for ply in range(1, LONGEST):
        stepped = torch.nn.functional.pad(total[:, :-1], (1, 0), value=torch.inf)
        total = torch.minimum(total, stepped) + costs[:, ply]
        totals.append(total[:, min(ply, total.shape[1] - 1)])
    errors = torch.stack(totals, 1).gather(1, spans[:, 1:] - spans[:, :1] - 1)[:, 0]
    return dict(zip(map(tuple, spans.tolist()), errors.tolist(), strict=True))


@lru_cache(maxsize=WINDOW)
def _tilings(length: int) -> tuple[Tensor, Tensor]:
    """Between them, these hold every span of SHORTEST to LONGEST plies."""
    every = {
        (0, *range(first, length, size), length)
        for size in range(SHORTEST, LONGEST + 1)
        for first in range(1, size + 1)
    }
    spans = [torch.tensor([edges[:-1], edges[1:]]).T for edges in sorted(every)]
    return pad_sequence(spans, batch_first=True), torch.tensor([len(each) for each in spans])


def cheapest_tiling(errors: dict[tuple[int, int], float], cost: float) -> list[tuple[int, int]]:
    """The spans, end to end, with the least error plus `cost` for each."""
    length = max(end for _, end in errors)
    best: dict[int, tuple[float, list[tuple[int, int]]]] = {0: (0.0, [])}
    for (start, end), error in sorted(errors.items()):
        if start in best and end - start >= min(SHORTEST, length):
            total = best[start][0] + error + cost
            if end not in best or total < best[end][0]:
                best[end] = (total, [*best[start][1], (start, end)])
    return best[length][1]


@lru_cache(maxsize=4)
def load_network(checkpoint: Checkpoint) -> UNHCLE:
    config, weights = checkpoint.load(ChessConfig)
    stem = PositionStem(config.sizes)
    network = chess_network(config.sizes, len(Vocabulary(config.words)), stem)
    own = {name: weights[name] for name in network.state_dict().keys() & weights.keys()}
    load_weights(network, own, checkpoint)
    return network.to(chosen_device()).eval()
