"""Teaching: a few videos' true names and times label the rest."""

import json
from dataclasses import replace

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import TimedText
from conceptree.core.options import Options
from conceptree.datasets.collection import TrueSpan
from conceptree.observations.record import Observations
from conceptree.training.video.teaching import Lesson, teach
from conceptree.video.loading import shipped_model
from conceptree.video.taught.inference import TaughtVideoModel
from conceptree.video.tree import build_tree
from tests.training.commands import conceptree
from tests.training.made_up import STEPS, read_rows, write_collection

pytestmark = [pytest.mark.slow, pytest.mark.models]

LOOKS = dict(zip("abcdefuvwxyz-", np.random.default_rng(0).normal(size=(13, 256)), strict=True))


def filmed(scenes, seed=0, noise=0.7):
    """Ten seconds of each letter's scene, in a kitchen of its own."""
    random = np.random.default_rng(seed)
    frames = np.repeat([LOOKS[scene] for scene in scenes], 10, axis=0) + random.normal(size=256)
    frames += random.normal(0, noise, frames.shape)
    return Observations(len(frames), np.arange(len(frames)) + 0.5, frames.astype("f"), None)


def lesson(scenes, seed=0, **names):
    """Each scene is a step named after its letter, but "-" is a gap."""
    steps = [
        TrueSpan(start=10 * n, end=10 * n + 10, text=names.get(scene, scene))
        for n, scene in enumerate(scenes)
        if scene != "-"
    ]
    return Lesson(scenes, filmed(scenes, seed), steps)


def labelled(lessons, seen, **options):
    model = TaughtVideoModel(teach(lessons)[0], shipped_model())
    with threadpool_limits(1):
        return build_tree(model, seen, Options(**options), source="new", checkpoint="taught")


def names(tree):
    return "".join("?" if step.caption_source == "none" else step.caption for step in tree.concepts)


@pytest.mark.parametrize("scenes", ["abcdef", "abdef", "fedcba", "abcadef", "cd", "ab-cdef"])
def test_steps_are_known_in_any_order_repeated_or_skipped(scenes):
    tree = labelled([lesson("abc-def")], filmed(scenes, seed=1))
    assert names(tree) == scenes.replace("-", "")
    starts = [10 * n for n, scene in enumerate(scenes) if scene != "-"]
    assert [step.start for step in tree.concepts] == pytest.approx(starts, abs=1.1)


def test_a_recut_lesson_lacks_just_the_step_that_was_cut_out():
    """Each step is many brief shots, so its mean look says little."""
    shots = np.random.default_rng(1).normal(size=(30, 256)).repeat(2, axis=0).astype("f")
    whole = Observations(60, np.arange(60) + 0.5, shots, None)
    copy = Observations(50, np.arange(50) + 0.5, shots[np.r_[50:60, :20, 30:50]], None)
    assert names(labelled([lesson("abcdef")._replace(seen=whole)], copy)) == "fabde"


def test_corrected_boundaries_teach_where_steps_lie():
    steps = [TrueSpan(start=0, end=30, text="p"), TrueSpan(start=30, end=60, text="q")]
    tree = labelled([Lesson("one", filmed("abcdef"), steps)], filmed("abcdef", seed=1))
    assert (names(tree), round(tree.concepts[1].start)) == ("pq", 30)


def test_a_step_that_was_never_taught_does_not_take_the_name_of_a_skipped_one():
    assert names(labelled([lesson("abcdef")], filmed("abxdef", seed=1))) == "ab?def"


def test_a_placeholder_teaches_nothing_and_takes_nothing_from_a_name():
    half = lesson("abcd", b="Part 2", c="New step")
    assert names(labelled([half], filmed("abcd", seed=1))).replace("??", "?") == "a?d"
    assert names(labelled([half, lesson("abcd", seed=2)], filmed("abcd", seed=1))) == "abcd"
    with pytest.raises(ConceptreeError, match="No step has a name"):
        teach([lesson("ab", a="Part 1", b="")])


def test_each_task_keeps_its_names_and_another_gets_none():
    both = [lesson("abcdef"), lesson("uvw")]
    assert names(labelled(both, filmed("uwv", seed=1))) == "uwv"
    other = labelled(both, filmed("xyz", seed=1))
    assert set(names(other)) == {"?"}
    assert "not_taught" in [warning.code for warning in other.warnings]


def test_a_recipe_in_the_taught_words_and_a_callers_spans_are_named_too():
    lessons, seen = [lesson("abcd")], filmed("dab", seed=1)
    tree = labelled(lessons, seen, commentary="a\nb\nc\nd")
    assert (names(tree), tree.unmatched_commentary) == ("dab", ["c"])
    assert names(labelled(lessons, seen, spans=[(1, 8), (22, 30)])) == "db"


def test_taught_steps_come_before_a_files_chapters():
    chapters = [TimedText(start=start, end=start + 20, text="theirs") for start in (0, 20)]
    seen = replace(filmed("abcd", seed=1), chapters=chapters)
    assert names(labelled([lesson("abcd")], seen)) == "abcd"


def test_the_command_captions_steps_with_the_truths_texts(tmp_path):
    folder = write_collection(tmp_path / "repairs", videos=5, commentary=False)
    truths = read_rows(folder / "truth.jsonl")
    conceptree("train", folder, "--use-times", "--out", tmp_path / "out")
    printed = conceptree(
        "analyze", folder, "--split", "validation", "--checkpoint", tmp_path / "out"
    )
    trees = [json.loads(line) for line in printed.stdout.splitlines()]
    found = [[step["caption"] for step in tree["concepts"]] for tree in trees]
    assert found == [[step["text"] for step in truth["high"]] for truth in truths[2:]]
    types = {(step["caption"], step["concept_type"]) for tree in trees for step in tree["concepts"]}
    assert len(types) == len({kind for _, kind in types}) == len(STEPS)

    (folder / "truth.jsonl").unlink()
    refusal = conceptree("train", folder, "--use-times", "--out", tmp_path / "out", status=1)
    assert "needs a collection with a truth.jsonl" in " ".join(refusal.output.split())
