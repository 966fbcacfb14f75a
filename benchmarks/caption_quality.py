"""Captions, through `analyze`, beside simple baselines.

python benchmarks/caption_quality.py DATA [--checkpoint C] [--only shorts,transcripts,...]
"""

import argparse
import json
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import av
import numpy as np
from PIL import Image
from text_to_num import alpha2digit

import conceptree
from conceptree.cooking.foods import ACTS
from conceptree.cooking.kitchen import things
from conceptree.core.hierarchy import Concept, TimedText, VideoAnalysis
from conceptree.datasets.collection import ITEMS, TRUTH, read_items, read_truth
from conceptree.encoders import minilm
from conceptree.evaluation.baselines import equal_split
from conceptree.evaluation.cider import cider
from conceptree.evaluation.intervals import estimate
from conceptree.evaluation.segments import soda_d
from conceptree.evaluation.wording import action_f1, is_told, unsupported, word_f1
from conceptree.features.speech import said_during
from conceptree.language.english import stems
from conceptree.training.video.embeddings import sentence_vectors

_UNITS = {"tbsp": "tablespoon", "tsp": "teaspoon", "lb": "pound", "oz": "ounce", "min": "minute"}


class Run:
    def __init__(self, data: Path, checkpoint: str | None, scratch: Path) -> None:
        self.data, self.checkpoint, self.scratch = data, checkpoint, scratch
        self.youcook2 = data / "youcook2"
        self.items, self.truths = read_items(self.youcook2), read_truth(self.youcook2)
        narrated = (x for x in self.items if x.subtitles and x.split == "validation")
        (scratch / ITEMS).write_text("\n".join(x.model_dump_json() for x in narrated), "utf-8")

    def shorts(self) -> None:
        ours, raw, loose, facts, listed = [], [], [], [], []
        files = {item.id: item.video for item in read_items(self.data / "shorts")}
        for row in _rows(self.data / "shorts" / "told.jsonl"):
            (found,) = self._analyses(Path(str(files[row["id"]])))
            true = [TimedText(start=0, end=found.length, text=text) for text in row["actions"]]
            known = [TimedText(start=0, end=found.length, text=row["transcript"]), *true]
            ours.append(action_f1(_timed(_actions(found)), true))
            raw.append(action_f1(found.transcript, true))
            loose += [unsupported(x, known) for x in _timed(_actions(found))]
            done = _in_figures(" | ".join(action.caption for action in _actions(found)))
            bought = _in_figures(" | ".join(each.text for each in found.ingredients))
            lost = [x for x in row["ingredients"] if not re.search(x, done)]
            lost += [x for x in row["figures"] if not re.search(x, f"{done} | {bought}")]
            facts.append((len(lost), len(row["ingredients"] + row["figures"])))
            unlisted = [x for x in row["ingredients"] if not re.search(x, bought)]
            listed.append((len(unlisted), len(row["ingredients"])))
            print(f"  {row['id']}: lost {lost}, not listed {unlisted}", file=sys.stderr)
        print(f"shorts: action F1 {estimate(np.array(ours))}, raw transcript {np.mean(raw):.1f}")
        print(f"  unsupported {np.mean(loose):.1%} of {len(loose)} actions")
        for name, counts in (("facts kept", facts), ("ingredients listed", listed)):
            missing, total = np.sum(counts, axis=0)
            whole = sum(not each for each, _ in counts)
            print(f"  {name}: {1 - missing / total:.1%} of {total}, and all in {whole} shorts")

    def transcripts(self) -> None:
        marked = {row["id"]: row["actions"] for row in _rows(self.youcook2 / "actions.jsonl")}
        ours, raw, told, said, steps, blind, lows, judged = ([] for _ in range(8))
        analyses = self._analyses(self.scratch)
        for found in analyses:
            true = [TimedText(**step.model_dump()) for step in self.truths[found.source].high]
            spans, done = [(step.start, step.end) for step in true], _timed(_actions(found))
            steps.append(soda_d([(step.start, step.end) for step in found.concepts], spans))
            even = np.array(equal_split(0.7 * found.length, 9)) + 0.15 * found.length
            blind.append(soda_d(even.tolist(), spans))
            lows += [unsupported(x, found.transcript + true) for x in done]
            if actions := [TimedText(**each) for each in marked.get(found.source, [])]:
                ours.append(action_f1(done, actions))
                raw.append(action_f1(found.transcript, actions))
                told += [is_told(action, done) for action in actions]
                said += [is_told(action, found.transcript) for action in actions]
                judged += [(x.confidence, confirmed(x, actions + true)) for x in _actions(found)]
        print(f"transcripts: action F1 {estimate(np.array(ours))}, raw {np.mean(raw):.1f}")
        print(f"  told {np.mean(told):.1%} of {len(told)}, raw {np.mean(said):.1%}")
        print(f"  unsupported {np.mean(lows):.1%} of {len(lows)} actions")
        print(f"  SODA_d {estimate(np.array(steps))}, blind {np.mean(blind):.1f}")
        _print_steps(analyses)
        _print_calibration(judged)

    def spans(self) -> None:
        """Beside retrieval: the training step whose meaning is nearest to the span's speech."""
        ours, said, true = [], [], []
        for found in self._analyses(self.scratch, spans=self.youcook2 / TRUTH):
            ours += found.concepts
            said += [said_during(found.transcript, x.start - 2, x.end) for x in found.concepts]
            steps = sorted(self.truths[found.source].high, key=lambda step: step.start)
            true += [step.text or "" for step in steps]
        known = sorted({s for x in self.items if x.split == "train" for s in x.commentary or []})
        nearest = (minilm.embed_sentences(said) @ sentence_vectors(known).T).argmax(1)
        scores = np.array(cider([step.caption for step in ours], true))
        retrieved = np.mean(cider([known[n] for n in nearest], true))
        print(f"true spans, {len(true)}: CIDEr {estimate(scores)}, retrieval {retrieved:.1f}")
        pairs = zip(ours, true, strict=True)
        _print_calibration([(x.confidence, word_f1(x.caption, text) >= 0.5) for x, text in pairs])

    def stills(self) -> None:
        heard = {x["id"]: x["sentences"] for x in _rows(self.youcook2 / "transcripts.jsonl")}
        named = {
            x.id: stems(" ".join([*(x.commentary or []), *heard.get(x.id, [])])) for x in self.items
        }
        for item in self.items:
            named[item.id] |= stems(item.subtitles.read_text("utf-8") if item.subtitles else "")
        false, right, judged, verbs = [], [], [], []
        for row, step in self._stills(self.youcook2):
            said = things(step.caption) - {"food"} if step.caption_source != "none" else set()
            false.append(bool(said - named[row["video"]]))
            right.append(bool(said & stems(row["text"])))
            judged += [(step.confidence, right[-1])] if said else []
            if act := ACTS.get(step.caption.lower().split()[0]):
                verbs.append(bool({*act} & {*row["text"].split()}))
        print(f"stills, {len(false)}: false thing {np.mean(false):.1%}, right {np.mean(right):.1%}")
        print(f"  {len(verbs)} verbs, {sum(verbs)} of them right")
        _print_calibration(judged)

    def head_camera(self) -> None:
        named = [
            bool(stems(row["text"].split()[-1]) & stems(step.caption))
            for row, step in self._stills(self.data / "head-camera")
        ]
        print(f"head-camera stills, {len(named)}: object named {np.mean(named):.1%}")

    def _stills(self, folder: Path) -> list[tuple[Any, Concept]]:
        """Each validation still, with the first step of a silent two-second clip of it."""
        found, clip = [], self.scratch / "still.mp4"
        for row in _rows(folder / "stills.jsonl"):
            if row["split"] == "validation":
                write_stills(clip, [folder / row["image"]], 2)
                found.append((row, self._analyses(clip)[0].concepts[0]))
        return found

    def _analyses(self, path: Path, **options: Any) -> list[VideoAnalysis]:
        found = list(conceptree.analyze_all(path, checkpoint=self.checkpoint, **options))
        if others := [each for each in found if not isinstance(each, VideoAnalysis)]:
            raise SystemExit(others[0].model_dump_json())
        return [each for each in found if isinstance(each, VideoAnalysis)]


