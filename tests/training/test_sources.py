"""What `train` reads, and what it says of input that it cannot use."""

import json

import numpy as np
import pytest

from conceptree.core.errors import ConceptreeError
from conceptree.datasets.collection import read_items, read_truth
from conceptree.training.run import default_preset
from conceptree.training.video.demonstrations import training_items
from tests.training.commands import conceptree
from tests.training.made_up import read_rows, write_collection, write_rows

pytestmark = pytest.mark.slow


@pytest.fixture
def collection(tmp_path):
    return write_collection(tmp_path / "c", videos=5)


def refusal(*arguments):
    return conceptree(*arguments, status=1).stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": "x",}', "Invalid JSON: trailing comma at column 12."),
        ('{"duration": 3}', "id: Field required"),
        ('{"id": "x", "duration": -1}', "duration: "),
        ('{"id": "x", "commentary": "one text"}', "commentary: "),
        ('{"id": "v1"}', "line 2 already has the id v1"),
    ],
)
def test_a_bad_line_is_reported_with_its_number(collection, tmp_path, line, cause):
    with (collection / "items.jsonl").open("a", encoding="utf-8") as file:
        file.write(f"\n{line}\n")
    assert f"items.jsonl, line 7: {cause}" in refusal(
        "train", collection, "--out", tmp_path / "out"
    )


def test_only_the_train_split_is_trained_on_however_it_is_spelled(tmp_path):
    splits = [None, "", " Train", "training", "Validation ", "val.", "ＶＡＬ", "TEST", "fold 2"]
    rows = [{"id": n, "split": split, "features": "a.npy"} for n, split in enumerate(splits)]
    write_rows(tmp_path / "items.jsonl", rows)
    assert [item.id for item in training_items([tmp_path])] == ["0", "1", "2", "3"]
    assert [item.id for item in read_items(tmp_path, "Val")] == ["4", "5", "6"]


def test_a_true_span_that_runs_backwards_is_reported(collection):
    write_rows(collection / "truth.jsonl", [{"id": "v0", "high": [{"start": 5, "end": 2}]}])
    assert "truth.jsonl, line 1: high: 0: it ends before" in refusal("evaluate", collection)


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.ones((9, 5)), "Item v1 gives 5-d features, but item v0 gives 24-d"),
        (np.full((9, 24), np.nan), "other than finite numbers"),
        (np.array([{"a": 1}]), "allow_pickle=False"),
    ],
)
def test_bad_features_are_refused_with_their_item(collection, tmp_path, array, cause):
    np.save(collection / "features/1.npy", array)
    message = refusal("train", collection, "--out", tmp_path / "out")
    assert "Item v1" in message
    assert cause in message
    assert not list((tmp_path / "out").iterdir())


def test_other_mistakes_are_named(collection, tmp_path):
    out, game = ["--out", tmp_path / "out"], tmp_path / "games.pgn"
    game.touch()
    (tmp_path / "empty").mkdir()
    assert "no file or folder" in refusal("train", tmp_path / "nowhere", *out)
    assert "is none of these" in refusal("train", tmp_path / "empty", *out)
    assert "either games or videos" in refusal("train", collection, game, *out)
    assert "have variants" in refusal("train", collection, *out, "--variant", "flat")
    assert "Cannot write in" in refusal("train", collection, "--out", game)
    assert "no item in the split test" in refusal("evaluate", collection, "--split", "test")
    assert "Cannot write in" in refusal("experiment", "frames", collection, "--out", game)
    rows = read_rows(collection / "items.jsonl")
    write_rows(collection / "items.jsonl", [row | {"commentary": None} for row in rows])
    assert "needs commentary" in refusal("train", collection, *out, "--preset", "paper-small")
    write_rows(collection / "items.jsonl", [row | {"split": "test"} for row in rows])
    assert "nothing to train on" in refusal("train", collection, *out)


def test_the_preset_follows_the_sources(collection, tmp_path):
    for name, preset in [("a.PGN.gz", "chess"), ("games.csv", "chess"), ("a.MOV", "collection")]:
        folder = tmp_path / name.replace(".", "")
        folder.mkdir()
        (folder / name).touch()
        assert default_preset([folder]) == default_preset([folder / name]) == preset
    assert default_preset([collection]) == "collection"


def test_a_folder_s_videos_take_the_text_of_the_same_name(tmp_path):
    (tmp_path / "day 2").mkdir()
    for name in ("one.v2.mp4", "day 2/two.MOV", "._one.mp4"):
        (tmp_path / name).touch()
    (tmp_path / "one.v2.txt").write_text("1. Schraube lösen\r\n2. Rad abnehmen", encoding="utf-16")
    assert [(item.id, item.commentary) for item in training_items([tmp_path])] == [
        ("two.MOV", None),
        ("one.v2.mp4", ["Schraube lösen", "Rad abnehmen"]),
    ]


