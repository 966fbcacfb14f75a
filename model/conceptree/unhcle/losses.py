"""UNHCLE's objective (section 2.3 of the paper): alpha * soft-DTW terms + beta * likelihoods."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from conceptree.core.hierarchy import Level
from conceptree.unhcle.network import UNHCLE, Concepts, Padded, Spans, equal_spans
from conceptree.unhcle.softdtw import divergence, soft_dtw
from conceptree.unhcle.vocabulary import PAD


@dataclass(frozen=True)
class LossWeights:
    alpha: float = 1.0  # the soft-DTW terms
    beta: float = 1.0  # the likelihood terms
    agreement: float = 1.0  # the L2 term, which the paper's prose has and its equations omit
    gamma: float = 1.0
    low_alignment: bool = True  # the soft-DTW terms between low concepts, which an ablation drops
    regenerated_words: bool = False  # CIR tells CR's low concepts too, in a paired batch


@dataclass(frozen=True)
class Batch:
    observations: Padded  # (batch, steps, observation_dim)
    commentary: Padded | None = None  # (batch, sentences, words), each ended by END, then PAD
    spans: Spans | None = None
    # Only for demonstrations that training spliced together, whose parts are therefore known:
    # one sentence for each low span. `commentary` then has one for each high span.
    low_commentary: Padded | None = None
    word_vectors: Padded | None = None  # (batch, words, word_dim), if the network has a word_dim


def losses(
    network: UNHCLE, batch: Batch, weights: LossWeights, seen: Concepts | None = None
) -> dict[str, Tensor]:
    """The weighted terms by name; their sum is the loss. `seen` saves observing a second time."""
    s = batch.observations
    z = seen or network.observe(s, batch.spans)
    if batch.commentary is not None and not weights.alpha and not weights.agreement:
        return _likelihoods(network, z, None, batch, weights)

    def aligned(x: Padded, y: Padded, scale: float = 1.0) -> Tensor:
        each = divergence(x.values * scale, y.values * scale, x.lengths, y.lengths, weights.gamma)
        return weights.alpha * (each / (x.lengths + y.lengths)).mean()

    def low_alignment(**pairs: tuple[Padded, Padded]) -> dict[str, Tensor]:
        if network.config.hierarchy != "full" or not weights.low_alignment:
            return {}
        scale = 1 / math.sqrt(network.config.width)
        return {name: aligned(*pair, scale) for name, pair in pairs.items()}

    if network.config.hierarchy == "flat":
        terms = {"observations_high": aligned(s, network.cor_high(z.high))}
        if batch.commentary is None:
            return terms
        return terms | _likelihoods(network, z, None, batch, weights)

    low_from_z = network.cr(z.high)  # c'L
    if batch.commentary is None:
        return {
            **low_alignment(low_observed=(z.low, low_from_z)),
            "observations_low": aligned(s, network.cor_low(low_from_z)),
            "observations_high": aligned(s, network.cor_high(z.high)),
        }

    words = batch.word_vectors or _joined(batch.commentary)
    word_spans = Spans(
        equal_spans(words.lengths, z.low.lengths), equal_spans(z.low.lengths, z.high.lengths)
    )
    c = network.read(words, word_spans)
    low_from_c = network.cr(c.high)  # z'L
    return {
        **low_alignment(low_observed=(z.low, low_from_z), low_read=(c.low, low_from_c)),
        "observations_low": aligned(s, network.cor_low(low_from_c)),
        "observations_high": aligned(s, network.cor_high(c.high)),
        **_likelihoods(network, z, low_from_z, batch, weights),
        "agreement": weights.agreement
        * (z.high.values - c.high.values)[z.high.mask].square().mean(),
    }


def _likelihoods(
    network: UNHCLE, z: Concepts, low_from_z: Padded | None, batch: Batch, weights: LossWeights
) -> dict[str, Tensor]:
    assert batch.commentary is not None
    if network.config.hierarchy == "flat":
        high = _unpaired_surprise(network, z.high, "high", batch.commentary)
        return {"words_high": weights.beta * high}
    if batch.low_commentary is None:
        low = _unpaired_surprise(network, low_from_z or network.cr(z.high), "low", batch.commentary)
        high = _unpaired_surprise(network, z.high, "high", batch.commentary)
    else:
        low = _paired_surprise(network, z.low, "low", batch.low_commentary)
        high = _paired_surprise(network, z.high, "high", batch.commentary)
        if weights.regenerated_words:
            again = low_from_z or network.cr(z.high)
            low = low + _unpaired_surprise(network, again, "low", batch.low_commentary)
    return {"words_low": weights.beta * low, "words_high": weights.beta * high}


def _joined(commentary: Padded) -> Padded:
    """Each item's sentences as one run of words."""
    runs = [sentences[sentences != PAD] for sentences in commentary.values]
    lengths = torch.tensor([len(run) for run in runs], device=commentary.values.device)
    return Padded(pad_sequence(runs, batch_first=True, padding_value=PAD), lengths)


def _paired_surprise(network: UNHCLE, concepts: Padded, level: Level, text: Padded) -> Tensor:
    sentences = text.values[text.mask]
    total = network.cir.surprise(concepts.values[concepts.mask], level, sentences).sum()
    return total / (sentences != PAD).sum()


def _unpaired_surprise(network: UNHCLE, concepts: Padded, level: Level, text: Padded) -> Tensor:
    """Nobody says which concept a sentence tells, so sum over every order-keeping assignment."""
    pairs = concepts.mask[:, :, None] & text.mask[:, None, :]  # (batch, concepts, sentences)
    item, concept, sentence = pairs.nonzero(as_tuple=True)
    sentences = text.values[item, sentence]
    each = network.cir.surprise(concepts.values[item, concept], level, sentences)
    costs = each.new_zeros(pairs.shape).masked_scatter(pairs, each)
    total = soft_dtw(costs, concepts.lengths, text.lengths).sum()
    path_length = torch.maximum(concepts.lengths, text.lengths).sum()
    return total / path_length / (sentences != PAD).sum(1).float().mean()
