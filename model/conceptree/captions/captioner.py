"""UNHCLE over a picture's meaning: OCA abstracts it, and CIR tells which verb it begins with."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from conceptree.core.hierarchy import Level
from conceptree.encoders.bridge import Bridge
from conceptree.language.english import words
from conceptree.unhcle.network import UNHCLE, Concepts, NetworkConfig, Padded, Spans
from conceptree.unhcle.vocabulary import START, Vocabulary

OBSERVATIONS_PER_LOW = 2
_SAME_TYPE = 0.5  # the cosine from which a caption belongs to its nearest type


class Captioner(nn.Module):
    rarity: Tensor  # each word's inverse document frequency
    types: Tensor  # the centre of each concept type, among captions

    def __init__(
        self, config: NetworkConfig, vocabulary: Vocabulary, bridge: Bridge, types: int
    ) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.bridge = bridge
        self.network = UNHCLE(config)
        self.register_buffer("rarity", torch.zeros(len(vocabulary)))
        self.register_buffer("types", torch.zeros(types, config.width))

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

    def caption_vectors(self, captions: Sequence[str]) -> Tensor:
        """Unit vectors: the sum of each caption's word vectors, rare words counting most."""
        table = normalize(self.network.cir.words.weight) * self.rarity[:, None]
        return normalize(
            torch.stack([table[self.vocabulary.encode(words(text))].sum(0) for text in captions])
        )

    def concept_types(self, captions: Sequence[str], level: Level) -> list[str]:
        likeness, nearest = (self.caption_vectors(captions) @ self.types.T).max(1)
        return [
            f"{level[0]}{number}" if cosine > _SAME_TYPE else ""
            for number, cosine in zip(nearest.tolist(), likeness.tolist(), strict=True)
        ]


def nested_spans(children: Sequence[Sequence[int]], device: torch.device) -> Spans:
    """For each item, how many low concepts each of its high concepts has."""

    def tiles(sizes: Sequence[Sequence[int]]) -> Padded:
        ends = [torch.tensor([0, *each], dtype=torch.float32).cumsum(0) for each in sizes]
        spans = [torch.stack([edges[:-1], edges[1:]], dim=1) for edges in ends]
        lengths = torch.tensor([len(each) for each in sizes], device=device)
        return Padded(nn.utils.rnn.pad_sequence(spans, batch_first=True).to(device), lengths)

    return Spans(tiles([[OBSERVATIONS_PER_LOW] * sum(each) for each in children]), tiles(children))