def write_stills(path: Path, images: Sequence[Path], seconds_each: int) -> None:
    with av.open(str(path), "w") as output:
        stream = output.add_stream(
            "libx264", 5, {"crf": "18", "preset": "veryfast", "threads": "1"}
        )
        stream.width, stream.height = 400, 224
        for image in images:
            pixels = np.asarray(Image.open(image).convert("RGB").resize((400, 224)))
            for _ in range(5 * seconds_each):
                output.mux(stream.encode(av.VideoFrame.from_ndarray(pixels)))
        output.mux(stream.encode(None))


def confirmed(action: Concept, true: Sequence[TimedText]) -> bool:
    """Whether the labels within 20 seconds have half of its stems."""
    near = (x.text for x in true if max(x.start - action.end, action.start - x.end) <= 20)
    about = stems(action.caption)
    return 2 * len(about & stems(" ".join(near))) >= len(about)


def _in_figures(text: str) -> str:
    """As the shorts' facts are written: with digits, fractions, "to" and whole names of units."""
    text = re.sub(r"(?<=\d)[-–](?=\d)", " to ", text.lower())
    text = re.sub(
        r"-(?=(?:inch|ounce|pound|cup|minute)\b)", " ", text
    )  # or "one-inch" has no figure
    for share, fraction in (("half", "1/2"), ("quarter|fourth", "1/4")):
        text = re.sub(rf"\b(?:one[ -])?(?:{share})\b", fraction, text)
    for short, name in _UNITS.items():
        text = re.sub(rf"(?<![a-z]){short}s?\b", name, text)
    return str(alpha2digit(text, "en", 0))


def _print_steps(analyses: Sequence[VideoAnalysis]) -> None:
    steps = [step for found in analyses for step in found.concepts]
    videos = Counter(
        x for found in analyses for x in {step.concept_type for step in found.concepts}
    )
    shares = {
        "of one action": [len(step.children) == 1 for step in steps],
        "unnamed": [step.caption_source == "none" for step in steps],
        "recurring": [bool(x.concept_type) and videos[x.concept_type] > 1 for x in steps],
    }
    print(f"  {len(steps)} steps:", ", ".join(f"{np.mean(x):.1%} {y}" for y, x in shares.items()))


def _print_calibration(judged: Sequence[tuple[float, bool]]) -> None:
    thirds = (np.mean(third, axis=0) for third in np.array_split(np.array(sorted(judged)), 3))
    print(
        "  by thirds:", ", ".join(f"{sure:.0%} sure, {right:.0%} right" for sure, right in thirds)
    )


def _actions(found: VideoAnalysis) -> list[Concept]:
    return [action for step in found.concepts for action in step.children]


def _timed(concepts: Sequence[Concept]) -> list[TimedText]:
    """A placeholder such as "Part 3" counts as found, and says nothing."""
    return [
        TimedText(start=x.start, end=x.end, text=x.caption * (x.caption_source != "none"))
        for x in concepts
    ]


def _rows(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--checkpoint")
    parser.add_argument("--only", default="shorts,transcripts,spans,stills,head_camera")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        run = Run(arguments.data.resolve(), arguments.checkpoint, Path(scratch))
        for section in arguments.only.split(","):
            getattr(run, section)()


if __name__ == "__main__":
    main()
