"""Our own reader and its check against the held-out labels.

python benchmarks/reader_quality.py DATA [--most N]
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from conceptree.boundaries.from_actions import Moments, told_steps
from conceptree.captions.naming import titles
from conceptree.core.cache import FolderCache, keeping_answers
from conceptree.core.hierarchy import TimedText
from conceptree.core.options import Options
from conceptree.encoders import minilm
from conceptree.evaluation.baselines import equal_split
from conceptree.evaluation.segments import soda_d
from conceptree.evaluation.wording import action_f1, word_f1
from conceptree.features.observed_video import ObservedVideo
from conceptree.language.numbers import is_quantity
from conceptree.language.terms import terms
from conceptree.observations.record import Observations
from conceptree.reading.chooser import instructions_by
from conceptree.reading.instructions import Instructions
from conceptree.reading.own.reader import OwnReader
from conceptree.reading.script import Script
from conceptree.training.reader.labels import Label, Labelled, read_lessons
from conceptree.video.loading import shipped_model

_LABELS = Path(__file__).parent.parent / "model" / "labels"
_PACE, _NEAR = 0.4, 12.0  # seconds: to a word, and within which a word counts as kept


def score(transcripts: Sequence[Labelled], reader: OwnReader) -> str:
    scores: defaultdict[str, list[float]] = defaultdict(list)
    for number, transcript in enumerate(transcripts):
        lines = [
            TimedText(start=n * _PACE, end=(n + 1) * _PACE, text=word)
            for n, word in enumerate(transcript.words)
        ]
        whole = TimedText(start=0, end=lines[-1].end, text=" ".join(transcript.words))
        frames = np.zeros(0), np.zeros((0, 0), np.float32), None
        seen = Observations(whole.end, *frames, transcript=[whole], language="en", words=lines)
        with keeping_answers(FolderCache(), f"reader-benchmark-{number}"):
            instructions = instructions_by(reader, Script.of(seen), seen.length)
            _score_words(transcript, instructions, scores)
            if instructions.actions and transcript.steps():
                _score_steps(transcript, instructions, ObservedVideo(seen), scores)
    return ", ".join(f"{name} {100 * np.mean(each):.1f}" for name, each in scores.items())


def _score_words(
    transcript: Labelled, instructions: Instructions, scores: dict[str, list[float]]
) -> None:
    found = [TimedText(start=x.start, end=x.end, text=x.caption.text) for x in instructions.actions]
    warned = [TimedText(start=x.start, end=x.start, text=x.text) for x in instructions.cautions]
    true = [label for _, actions in transcript.steps() for label in actions]
    cautions = [label for label in transcript.labels if label.kind == "caution"]

    def near(label: Label, among: Sequence[TimedText]) -> frozenset[str]:
        own = _timed(label)
        close = (x for x in among if max(x.start - own.end, own.start - x.end) <= _NEAR)
        return terms(" ".join(x.text for x in close))

    scores["action F1"].append(action_f1(found, list(map(_timed, true))) / 100)
    scores["quoted"] += [action.caption.source == "speech" for action in instructions.actions]
    names = terms(
        " ".join(
            x for action in (*instructions.actions, *instructions.needed) for x in action.names
        )
    )
    for label in true:
        have, wanted = near(label, found + warned), terms(label.plain)
        scores["words kept"] += [term in have for term in wanted]
        scores["numbers kept"] += [term in have for term in wanted if is_quantity(term)]
    wanted_names = {terms(x.partition("]")[0]) for y in true for x in y.text.split("[")[1:]}
    scores["ingredients"] += [name <= names for name in wanted_names]
    for name, among in (("cautions", warned), ("cautions in any record", warned + found)):
        wanted_each = ((terms(x.plain), near(x, among)) for x in cautions)
        scores[name] += [2 * len(wanted & have) >= len(wanted) for wanted, have in wanted_each]
    scores["cautions labelled so"] += [
        any(_timed(x).start <= each.start < _timed(x).end for x in cautions) for each in warned
    ]
    labelled = [_timed(label) for _, label in transcript.records()]
    scores["from asides"] += [
        not any(x.start < action.end and action.start < x.end for x in labelled) for action in found
    ]


def _score_steps(
    transcript: Labelled,
    instructions: Instructions,
    observed: ObservedVideo,
    scores: dict[str, list[float]],
) -> None:
    outline = transcript.steps()
    true = [(_timed(own[0]).start, max(_timed(x).end for x in own)) for _, own in outline]
    grouper = shipped_model().grouper
    vectors = minilm.embed_sentences([action.caption.text for action in instructions.actions])
    fits = partial(grouper.scores, vectors) if grouper else None
    told = Moments.of(instructions.actions)
    steps = told_steps(observed, told, fits, np.zeros((0, 2)), Options())
    scores["outline SODA_d"].append(soda_d(steps.tolist(), true) / 100)
    first, last = steps[0, 0], steps[-1, 1]
    even = np.array(equal_split(last - first, len(steps))) + first
    scores["equal split"].append(soda_d(even.tolist(), true) / 100)
    groups = [[x for x in instructions.actions if start <= x.start < end] for start, end in true]
    for (title, _), own, named in zip(outline, groups, titles(groups, instructions), strict=True):
        scores["title F1"].append(word_f1(named.text, title) if named else 0)
        scores["first action"].append(word_f1(own[0].caption.text, title) if own else 0)


def _timed(label: Label) -> TimedText:
    return TimedText(start=label.start * _PACE, end=label.end * _PACE, text=label.plain)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--most", type=int, help="real transcripts, spread over all of them")
    arguments = parser.parse_args()
    sources = [arguments.data / name for name in ("youcook2", "long-chapters", "text")]
    real = [x for x in read_lessons([*sources, _LABELS]).held_out if not x.invented]
    real = real[:: max(1, len(real) // (arguments.most or len(real)))]
    print(f"{len(real)} transcripts: {score(real, shipped_model().own_reader)}")


if __name__ == "__main__":
    main()
