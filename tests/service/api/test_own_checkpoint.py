"""A checkpoint trained on a plain folder of videos, offered and used by the server."""

import pytest

from tests.clips import BLUE, GREEN, RED, shots, write_clip
from tests.service.samples import queue
from tests.training.commands import conceptree

pytestmark = pytest.mark.models

STEPS = {RED: "Open the valve", GREEN: "Drain the tank", BLUE: "Close the lid"}


def test_from_a_folder_of_videos_to_a_captioned_tree(client, run_jobs, tmp_path, monkeypatch):
    monkeypatch.setenv("CONCEPTREE_DATA_DIR", str(client.app.state.store.settings.data_dir))
    monkeypatch.setenv("CONCEPTREE_CACHE_DIR", str(tmp_path / "cache"))
    videos = tmp_path / "videos"
    videos.mkdir()
    for name, order in [("a", [RED, GREEN, BLUE]), ("b", [GREEN, RED, BLUE])]:
        write_clip(videos / f"{name}.mp4", shots(*((colour, 3) for colour in order)))
        (videos / f"{name}.txt").write_text("\n".join(map(STEPS.get, order)), encoding="utf-8")
    out = tmp_path / "data" / "checkpoints" / "tanks"
    conceptree("train", videos, "--out", out, "--epochs", 3)

    [own] = [
        each for each in client.get("/api/v1/checkpoints").json()["items"] if not each["default"]
    ]
    assert own["name"] == "tanks/video.safetensors"
    new = write_clip(tmp_path / "new.mp4", shots((BLUE, 3), (RED, 4), (GREEN, 2)))
    address = queue(client, new, checkpoint=own["id"])
    run_jobs()
    result = client.get(address).json()["result"]
    assert result["checkpoint"] == own["id"]
    assert [(high["caption"], high["end"]) for high in result["concepts"]] == [
        ("close the lid", 3),
        ("open the valve", 7),
        ("drain the tank", 9),
    ]
