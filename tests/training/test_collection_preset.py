"""`train`, `analyze --checkpoint` and `evaluate` on a user's own collection."""

import json
import shutil
from xml.etree import ElementTree

import numpy as np
import pytest

from conceptree import ConceptreeError, Failure, analyze, analyze_all
from tests.clips import three_colours, write_clip
from tests.training.commands import conceptree
from tests.training.made_up import STEPS, read_rows, write_collection, write_rows

pytestmark = [pytest.mark.slow, pytest.mark.models]


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    return write_collection(tmp_path_factory.mktemp("own") / "repairs")


@pytest.fixture(scope="module")
def trained(collection):
    blind = shutil.copytree(collection, collection.with_name("blind"))
    (blind / "truth.jsonl").unlink()
    for held_out in ("7", "8", "9"):
        (blind / "features" / f"{held_out}.npy").unlink()
    out = collection.with_name("out")
    result = conceptree("train", blind, "--out", out, "--epochs", 4)
    assert result.stdout.strip() == str(out / "video.safetensors")
    assert "epoch 4 of 4, loss" in result.stderr
    return out


def scored(collection, checkpoint, *options):
    arguments = ["--split", "validation", "--checkpoint", checkpoint, "--json", *options]
    return json.loads(conceptree("evaluate", collection, *arguments).stdout)


def test_it_leaves_a_checkpoint_and_its_curves_and_nothing_else(trained):
    names = sorted(path.name for path in trained.iterdir())
    assert names == ["losses.jsonl", "losses.svg", "video.safetensors"]
    words = [row["words_high"] for row in read_rows(trained / "losses.jsonl") if "types" in row]
    assert words[-1] < words[0] / 2
    assert "words_high" in ElementTree.parse(trained / "losses.svg").getroot().itertext()


def test_held_out_videos_get_the_collection_s_own_words_and_types(collection, trained):
    kinds = {}
    for analysis in analyze_all(collection, split="validation", checkpoint=trained):
        assert {high.caption for high in analysis.concepts} == {step.lower() for step in STEPS}
        for high in analysis.concepts:
            assert kinds.setdefault(high.caption, high.concept_type) == high.concept_type
            assert high.children
    assert len(set(kinds.values())) == len(STEPS)


def test_evaluate_sets_it_beside_the_baselines(collection, trained):
    report = scored(collection, trained, "--use-commentary")
    high = report["high"]
    assert (high["videos"], high["found_count"], report["low"]) == (3, 4, None)
    assert high["kernel"]["scores"]["soda_d"]["value"] == pytest.approx(100)
    assert high["equal_split"]["lead"]["soda_d"]["low"] > 0
    assert report["concept_types"]["accuracy"]["value"] > 85
    assert (
        "lead over equal split"
        in conceptree("evaluate", collection, "--checkpoint", trained).stdout
    )


def test_a_video_that_fails_scores_zero_and_is_named(collection, trained, tmp_path):
    broken = shutil.copytree(collection, tmp_path / "broken")
    (broken / "features" / "9.npy").write_bytes(b"no")
    arguments = ["--split", "validation", "--checkpoint", trained, "--json"]
    report = json.loads(conceptree("evaluate", broken, *arguments, status=1).stdout)
    assert [failure["source"] for failure in report["failures"]] == ["v9"]
    assert report["high"]["scores"]["soda_d"]["value"] < 67


def test_given_spans_and_strange_steps_are_kept(collection, trained):
    options = {"split": "validation", "checkpoint": trained}
    first = next(analyze_all(collection, spans=[(1, 5), (9, 20)], **options))
    assert [(high.start, high.end) for high in first.concepts] == [(1, 5), (9, 20)]
    first = next(analyze_all(collection, commentary=["lever off a tyre", "Sing"], **options))
    assert [high.caption for high in first.concepts] == ["lever off a tyre", "Sing"]
    assert [warning.code for warning in first.warnings] == ["commentary_unchecked"]


def test_a_step_that_is_not_in_the_video_is_reported(collection, trained, tmp_path):
    true = read_rows(collection / "truth.jsonl")[9]["high"]
    np.save(tmp_path / "a.npy", np.load(collection / "features/9.npy")[: true[2]["end"]])
    write_rows(tmp_path / "items.jsonl", [{"id": "a", "features": "a.npy", "rate": 1}])
    [analysis] = analyze_all(tmp_path, checkpoint=trained, commentary=STEPS)
    assert analysis.unmatched_commentary == STEPS[3:]


def test_a_strange_step_is_reported_and_a_known_one_is_found_out_of_order(collection, trained):
    recipe = [STEPS[3], STEPS[0], "Sing a song", STEPS[1], STEPS[2]]
    options = {"split": "validation", "checkpoint": trained, "commentary": recipe}
    first = next(analyze_all(collection, **options))
    assert [high.caption for high in first.concepts] == STEPS
    assert (first.unmatched_commentary, first.warnings) == (["Sing a song"], [])


def test_speech_names_the_actions_under_its_own_steps(collection, trained, tmp_path):
    shutil.copy(collection / "features/9.npy", tmp_path / "a.npy")
    cue = "1\n00:00:01,000 --> 00:00:04,000\nNow turn the nut with a 15 mm spanner.\n"
    (tmp_path / "a.srt").write_text(cue, encoding="utf-8")
    item = {"id": "a", "features": "a.npy", "rate": 1, "subtitles": "a.srt"}
    write_rows(tmp_path / "items.jsonl", [item])
    [analysis] = analyze_all(tmp_path, checkpoint=trained)
    assert analysis.concepts[0].caption == STEPS[0].lower()
    assert "15 mm spanner" in analysis.concepts[0].children[0].caption


@pytest.mark.parametrize("frames", [1, 2, 40])
def test_a_still_picture_is_one_concept(collection, trained, tmp_path, frames):
    np.save(tmp_path / "a.npy", np.load(collection / "features/0.npy")[[0] * frames])
    write_rows(tmp_path / "items.jsonl", [{"id": "a", "features": "a.npy", "rate": 1}])
    [analysis] = analyze_all(tmp_path, checkpoint=trained)
    assert [(high.start, high.end) for high in analysis.concepts] == [(0, frames)]


@pytest.mark.parametrize(
    ("other", "named"), [({"dimension": 30}, "30-d features"), ({"encoder_seed": 7}, "unlike")]
)
def test_another_encoder_s_features_are_refused_by_name(trained, tmp_path, other, named):
    result = next(analyze_all(write_collection(tmp_path / "c", **other), checkpoint=trained))
    assert isinstance(result, Failure)
    assert result.error.code == "wrong_encoder"
    assert all(part in result.error.message for part in ("video.safetensors", "24-d", named))


def test_a_checkpoint_of_features_refuses_a_video(trained, tmp_path):
    with pytest.raises(ConceptreeError, match="trained on 24-d features, and cannot read a video"):
        analyze(write_clip(tmp_path / "a.mp4", three_colours()), checkpoint=trained)


def test_without_commentary_it_still_learns_types(tmp_path):
    mute = write_collection(tmp_path / "mute", commentary=False)
    conceptree("train", mute, "--out", tmp_path / "out", "--epochs", 2)
    assert scored(mute, tmp_path / "out")["concept_types"]["accuracy"]["value"] > 50
    first = next(analyze_all(mute, checkpoint=tmp_path / "out")).concepts[0]
    assert (first.caption, first.caption_source) == ("Part 1", "none")
