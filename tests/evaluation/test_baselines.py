"""The baselines on made-up videos, and on the figures that come with the real data."""

import json
from itertools import combinations, pairwise

import numpy as np
import pytest

from conceptree.boundaries.change_points import kernel_split
from conceptree.core.options import Options
from conceptree.datasets.collection import read_items, read_truth
from conceptree.evaluation.baselines import clustered_split, equal_split, random_split
from conceptree.evaluation.cider import cider
from conceptree.evaluation.segments import localisation_f1, soda_d
from conceptree.observations.grid import centred
from conceptree.observations.item import observe_item
from conceptree.observations.record import Observations


def seen(frames):
    return Observations(len(frames), np.arange(len(frames)) + 0.5, frames.astype(np.float32), None)


def test_the_kernel_split_is_the_best_of_all_splits():
    frames = np.random.default_rng(0).normal(size=(11, 3))

    def error(cuts):
        return sum(part.var(0).sum() * len(part) for part in np.split(centred(frames), cuts))

    best = min(combinations(range(1, 11), 3), key=error)
    assert kernel_split(seen(frames), 4) == list(pairwise([0, *best, 11]))


def test_clustering_finds_three_plain_scenes():
    frames = np.repeat(np.eye(3), [10, 14, 8], axis=0)
    found = clustered_split(seen(frames), 3, np.random.default_rng(0))
    assert found == [(0, 10), (10, 24), (24, 32)]


@pytest.mark.parametrize("count", [1, 2, 30])
def test_every_baseline_tiles_a_still_picture_of_any_length(count):
    still, random = seen(np.ones((count, 4))), np.random.default_rng(0)
    for spans in (
        equal_split(count, 4),
        random_split(count, 4, random),
        kernel_split(still, 4),
        clustered_split(still, 4, random),
    ):
        starts, ends = zip(*spans, strict=True)
        assert (*starts, count) == (0, *ends)


def figures(folder, items, level, split):
    truths = read_truth(folder)
    videos = [
        (split(item), [(step.start, step.end) for step in getattr(truths[item.id], level)])
        for item in items
    ]
    return np.mean([soda_d(*video) for video in videos]), localisation_f1(videos)


@pytest.mark.parametrize(
    ("name", "level", "count", "equal", "kernel"),
    [
        ("captaincook4d", "high", 14, (36.3, 28.9), (38.7, 33.8)),
        ("captaincook4d", "high", 16, (35.1, 28.2), (38.8, 34.1)),
        ("50salads", "high", 16, (41.2, 35.2), (53.9, 50.6)),
        ("50salads", "low", 50, (32.2, 24.5), (36.7, 30.0)),
    ],
)
def test_the_known_figures_on_features(real_data, name, level, count, equal, kernel):
    folder = real_data / name
    items = read_items(folder)
    found = figures(folder, items, level, lambda item: equal_split(item.duration, count))
    assert found == pytest.approx(equal, abs=0.2)
    found = figures(
        folder, items, level, lambda item: kernel_split(observe_item(item, Options()), count)
    )
    assert found == pytest.approx(kernel, abs=0.2)


def test_the_known_figures_on_youcook2(real_data):
    folder = real_data / "youcook2"
    items = [item for item in read_items(folder, "validation") if item.subtitles]

    def middle(item, count):
        return (np.array(equal_split(0.7 * item.duration, count)) + 0.15 * item.duration).tolist()

    whole = figures(folder, items, "high", lambda item: equal_split(item.duration, 12))
    nine = figures(folder, items, "high", lambda item: middle(item, 9))
    told = figures(folder, items, "high", lambda item: middle(item, len(item.commentary)))
    assert (*whole, nine[0], told[0]) == pytest.approx((31.3, 23.9, 35.3, 38.4), abs=0.2)

    lines = (folder / "stills.jsonl").read_text(encoding="utf-8").splitlines()
    texts = [row["text"] for row in map(json.loads, lines) if row["split"] == "validation"]
    constant = ["add salt and pepper to the pan"] * len(texts)
    assert np.mean(cider(constant, texts)) == pytest.approx(22.0, abs=0.2)