def published(folder, database):
    """YouCook2's layout, with 500 random frames for each video but the last."""
    (folder / "annotations.json").write_text(json.dumps({"database": database}), encoding="utf-8")
    frames = np.random.default_rng(0).random((500, 512)).round(3)
    for name, video in list(database.items())[:-1]:
        for sampling, scale in (("0001", 1), ("0002", 2)):
            path = folder / "feat_csv/train_frame_feat_csv" / video["recipe_type"] / name / sampling
            path.mkdir(parents=True)
            np.savetxt(path / "resnet_34_feat_mscoco.csv", scale * frames, "%g", ",")
    paths = folder / "annotations.json", folder / "feat_csv"
    return ["import-youcook2", *paths, "--out", folder / "out"], frames


def test_youcook2_as_published_becomes_a_collection_that_trains(real_data, tmp_path):
    sample = json.loads((real_data / "youcook2/official-format-sample.json").read_bytes())
    database = dict(list(sample["database"].items())[:3])
    command, frames = published(tmp_path, database)
    assert f"such as {list(database)[2]}" in conceptree(*command).stderr

    first, _ = read_items(tmp_path / "out")
    video = database[first.id]
    assert (first.split, first.group) == ("train", video["recipe_type"])
    assert first.duration == video["duration"]
    assert first.commentary == [step["sentence"] for step in video["annotations"]]
    spans = [[step.start, step.end] for step in read_truth(tmp_path / "out")[first.id].high]
    assert spans == [step["segment"] for step in video["annotations"]]
    np.testing.assert_allclose(np.load(first.features), frames, rtol=1e-6)
    options = ["--preset", "paper-small", "--variant", "flat-commentary", "--epochs", 1]
    conceptree("train", tmp_path / "out", "--out", tmp_path / "trained", *options)
    assert "a collection already" in refusal(*command)


@pytest.mark.parametrize("counted", [True, False])
def test_youcook2_rows_keep_the_times_of_their_frames(tmp_path, counted):
    video = {"duration": 300.4, "subset": "validation", "recipe_type": "101"}
    command, _ = published(tmp_path, {"a": video, "b": video})
    frames = np.minimum(19 * np.arange(500), 9011)  # of 9,012, at 30 a second
    np.savetxt(next(tmp_path.rglob("0001/*.csv")), np.c_[frames / 30, np.ones(500)], "%g", ",")
    if counted:
        (tmp_path / "splits").mkdir()
        table = "vid_id,duration,total_frame\r\na,300.4,9012\r\n,,\r\n"
        (tmp_path / "splits/val_duration_totalframe.csv").write_text(table, "utf-8-sig")
    assert ("Times estimated" in conceptree(*command).stderr) != counted

    (item,) = read_items(tmp_path / "out")
    seconds = np.load(item.features)[:, 0]
    assert len(seconds) == 475
    assert np.arange(475) / item.rate == pytest.approx(seconds, abs=0.001 if counted else 0.64)


def test_youcook2_frame_counts_that_cannot_be_used_are_named(tmp_path):
    video = {"duration": 9, "subset": "validation", "recipe_type": "101"}
    command, _ = published(tmp_path, {"a": video, "b": video})
    assert "holds no *_duration_totalframe.csv" in refusal(*command, "--splits", tmp_path)
    table = "vid_id,duration,total_frame\na,9,many\n"
    (tmp_path / "val_duration_totalframe.csv").write_text(table, "utf-8")
    assert "totalframe.csv, line 2: total_frame" in refusal(*command)


def test_youcook2_features_may_have_quotes_and_empty_rows(tmp_path):
    video = {"duration": 9, "subset": "validation", "recipe_type": "101"}
    command, _ = published(tmp_path, {"a": video, "b": video})
    next(tmp_path.rglob("0001/*.csv")).write_bytes(b'"1", 2,\r\n  \r\n3,4e-1,\r\n,,\r\n')
    conceptree(*command)
    np.testing.assert_allclose(np.load(tmp_path / "out/features/a.npy"), [[1, 2], [3, 0.4]])


def test_a_bad_youcook2_file_is_named_and_leaves_no_collection(tmp_path):
    video = {"duration": 9, "subset": "validation", "recipe_type": "101"}
    command, _ = published(tmp_path, {"a": video, "b": video})
    [table] = tmp_path.rglob("0001/*.csv")
    for content, cause in [
        ("1,2\n3,4\n#N/A,6\n", "line 3 is not numbers"),
        ("1,2\n3,nan\n", "line 2 is not numbers"),
        ("1;2\n3;4\n", "line 1 is not numbers with commas"),
        ("1,2\n\n3\n", "line 3 has 1 numbers, not 2"),
        ("", "it is not a table"),
    ]:
        table.write_text(content, encoding="utf-8")
        assert f"{table}: {cause}" in refusal(*command)
    command[1].write_text(json.dumps({"database": {"../a": video}}), encoding="utf-8")
    assert "is not YouCook2's annotation file" in refusal(*command)
    with pytest.raises(ConceptreeError):
        read_items(tmp_path / "out")
