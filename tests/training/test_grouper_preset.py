"""The preset that trains the grouper, on a few made-up outlines."""

import numpy as np
import pytest

from conceptree.boundaries.grouping import runs_of
from conceptree.core.checkpoint import find_checkpoint
from conceptree.encoders import minilm
from conceptree.training.grouper.outlines import aligned_outline
from conceptree.training.run import train
from conceptree.video.loading import load_model
from conceptree.video.shipped.model import ShippedConfig
from tests.training.made_up import write_rows

pytestmark = [pytest.mark.slow, pytest.mark.models]

STEPS = {
    "Patch the tube": ["sand the hole", "spread the glue", "press the patch on"],
    "Refit the wheel": ["slide the wheel in", "tighten the nuts"],
    "Oil the chain": ["wipe the chain", "drip oil on the links", "turn the pedals", "wipe it dry"],
}


def labelled(order):
    labels, words = [], []
    for title in order:
        labels.append(["step", len(words), len(words) + 1, title])
        for action in STEPS[title]:
            labels.append(["action", len(words), len(words) + len(action.split()), action])
            words += action.split()
    return {"speech": " ".join(words), "words": [0, len(words)], "labels": labels}


def test_untimed_steps_are_placed_on_the_actions_that_tell_them():
    actions = [action for own in STEPS.values() for action in own]
    commentary = ["spread glue and press on the patch", "grill the salmon", "turn the pedals"]
    steps = aligned_outline(actions, commentary).steps
    assert steps == {range(1, 3): commentary[0], range(7, 8): commentary[2]}


def test_it_learns_which_runs_are_steps_and_keeps_the_rest_of_the_shipped_checkpoint(tmp_path):
    first, second, third = STEPS
    orders = [(first, second, third), (second, third, first), (third, first, second)]
    write_rows(tmp_path / "labels.jsonl", [labelled(order) for order in orders])
    checkpoint = train([tmp_path / "labels.jsonl"], tmp_path / "out", preset="grouper", epochs=25)
    vectors = minilm.embed_sentences([x for title in (third, second, first) for x in STEPS[title]])
    assert runs_of(load_model(checkpoint).grouper.scores(vectors, 8), 0.3) == [0, 4, 6, 9]
    _, shipped = find_checkpoint(None, "video").load(ShippedConfig)
    _, trained = checkpoint.load(ShippedConfig)
    kept = [name for name in shipped if not name.startswith("grouper.")]
    assert all(np.array_equal(shipped[name], trained[name]) for name in kept)
