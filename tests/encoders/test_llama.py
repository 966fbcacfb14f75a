"""The 8-bit graph and its search, against transformers reading each text by itself."""

import numpy as np
import pytest
import torch

from conceptree.encoders import llama, llama_int8
from conceptree.encoders.branches import ROOT, Branches
from tests.tiny_llama import write_llama

CHANGED = "model.layers.1.mlp.down_proj"
LINES = [([1, 2, 3], []), ([4, 5, 6, 7], [8, 9]), ([10, 11], [8, 9])]
TEXTS = [[1, 2, 3, 4, 5, 6, 7, 8, 9], [1, 2, 3, 4, 5, 6, 7, 10, 11, 8, 9]]


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    source, folder = tmp_path_factory.mktemp("llama"), tmp_path_factory.mktemp("converted")
    model = write_llama(source)
    change = 0.1 * torch.randn(128, 256)
    model.get_submodule(CHANGED).weight += change
    llama_int8.write(source, lambda name: change.numpy() if name == CHANGED else 0.0, folder)
    return str(folder), lambda text: model(torch.tensor([text])).logits[0, -1].softmax(0).numpy()


def test_a_shared_beginning_is_laid_out_once():
    branches = Branches()
    assert [branches.add(ROOT, x) for x in ([5, 6, 7], [5, 8])] == [[0, 1, 2], [0, 3]]
    tokens, positions, seen = branches.between(2, 4)
    assert (tokens.tolist(), positions.tolist()) == ([7, 8], [2, 1])
    assert seen.tolist() == [[True, True, True, False], [True, False, False, True]]


@pytest.mark.parametrize("at_once", [256, 4])
def test_each_question_sees_only_the_lines_up_to_its_own(pair, monkeypatch, at_once):
    folder, plain = pair
    monkeypatch.setattr(llama, "_AT_ONCE", at_once)
    reading = llama.Reading(folder)
    found = reading.chances(reading.branches.ask(LINES))
    apart = np.abs(plain(TEXTS[0]) - plain(TEXTS[1])).sum()
    for chances, text in zip(found.values(), TEXTS, strict=True):
        assert np.abs(chances - plain(text)).sum() < apart / 4


def test_an_answers_probability_is_that_of_its_tokens(pair, monkeypatch):
    folder, plain = pair
    monkeypatch.setattr(llama, "FAINT", 0)
    first = int(plain(TEXTS[1]).argmax())
    end = int(plain([*TEXTS[1], first]).argmax())
    _, beams = llama.answers(folder, LINES, end, 2, 40)
    assert beams == sorted(beams, reverse=True)
    assert any(len(x.tokens) == 2 for x in beams)
    for probability, tokens, _ in beams:
        each = [plain([*TEXTS[1], *tokens[:n]])[token] for n, token in enumerate(tokens)]
        assert tokens.index(end) == len(tokens) - 1
        assert np.log(probability) == pytest.approx(np.log(each).sum(), abs=0.7)
