"""The UNHCLE network, in the paper's names.

    OCA  observations s -> low concepts zL -> high concepts zH     Transformer encoder-decoders
    ICA  words w        -> low concepts cL -> high concepts cH     Transformer encoder-decoders
    CR   a high concept -> low concepts                            GRU
    COR  a concept      -> observations                            GRU
    CIR  a concept      -> words                                   GRU

losses.py wires them across the two modalities.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import torch
from torch import Tensor, nn

from conceptree.core.hierarchy import Level
from conceptree.unhcle.vocabulary import PAD, START

# The paper's comparisons: "direct" (Direct Hierarchy) abstracts high concepts straight from the
# sequence and still regenerates low ones from them; "flat" (FLAT) has high concepts alone.
Hierarchy = Literal["full", "direct", "flat"]


@dataclass(frozen=True)
class NetworkConfig:
    """The defaults are the published sizes."""

    observation_dim: int = 512
    vocabulary_size: int = 0  # 0 is UNHCLE without commentary: no ICA and no CIR
    width: int = 768
    heads: int = 8
    layers: int = 8
    feedforward: int = 2048
    dropout: float = 0.1
    low_concepts: int = 16  # the counts, unless Spans give each item its own
    high_concepts: int = 4
    low_per_high: int = 4  # how many steps CR unrolls
    observations_per_low: int = 25  # how many steps COR unrolls
    observations_per_high: int = 25
    # Not in the paper: each concept starts from its share of the sequence, and attention fades
    # with distance in place of absolute positions. Then any length and any count will do.
    anchored: bool = False
    # Nor this: a concept does not attend to the ones before it, so overlapping spans may compete.
    independent: bool = False
    hierarchy: Hierarchy = "full"
    word_dim: int = 0  # of the pretrained word vectors that ICA reads; 0 learns its own


class Padded(NamedTuple):
    """A batch of sequences."""

    values: Tensor  # (batch, steps, ...)
    lengths: Tensor  # (batch,)

    @property
    def mask(self) -> Tensor:
        """(batch, steps), true within each item's length."""
        return torch.arange(self.values.shape[1], device=self.values.device) < self.lengths[:, None]


class Spans(NamedTuple):
    """Where an anchored network looks for each concept: (batch, concepts, 2), half-open."""

    low: Padded  # in observations
    high: Padded  # in low concepts


class Concepts(NamedTuple):
    states: Padded  # (batch, steps, width): each input step in its context
    low: Padded  # (batch, low concepts, width); without a full hierarchy, the same as `high`
    high: Padded  # (batch, high concepts, width)


def equal_spans(lengths: Tensor, counts: Tensor) -> Padded:
    """Each item's length in `counts` equal parts."""
    steps = torch.arange(int(counts.max()) + 1, device=lengths.device)
    edges = steps * (lengths / counts)[:, None]
    return Padded(torch.stack([edges[:, :-1], edges[:, 1:]], dim=2), counts)


def nested_spans(children: Sequence[Sequence[int]], per_low: float, device: torch.device) -> Spans:
    """From each item's high concepts' counts of low ones, which have `per_low` observations."""

    def tiles(sizes: Sequence[Sequence[float]]) -> Padded:
        ends = [torch.tensor([0, *each], dtype=torch.float32).cumsum(0) for each in sizes]
        spans = [torch.stack([edges[:-1], edges[1:]], dim=1) for edges in ends]
        lengths = torch.tensor([len(each) for each in sizes], device=device)
        return Padded(nn.utils.rnn.pad_sequence(spans, batch_first=True).to(device), lengths)

    return Spans(tiles([[per_low] * sum(each) for each in children]), tiles(children))


def sinusoids(count: int, width: int, device: torch.device) -> Tensor:
    rates = torch.exp(torch.arange(0, width, 2, device=device) * (-math.log(10_000) / width))
    angles = torch.arange(count, device=device)[:, None] * rates
    return torch.cat([angles.sin(), angles.cos()], dim=1)


