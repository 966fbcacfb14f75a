from dataclasses import replace

import pytest
import torch

from conceptree.training.loop import Schedule, fit
from conceptree.unhcle.losses import Batch, LossWeights, losses
from conceptree.unhcle.network import UNHCLE, NetworkConfig, Padded
from conceptree.unhcle.vocabulary import END, PAD

SMALL = NetworkConfig(
    observation_dim=6,
    vocabulary_size=10,
    width=16,
    heads=2,
    layers=1,
    feedforward=32,
    dropout=0.0,
    low_concepts=4,
    high_concepts=2,
    low_per_high=2,
    observations_per_low=3,
    observations_per_high=5,
)


@pytest.fixture
def batch():
    torch.manual_seed(0)
    sentences = torch.tensor([[[4, 5, END], [6, END, PAD]], [[7, 8, END], [PAD, PAD, PAD]]])
    return Batch(
        Padded(torch.randn(2, 12, 6), torch.tensor([12, 7])),
        Padded(sentences, torch.tensor([2, 1])),
    )


def test_the_loss_reaches_every_parameter(batch):
    network = UNHCLE(SMALL)
    sum(losses(network, batch, LossWeights()).values()).backward()
    assert [name for name, value in network.named_parameters() if not value.grad.any()] == []


def test_alpha_weighs_four_soft_dtw_terms_and_beta_two_likelihoods(batch):
    network = UNHCLE(SMALL)
    plain = losses(network, batch, LossWeights())
    weighted = losses(network, batch, LossWeights(alpha=2, beta=3))
    assert {name: round((weighted[name] / plain[name]).item(), 3) for name in plain} == {
        "low_observed": 2,
        "low_read": 2,
        "observations_low": 2,
        "observations_high": 2,
        "words_low": 3,
        "words_high": 3,
        "agreement": 1,
    }


@pytest.mark.parametrize("anchored", [False, True])
def test_concepts_depend_on_neither_padding_nor_inference_mode(batch, anchored):
    network = UNHCLE(replace(SMALL, anchored=anchored))
    padded = network.observe(batch.observations).high.values[1]
    with torch.inference_mode():
        alone = network.eval().observe(Padded(batch.observations.values[1:, :7], torch.tensor([7])))
    torch.testing.assert_close(padded, alone.high.values[0], rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("commentary", [False, True])
def test_training_halves_the_loss(batch, commentary, tmp_path):
    network = UNHCLE(SMALL)
    batch = batch if commentary else replace(batch, commentary=None)

    def terms(batch):
        return losses(network, batch, LossWeights())

    before = sum(terms(batch).values())
    fit("test", network, lambda: [batch] * 30, terms, Schedule(2, 30, 2e-2), tmp_path / "log")
    assert sum(terms(batch).values()) < before / 2
    assert len((tmp_path / "log").read_text(encoding="utf-8").splitlines()) == 2


def test_without_alpha_and_agreement_only_the_likelihoods_are_computed(batch):
    network = UNHCLE(SMALL)
    whole = losses(network, batch, LossWeights())
    del network.ica, network.cor_low, network.cor_high
    assert losses(network, batch, LossWeights(alpha=0, agreement=0)) == {
        name: whole[name] for name in ("words_low", "words_high")
    }
