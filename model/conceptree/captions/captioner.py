"""UNHCLE over a picture's meaning: OCA abstracts it, and CIR tells which verb it begins with."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from conceptree.core.hierarchy import Level
from conceptree.encoders.bridge import Bridge
from conceptree.unhcle.network import UNHCLE, Concepts, NetworkConfig, Padded, Spans
from conceptree.unhcle.vocabulary import START, Vocabulary

OBSERVATIONS_PER_LOW = 2


class Captioner(nn.Module):
    def __init__(self, config: NetworkConfig, vocabulary: Vocabulary, bridge: Bridge) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.bridge = bridge
        self.network = UNHCLE(config)

    def concepts(self, pictures: Tensor, children: Sequence[int]) -> Concepts:
        """OBSERVATIONS_PER_LOW frames for each low concept, and each high one's count of those."""
        seen = self.bridge.picture(pictures)
        observations = self.bridge.observations(seen, torch.zeros_like(seen))
        lengths = torch.tensor([len(observations)], device=observations.device)
        spans = nested_spans([children], observations.device)
        return self.network.observe(Padded(observations[None], lengths), spans)

    def first_words(self, concepts: Tensor, level: Level, groups: Sequence[list[str]]) -> Tensor:
        """(concepts, groups): the probability that its caption starts with a word of the group."""
        start = torch.full((len(concepts), 1), START, device=concepts.device)
        outputs, _ = self.network.cir(concepts, level, start)
        shares, numbers = self.network.cir.logits(outputs[:, 0]).softmax(1), self.vocabulary.numbers
        each = [shares[:, [numbers[x] for x in group if x in numbers]].sum(1) for group in groups]
        return torch.stack(each, dim=1)


def nested_spans(children: Sequence[Sequence[int]], device: torch.device) -> Spans:
    """For each item, how many low concepts each of its high concepts has."""

    def tiles(sizes: Sequence[Sequence[int]]) -> Padded:
        ends = [torch.tensor([0, *each], dtype=torch.float32).cumsum(0) for each in sizes]
        spans = [torch.stack([edges[:-1], edges[1:]], dim=1) for edges in ends]
        lengths = torch.tensor([len(each) for each in sizes], device=device)
        return Padded(nn.utils.rnn.pad_sequence(spans, batch_first=True).to(device), lengths)

    return Spans(tiles([[OBSERVATIONS_PER_LOW] * sum(each) for each in children]), tiles(children))
