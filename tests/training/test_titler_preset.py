"""The preset that teaches the titler, on a tiny model."""

import numpy as np
import pytest
import torch

from conceptree.core.checkpoint import find_checkpoint
from conceptree.reading.own.title_prompts import title_prompts
from conceptree.training.reader import base, titler
from conceptree.training.reader.labels import JudgedStep
from conceptree.training.run import train
from conceptree.video.shipped.model import ShippedConfig
from tests.tiny_llama import write_llama
from tests.training.made_up import read_rows, write_rows

STEP = {
    "actions": ["fry the onions"],
    "title": "Soften the onions",
    "good": ["soften the onions", "cook the onions"],
    "weak": ["add the onions"],
    "false": ["brown the onions"],
}


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    model = write_llama(tmp_path / "llama")
    monkeypatch.setattr(base, "base_folder", lambda *_: tmp_path / "llama")
    monkeypatch.setattr(base, "_has_bfloat16", lambda _: False)
    monkeypatch.setattr(titler, "_ADAPTED", r"model\.layers")
    return model


def test_the_labellers_title_comes_first_and_only_once():
    assert list(titler._graded(JudgedStep(**STEP)).items()) == [
        ("soften the onions", 1),
        ("cook the onions", 1),
        ("add the onions", 0.3),
        ("brown the onions", 0),
    ]


def test_titles_that_share_a_reading_score_as_they_do_apart(tiny):
    frozen = base.Base(base.SMOLLM)
    (lines,) = title_prompts("soup", [["chop"], ["fry"]])
    graded = [{"cut": 1.0, "bad": 0.0}, {"fry": 1.0}]
    terms = titler._terms(frozen, *titler._laid_out(frozen, [(lines, graded)]))

    def log(step, title):
        asked = "".join(x.text for x in lines[: step + 1]) + lines[step].question
        ids = torch.tensor(frozen.tokenizer.encode(f"{asked} {title}\n").ids)
        each = tiny(ids[None, :-1]).logits[0].log_softmax(1).gather(1, ids[1:, None])
        return each[len(asked) - 1 :].sum().item()

    assert terms["words"].item() == pytest.approx(-(log(1, "cut") + log(2, "fry")) / 10, 1e-3)
    odds = log(1, "cut") - log(1, "bad")
    assert terms["ranking"].item() == pytest.approx(np.logaddexp(0, -odds) / 2, 1e-2)


@pytest.mark.usefixtures("tiny")
def test_it_trains_a_titler_and_keeps_the_rest_of_the_shipped_checkpoint(tmp_path):
    labels = [["step", 0, 2, "Fry the leeks"], ["action", 0, 2, "fry [leeks]"]]
    rows = [{"speech": "Fry leeks.", "words": [0, 2], "labels": labels}, {"judged": [STEP]}]
    write_rows(tmp_path / "labels.jsonl", rows)
    _, shipped = find_checkpoint(None, "video").load(ShippedConfig)
    made = train([tmp_path / "labels.jsonl"], tmp_path / "out", preset="titler", epochs=6)
    _, trained = made.load(ShippedConfig)
    same = {name for name in shipped if np.array_equal(shipped[name], trained.get(name))}
    assert same == {name for name in shipped if not name.startswith("titler.")}
    losses = [row["words"] for row in read_rows(tmp_path / "out/losses.jsonl")]
    assert losses[-1] < losses[0]
