"""What a concept is called: UNHCLE's CIR, over concepts abstracted from picture and speech."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from conceptree.core.hierarchy import Level
from conceptree.encoders.bridge import PICTURE_DIM, Bridge
from conceptree.language.english import is_number, topics, words
from conceptree.language.tokens import stem
from conceptree.observations.grid import unit
from conceptree.unhcle.network import UNHCLE, Concepts, NetworkConfig, Padded, Spans
from conceptree.unhcle.vocabulary import END, PAD, START, UNKNOWN, Vocabulary

OBSERVATIONS_PER_LOW = 2
LONGEST = 20  # words
_DRAWS: dict[Level, int] = {"high": 56, "low": 16}
_TEMPERATURE, _CHOICES = 0.7, 14  # each word is drawn from the likeliest few
_SEEN, _SAID, _FEW = 3.0, 2.0, 3.0  # in logits: see `_bias`
_NEAR: dict[Level, float] = {"high": 0.7, "low": 1.6}
_CONCEPTS_AT_ONCE = 32


class Candidate(NamedTuple):
    caption: str
    agreement: float  # with the other captions drawn for the concept, from 0 to 1


class Ground(NamedTuple):
    """What a concept's caption should keep to."""

    words: str  # said or shown during it
    context: frozenset[str]  # the topics of its step, or of the whole video
    picture: Tensor  # in the Bridge's projection; zero if there is none


