"""Other tools' files as uploads."""

from pathlib import Path

from conceptree.facade.inputs import subtitles_beside

FILES = Path(__file__).parents[3] / "other_tools"


def upload(client, name, **others):
    fields = {"file": name, **others}
    files = {field: (name, (FILES / name).read_bytes()) for field, name in fields.items()}
    accepted = client.post("/api/v1/analyses", files=files)
    assert accepted.status_code == 202, accepted.text
    return accepted.headers["Location"]


def test_a_transcript_with_a_table_of_scenes(client):
    address = upload(client, "whisper-output.json", spans="spans-pyscenedetect.csv")
    queued = client.get(address).json()
    assert (queued["kind"], queued["options"]["spans"]) == ("video", [[0, 12], [12, 36], [36, 59]])


def test_a_month_of_games(client, run_jobs):
    address = upload(client, "chesscom-month.json")
    run_jobs()
    assert client.get(address).json()["result"]["games"] == 3


def test_add_takes_a_transcript_beside_a_video_and_not_a_recipe(tmp_path):
    video = tmp_path / "stew.mp4"
    (tmp_path / "stew.txt").write_text("1. Chop the onion.", "utf-8")
    assert subtitles_beside(video, None) is None
    (tmp_path / "stew.json").write_bytes((FILES / "whisper-output.json").read_bytes())
    assert subtitles_beside(video, None).name == "stew.json"
