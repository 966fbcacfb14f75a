"""UNHCLE's grouping beside the plainest that could work, over the same actions and vectors.

    python benchmarks/grouper_quality.py DATA

Every way is given the count of steps that the served one chooses. The priors were chosen on every
second held-out outline and on YouCook2's training videos, so it scores the others.
"""

import argparse
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from conceptree.boundaries.from_actions import PRIORS, Moments, told_steps
from conceptree.boundaries.grouping import least_squares
from conceptree.core.options import Options
from conceptree.datasets.collection import read_items, read_truth
from conceptree.encoders import minilm
from conceptree.evaluation.intervals import estimate
from conceptree.evaluation.segments import soda_d
from conceptree.features.observed_video import ObservedVideo
from conceptree.observations import grid
from conceptree.observations.item import observe_item
from conceptree.observations.record import Observations
from conceptree.reading.chooser import read_instructions
from conceptree.training.grouper.outlines import labelled_outline
from conceptree.training.reader.labels import read_lessons
from conceptree.video.analysis import answers_kept
from conceptree.video.loading import shipped_model

_LABELS = Path(__file__).parent.parent / "model" / "labels"
_PACE = 10.0  # seconds to a labelled action
_ALONE = PRIORS._replace(opens=0, pause=0)


class Case(NamedTuple):
    observed: ObservedVideo
    told: Moments
    actions: Sequence[str]
    true: list[tuple[float, float]]


def outlines(data: Path) -> Iterator[Case]:
    sources = [data / name for name in ("youcook2", "long-chapters", "text")]
    real = (x for x in read_lessons([*sources, _LABELS]).held_out if not x.invented)
    outlines = (labelled_outline(each.outline()) for each in real)
    for actions, steps in [x for x in outlines if len(x.steps) > 1][1::2]:
        spans = _PACE * (np.arange(len(actions))[:, None] + np.array([0.0, 1.0]))
        opens = np.array([x.opens for x in shipped_model().own_reader.outline(actions)])
        seen = Observations(spans.max(), np.zeros(0), np.zeros((0, 0), np.float32), None)
        true = [(_PACE * run.start, _PACE * run.stop) for run in steps]
        yield Case(ObservedVideo(seen), Moments(spans, opens, np.zeros(len(spans))), actions, true)


def transcripts(data: Path) -> Iterator[Case]:
    truths = read_truth(data / "youcook2")
    for item in (x for x in read_items(data / "youcook2", "validation") if x.subtitles):
        observed = ObservedVideo(observe_item(item, Options()))
        with answers_kept(observed.observations):
            told = read_instructions(observed, shipped_model().own_reader).actions
        if told:
            true = [(step.start, step.end) for step in truths[item.id].high]
            yield Case(observed, Moments.of(told), [x.caption.text for x in told], true)


def scores(case: Case) -> dict[str, float]:
    grouper, vectors = shipped_model().grouper, minilm.embed_sentences(case.actions)
    assert grouper
    learned, plain = partial(grouper.scores, vectors), partial(least_squares, grid.centred(vectors))
    steps = partial(told_steps, case.observed, case.told, seen=np.zeros((0, 2)))
    count = Options(steps=len(steps(learned, options=Options())))
    ways = {
        "served": (learned, PRIORS),
        "without UNHCLE": (None, PRIORS),
        "UNHCLE alone": (learned, _ALONE._replace(fit=2)),
        "least squares": (plain, _ALONE._replace(fit=8)),
        "even runs": (None, _ALONE._replace(spread=0.05)),
    }
    return {
        name: soda_d(steps(fits, options=count, priors=priors).tolist(), case.true)
        for name, (fits, priors) in ways.items()
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    for cases in (outlines, transcripts):
        rows = list(map(scores, cases(data)))
        print(f"{cases.__name__}, {len(rows)}: SODA_d, and its lead over least squares")
        for name in rows[0]:
            lead = estimate(np.array([row[name] - row["least squares"] for row in rows]))
            print(f"  {name} {np.mean([row[name] for row in rows]):.1f}, {lead:+}")