class Abstraction(nn.Module):
    """A Transformer encoder-decoder that turns a sequence into fewer concepts."""

    slopes: Tensor

    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.config = config
        sizes = (config.width, config.heads, config.feedforward, config.dropout)
        self.encoder = nn.ModuleList(
            nn.TransformerEncoderLayer(*sizes, batch_first=True, norm_first=True)
            for _ in range(config.layers)
        )
        self.decoder = nn.ModuleList(
            nn.TransformerDecoderLayer(*sizes, batch_first=True, norm_first=True)
            for _ in range(config.layers)
        )
        for layer in self.encoder:
            # PyTorch's fused inference path reads an additive mask as a boolean one.
            layer.activation_relu_or_gelu = 0  # type: ignore[assignment]
        self.state_norm = nn.LayerNorm(config.width)
        self.concept_norm = nn.LayerNorm(config.width)
        self.query = nn.Parameter(torch.randn(config.width) * 0.02)
        slopes = 0.25 ** torch.arange(config.heads, dtype=torch.float32)
        self.register_buffer("slopes", slopes[:, None, None], persistent=False)

    def encode(self, sequence: Padded) -> Padded:
        x = sequence.values  # (batch, steps, width)
        steps = torch.arange(x.shape[1], device=x.device)
        if not self.config.anchored:
            x = x + sinusoids(x.shape[1], x.shape[2], x.device)
        bias = self._bias((steps[:, None] - steps).abs()[None], sequence)
        for layer in self.encoder:
            x = layer(x, src_mask=bias)
        return Padded(self.state_norm(x), sequence.lengths)

    def decode(self, states: Padded, spans: Padded) -> Padded:
        count, device = spans.values.shape[1], states.values.device
        steps = torch.arange(states.values.shape[1], device=device)
        start, end = spans.values[..., :1], spans.values[..., 1:]  # (batch, concepts, 1)
        if self.config.anchored:
            overlap = (torch.minimum(end, steps + 1) - torch.maximum(start, steps)).clamp(min=0)
            shares = overlap / overlap.sum(2, keepdim=True).clamp(min=1e-6)
            x = self.query + shares.to(states.values.dtype) @ states.values
        else:
            x = self.query + sinusoids(count, self.config.width, device)
            x = x.expand(len(states.values), -1, -1)
        outside = torch.maximum(start - steps, steps + 1 - end).clamp(min=0)
        bias = self._bias(16 * outside / (end - start).clamp(min=1), states)
        causal = nn.Transformer.generate_square_subsequent_mask(count, device)
        if self.config.independent:
            causal = causal + causal.T
        for layer in self.decoder:
            x = layer(x, states.values, tgt_mask=causal, memory_mask=bias)
        return Padded(self.concept_norm(x), spans.lengths)

    def _bias(self, distance: Tensor, keys: Padded) -> Tensor:
        """(batch * heads, queries, keys): padding is hidden, and if anchored, far keys fade."""
        fade = -distance[:, None] * (self.slopes if self.config.anchored else 0 * self.slopes)
        return torch.where(keys.mask[:, None, None], fade, -math.inf).flatten(0, 1)


class ConceptAbstraction(nn.Module):
    """OCA or ICA: low concepts from a sequence, and high concepts from those."""

    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.config = config
        if config.hierarchy == "full":
            self.low = Abstraction(config)
        self.high = Abstraction(config)

    def forward(self, sequence: Padded, spans: Spans | None = None) -> Concepts:
        lows = torch.full_like(sequence.lengths, self.config.low_concepts)
        highs = torch.full_like(sequence.lengths, self.config.high_concepts)
        if self.config.hierarchy != "full":
            states = self.high.encode(sequence)
            high = self.high.decode(states, equal_spans(sequence.lengths, highs))
            return Concepts(states, high, high)
        if spans is None:
            spans = Spans(equal_spans(sequence.lengths, lows), equal_spans(lows, highs))
        states = self.low.encode(sequence)
        low = self.low.decode(states, spans.low)
        return Concepts(states, low, self.high.decode(self.high.encode(low), spans.high))


class GRU(nn.GRU):
    """In full precision: under any autocast cuDNN's runs in float16, where gradients vanish."""

    def forward(self, inputs: Tensor, hidden: Tensor | None = None) -> tuple[Tensor, Tensor]:  # type: ignore[override]
        kind = self.get_parameter("weight_ih_l0").dtype
        with torch.autocast("cuda", enabled=False), torch.autocast("cpu", enabled=False):
            return super().forward(inputs.to(kind), None if hidden is None else hidden.to(kind))


