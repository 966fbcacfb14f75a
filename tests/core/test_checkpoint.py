import pickle

import numpy as np
import pytest
from pydantic import BaseModel

from conceptree.core.checkpoint import find_checkpoint, list_checkpoints, save_checkpoint
from conceptree.core.errors import ConceptreeError


class Config(BaseModel):
    words: list[str]


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setenv("CONCEPTREE_DATA_DIR", str(tmp_path))
    path = tmp_path / "checkpoints" / "mine" / "video.safetensors"
    return save_checkpoint(path, "video", "eyes", Config(words=["sauté"]), {"w": np.arange(500.0)})


def test_it_is_found_by_id_file_or_folder_and_loads_whole(saved):
    for name in (saved.id, str(saved.path), str(saved.path.parent)):
        assert find_checkpoint(name, "video") == saved
    config, weights = saved.load(Config)
    assert config.words == ["sauté"]
    assert weights["w"].tolist() == list(range(500))


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: content[:-100],
        lambda content: content[:-900] + b"x" + content[-899:],
        lambda content: pickle.dumps({"w": 1}),
        lambda content: b"",
    ],
)
def test_a_damaged_file_is_refused_by_name(saved, damage):
    saved.path.write_bytes(damage(saved.path.read_bytes()))
    with pytest.raises(ConceptreeError, match=r"^mine/video\.safetensors is not a usable"):
        find_checkpoint(str(saved.path), "video").load(Config)


def test_a_damaged_file_hides_no_other(saved):
    saved.path.with_name("broken.safetensors").write_bytes(b"no")
    assert [found for found in list_checkpoints() if not found.shipped] == [saved]


def test_the_wrong_kind_and_an_unknown_name_are_refused(saved):
    with pytest.raises(ConceptreeError, match="is a video checkpoint"):
        find_checkpoint(saved.id, "chess")
    with pytest.raises(ConceptreeError, match="no video checkpoint nowhere"):
        find_checkpoint("nowhere", "video")
