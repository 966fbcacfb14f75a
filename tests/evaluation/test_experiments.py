from dataclasses import replace

import numpy as np
import pytest
import torch

from conceptree.core.progress import silent
from conceptree.evaluation.paper import ordering
from conceptree.evaluation.paper.study import Study, Video, trim
from conceptree.evaluation.paper.supervised import GRUSeg, GRUSupervised
from conceptree.evaluation.segments import soda_d
from conceptree.observations.record import Observations
from conceptree.training.video.demonstrations import Demonstration
from conceptree.training.video.paper import SMALL
from tests.training.commands import conceptree
from tests.training.made_up import write_collection

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    return write_collection(tmp_path_factory.mktemp("study") / "repairs", videos=6)


@pytest.mark.models
@pytest.mark.parametrize(
    ("name", "methods"),
    [
        ("baselines", ["Random", "EqualDiv", "Clustering", "Kernel", "GRU-supervised", "GRU_Seg"]),
        ("commentary", ["UNHCLE with commentary, low", "FLAT with commentary"]),
        ("frames", ["UNHCLE, 200 frames", "UNHCLE, 64 frames", "UNHCLE, 32 frames"]),
        ("ablations", ["Direct Hierarchy", "No low-level alignment"]),
        ("ordering", ["UNHCLE less FLAT"]),
    ],
)
def test_each_experiment_is_one_command(collection, name, methods):
    out = collection.with_name("networks")
    result = conceptree("experiment", name, collection, "--out", out, "--epochs", 1, "--trimmed")
    assert [method for method in methods if f"| {method}" not in result.stdout] == []
    assert len(list(out.glob("unhcle-200-*"))) == 1


def test_trimming_cuts_out_the_time_between_steps_even_where_they_overlap():
    seen = Observations(10, np.arange(10) + 0.5, np.arange(10.0, dtype=np.float32)[:, None], None)
    video = trim(Video(Demonstration("a", seen, []), [(1, 3), (6, 8), (7, 9)]))
    assert video.true == [(0, 2), (2, 4), (3, 5)]
    assert video.seen.embeddings.ravel().tolist() == [1, 2, 6, 7, 8]
    assert (video.seen.length, video.seen.times.tolist()) == (5, [0.5, 1.5, 2.5, 3.5, 4.5])


@pytest.mark.parametrize("kind", [GRUSupervised, GRUSeg])
def test_a_supervised_baseline_learns_its_training_videos(collection, tmp_path, kind):
    study = Study(collection, tmp_path, replace(SMALL, frames=30, epochs=50), False, 0, silent)
    study.validation = study.training
    true = [video.true for video in study.training]
    assert np.mean([*map(soda_d, study.supervised(kind), true)]) > 80


def test_the_judge_of_order_succeeds_only_where_the_concepts_show_order(tmp_path):
    class Concepts:
        config = SMALL

        def __init__(self, ordered):
            self.ordered = ordered

        def abstract(self, frames):
            quarters = torch.tensor(frames).unflatten(1, (4, -1)).mean(2)
            return {"high": quarters if self.ordered else torch.zeros_like(quarters)}

    ramp = Observations(
        200, np.arange(200) + 0.5, np.linspace([0, 1], [1, 0], 200, dtype="f"), None
    )
    for ordered, expected in [(True, (100, 100)), (False, (1000 / 11, 0))]:
        counts = ordering.judge_order(
            Concepts(ordered), [ramp] * 3, [ramp], 0, tmp_path / "log", silent
        )
        assert (ordering.accuracy(counts), ordering.f1(counts)) == pytest.approx(expected)


def test_ordering_scores_by_hand():
    # One of two videos was accepted, and so were 3 of the 20 shuffles.
    counts = np.array([[1.0, 3], [0, 0]])
    assert ordering.accuracy(counts) == pytest.approx(100 * 18 / 22)
    assert ordering.f1(counts) == pytest.approx(100 * 2 / (2 + 3 + 1))