class Captioner(nn.Module):
    rarity: Tensor  # each word's inverse document frequency
    word_looks: Tensor  # what each word adds to a caption, in the Bridge's space of pictures
    types: Tensor  # the centre of each concept type, among captions

    def __init__(
        self,
        config: NetworkConfig,
        vocabulary: Vocabulary,
        bridge: Bridge,
        types: int,
        verbs: frozenset[str],
    ) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.bridge = bridge
        self.verbs = verbs
        self.network = UNHCLE(config)
        self.register_buffer("rarity", torch.zeros(len(vocabulary)))
        self.register_buffer("word_looks", torch.zeros(len(vocabulary), PICTURE_DIM))
        self.register_buffer("types", torch.zeros(types, config.width))
        self._numbers = [n for word, n in vocabulary.numbers.items() if is_number(word)]
        self._verbs = {word: n for word, n in vocabulary.numbers.items() if word in verbs}
        self._by_topic: dict[str, list[int]] = {}
        for word, number in vocabulary.numbers.items():
            self._by_topic.setdefault(stem(word), []).append(number)
        # Words of one stem share a number here; words such as "the" have 0.
        self._topic = torch.zeros(len(vocabulary), dtype=torch.long)
        for word, number in vocabulary.numbers.items():
            self._topic[number] = self._by_topic[stem(word)][0] if topics(word) else 0

    def concepts(self, seen: Tensor, heard: Tensor, children: Sequence[int]) -> Concepts:
        """One video: OBSERVATIONS_PER_LOW rows for each low concept, and each high one's count."""
        observations = self.bridge.observations(seen, heard)
        lengths = torch.tensor([len(observations)], device=observations.device)
        spans = nested_spans([children], observations.device)
        return self.network.observe(Padded(observations[None], lengths), spans)

    def candidates(
        self, concepts: Tensor, level: Level, grounds: Sequence[Ground]
    ) -> list[list[Candidate]]:
        """Each concept's captions, best first.

        The likeliest caption is bland, and a single draw may be wild, so many are drawn and
        ranked by how much the rest agree with them. The draws are the same on every run.
        """
        ranked = []
        for start in range(0, len(concepts), _CONCEPTS_AT_ONCE):
            part = slice(start, start + _CONCEPTS_AT_ONCE)
            bias = torch.stack([self._bias(ground, level) for ground in grounds[part]])
            drawn = self._draw(concepts[part], level, bias.to(concepts.device))
            ranked += [self._ranked(sentences) for sentences in drawn.tolist()]
        return ranked

    def caption_vectors(self, captions: Sequence[str]) -> Tensor:
        """Unit vectors: the sum of each caption's word vectors, rare words counting most."""
        table = normalize(self.network.cir.words.weight) * self.rarity[:, None]
        return normalize(
            torch.stack([table[self.vocabulary.encode(words(text))].sum(0) for text in captions])
        )

    def concept_types(self, captions: Sequence[str], level: Level) -> list[str]:
        likeness, nearest = (self.caption_vectors(captions) @ self.types.T).max(1)
        return [
            f"{level[0]}{number}" if cosine > 0.5 else ""
            for number, cosine in zip(nearest.tolist(), likeness.tolist(), strict=True)
        ]

    def _bias(self, ground: Ground, level: Level) -> Tensor:
        """What is added to each word's logit."""
        own = topics(ground.words)
        bias = _SEEN * (self.word_looks @ ground.picture).cpu()
        # The fewer the words, as in a label on screen, the more each one counts.
        own_gain = _SAID + _FEW / max(len(own), 2)
        for about, gain in ((ground.context - own, _NEAR[level]), (own, own_gain)):
            bias[[n for topic in about for n in self._by_topic.get(topic, [])]] += gain
        # "Pepperoni slices" and "shredded cheese" do not say that anything is sliced or shredded.
        said = words(ground.words)
        done = {stem(word) for word in said if word in self.verbs or word.endswith("ing")}
        bias[[n for word, n in self._verbs.items() if stem(word) in own - done]] -= _SAID
        given = set(self.vocabulary.encode(said))
        bias[[PAD, START, UNKNOWN, *(n for n in self._numbers if n not in given)]] = -torch.inf
        return bias

    def _draw(self, concepts: Tensor, level: Level, bias: Tensor) -> Tensor:
        """(concepts, draws, LONGEST) words. Draws that have begun alike share a row of the work."""
        cir, draws, device = self.network.cir, _DRAWS[level], concepts.device
        luck = torch.rand(draws, LONGEST, generator=torch.Generator().manual_seed(0)).to(device)
        topic = self._topic.to(device)  # each may be said once: no "slice the slices"
        drawn = torch.full((len(concepts) * draws, LONGEST), PAD, device=device)
        live = torch.arange(len(drawn), device=device)
        owner, row = torch.arange(len(concepts), device=device), live // draws
        said, hidden = torch.full_like(owner, START)[:, None], None
        for place in range(LONGEST):
            outputs, hidden = cir(concepts[owner], level, said[:, -1:], hidden)
            logits = cir.logits(outputs[:, 0]) + bias[owner]
            if place == 0:
                logits[:, list(self._verbs.values())] += 5  # an instruction, not a fragment of one
            if place < 2:
                logits[:, END] = -torch.inf
            best, likely = logits.topk(min(_CHOICES, logits.shape[1]))
            again = (topic[likely, None] == topic[said][:, None]).any(2) & (topic[likely] > 0)
            shares = ((best - 20 * again) / _TEMPERATURE).softmax(1).cumsum(1)
            rank = (shares[row, :-1] < luck[live % draws, place, None]).sum(1)
            drawn[live, place] = likely[row, rank]
            going = drawn[live, place] != END
            if not going.any():
                break
            branches, row = torch.unique((row * _CHOICES + rank)[going], return_inverse=True)
            before, rank = branches // _CHOICES, branches % _CHOICES
            live, owner, hidden = live[going], owner[before], hidden[:, before]
            said = torch.cat([said[before], likely[before, rank, None]], dim=1)
        return drawn.view(-1, draws, LONGEST)

    def _ranked(self, drawn: list[list[int]]) -> list[Candidate]:
        ended = [sentence for sentence in drawn if END in sentence] or drawn
        counts = Counter(tuple(n for n in sentence if n > END) for sentence in ended)
        rarity = self.rarity.cpu().numpy()
        likeness = np.zeros((len(counts), len(counts)))
        for size in (1, 2):
            bags = [[s[n : n + size] for n in range(len(s) - size + 1)] for s in counts]
            column = {gram: n for n, gram in enumerate({gram: 0 for bag in bags for gram in bag})}
            if not column:
                continue
            weights = rarity[np.array(list(column))].sum(1)
            vectors = np.zeros((len(bags), len(column)), np.float32)
            rows = [row for row, bag in enumerate(bags) for _ in bag]
            vectors[rows, [column[gram] for bag in bags for gram in bag]] = 1
            vectors = unit(vectors * weights)
            likeness += vectors @ vectors.T / 2
        sizes = np.array([len(sentence) for sentence in counts])
        likeness *= np.exp(-((sizes[:, None] - sizes) ** 2) / 72)
        # Each draw agrees with itself, which tells nothing.
        agreement = (likeness @ list(counts.values()) - likeness.diagonal()) / max(
            len(ended) - 1, 1
        )
        candidates = [
            Candidate(" ".join(self.vocabulary.decode(sentence)), min(1.0, max(0.0, float(score))))
            for sentence, score in zip(counts, agreement, strict=True)
        ]
        return sorted(candidates, key=lambda candidate: -candidate.agreement)


def nested_spans(children: Sequence[Sequence[int]], device: torch.device) -> Spans:
    """For each item, how many low concepts each of its high concepts has."""

    def tiles(sizes: Sequence[Sequence[int]]) -> Padded:
        ends = [torch.tensor([0, *each], dtype=torch.float32).cumsum(0) for each in sizes]
        spans = [torch.stack([edges[:-1], edges[1:]], dim=1) for edges in ends]
        lengths = torch.tensor([len(each) for each in sizes], device=device)
        return Padded(nn.utils.rnn.pad_sequence(spans, batch_first=True).to(device), lengths)

    return Spans(tiles([[OBSERVATIONS_PER_LOW] * sum(each) for each in children]), tiles(children))