class Regeneration(nn.Module):
    """CR or COR: a GRU that unrolls each concept into `steps` vectors."""

    def __init__(self, width: int, steps: int, output_dim: int) -> None:
        super().__init__()
        self.steps = steps
        self.gru = GRU(width, width, batch_first=True)
        self.output = nn.Linear(width, output_dim)

    def forward(self, concepts: Padded) -> Padded:
        flat = concepts.values.flatten(0, 1)  # (batch * concepts, width)
        hidden, _ = self.gru(flat[:, None].expand(-1, self.steps, -1), flat.tanh()[None])
        unrolled = self.output(hidden + flat[:, None])
        return Padded(
            unrolled.reshape(len(concepts.values), -1, unrolled.shape[2]),
            concepts.lengths * self.steps,
        )


class WordRegeneration(nn.Module):
    """CIR: a GRU that tells a concept in words. Both levels share it, and it is told which."""

    def __init__(self, config: NetworkConfig, words: nn.Embedding) -> None:
        super().__init__()
        width = config.width
        self.words = words
        self.levels = nn.ParameterDict({level: torch.zeros(width) for level in ("low", "high")})
        self.gru = GRU(2 * width, width, batch_first=True)
        self.mix = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), nn.LayerNorm(width))
        self.dropout = nn.Dropout(config.dropout)
        self.word_bias = nn.Parameter(torch.zeros(config.vocabulary_size))

    def forward(
        self, concepts: Tensor, level: Level, previous: Tensor, hidden: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """(n, width) concepts and (n, words) tokens -> (n, words, width) outputs, and the state."""
        concepts = concepts + self.levels[level]
        context = concepts[:, None].expand(-1, previous.shape[1], -1)
        words = self.words(previous) * math.sqrt(self.words.embedding_dim)
        outputs, hidden = self.gru(
            self.dropout(torch.cat([words, context], dim=2)),
            concepts.tanh()[None] if hidden is None else hidden,
        )
        return self.dropout(self.mix(torch.cat([outputs, context], dim=2))), hidden

    def logits(self, outputs: Tensor) -> Tensor:
        return nn.functional.linear(outputs, self.words.weight, self.word_bias)

    def surprise(self, concepts: Tensor, level: Level, sentences: Tensor) -> Tensor:
        """The negative log-likelihood (n,) of each padded sentence (n, words) under its concept."""
        previous = nn.functional.pad(sentences[:, :-1], (1, 0), value=START)
        outputs, _ = self(concepts, level, previous)
        real = sentences != PAD
        each = nn.functional.cross_entropy(
            self.logits(outputs[real]), sentences[real], reduction="none"
        )
        return each.new_zeros(sentences.shape).masked_scatter(real, each).sum(1)


class UNHCLE(nn.Module):
    """`stem` maps (batch, steps, observation_dim) to the network's width; by default, linearly."""

    def __init__(self, config: NetworkConfig, stem: nn.Module | None = None) -> None:
        super().__init__()
        self.config = config
        width, dim = config.width, config.observation_dim
        self.stem = stem or nn.Linear(dim, width)
        self.oca = ConceptAbstraction(config)
        if config.hierarchy != "flat":
            self.cr = Regeneration(width, config.low_per_high, width)
            self.cor_low = Regeneration(width, config.observations_per_low, dim)
        self.cor_high = Regeneration(width, config.observations_per_high, dim)
        if config.vocabulary_size:
            words = nn.Embedding(config.vocabulary_size, width)
            nn.init.normal_(words.weight, std=width**-0.5)
            if config.hierarchy != "flat":
                self.ica = ConceptAbstraction(config)
                if config.word_dim:
                    self.word_stem = nn.Linear(config.word_dim, width)
            self.cir = WordRegeneration(config, words)

    def observe(self, observations: Padded, spans: Spans | None = None) -> Concepts:
        """s -> zL, zH."""
        concepts: Concepts = self.oca(
            Padded(self.stem(observations.values), observations.lengths), spans
        )
        return concepts

    def read(self, words: Padded, spans: Spans | None = None) -> Concepts:
        """w -> cL, cH. `words` are numbers in the vocabulary, or vectors of word_dim."""
        if self.config.word_dim:
            vectors = self.word_stem(words.values)
        else:
            vectors = self.cir.words(words.values) * math.sqrt(self.config.width)
        concepts: Concepts = self.ica(Padded(vectors, words.lengths), spans)
        return concepts
