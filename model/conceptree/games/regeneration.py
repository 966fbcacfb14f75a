"""The words that UNHCLE regenerates for a line of moves, with no help from the book's names."""

from collections.abc import Sequence
from itertools import pairwise

import torch

from conceptree.captions.greedy import tell
from conceptree.core.checkpoint import Checkpoint
from conceptree.games.groups import load_network
from conceptree.games.head import load_head
from conceptree.games.network import SCALE
from conceptree.games.positions import Position
from conceptree.unhcle.network import Padded, Spans, equal_spans
from conceptree.unhcle.vocabulary import Vocabulary

_LONGEST = 8  # words


@torch.no_grad()
def regenerated_words(
    checkpoint: Checkpoint, positions: Sequence[Position], starts: Sequence[int]
) -> tuple[list[str], list[str]]:
    """CIR's words for each high concept, and for each of the groups that begin at `starts`.

    The last group also has the last position, since only that shows the last move.
    """
    head, network = load_head(checkpoint), load_network(checkpoint)
    device, per_high = next(network.parameters()).device, network.config.low_per_high

    def one(values: torch.Tensor) -> Padded:
        return Padded(values[None].to(device), torch.tensor([len(values)], device=device))

    low = one(torch.tensor(list(pairwise([*starts, len(positions)])), dtype=torch.float32))
    spans = Spans(low, equal_spans(low.lengths, (low.lengths + per_high - 1) // per_high))
    seen = network.oca(one(SCALE * torch.from_numpy(head.embed(positions))), spans)
    vocabulary = Vocabulary(head.config.words)
    return (
        tell(network.cir, vocabulary, seen.high.values[0], "high", _LONGEST),
        tell(network.cir, vocabulary, seen.low.values[0], "low", _LONGEST),
    )
