"""What lies in the data folder: private, healed when it is lost, and gone when it is deleted."""

import io
import stat
import sys
import zipfile
from urllib.parse import unquote

import pytest

from conceptree.core.hierarchy import TimedText
from conceptree_app.store.migrate import migrate
from tests.service.samples import ANALYSES, problem, queue, video_result
from tests.service.scripted_worker import scripted


@pytest.mark.parametrize("in_bucket", [False, pytest.param(True, marks=pytest.mark.programs)])
@pytest.mark.parametrize("damage", [None, b"x" * 99], ids=["lost", "damaged"])
def test_uploading_a_file_again_heals_it(request, make_client, run_jobs, clip, damage, in_bucket):
    bucket = {"storage_url": request.getfixturevalue("storage_url")} if in_bucket else {}
    client = make_client(**bucket)
    store, first = client.app.state.store, queue(client, clip)
    [key] = store.files.keys("media")
    store.files.remove(key)
    if damage:
        store.files.write(key, damage)
    else:
        assert problem(client.get(f"{first}/media")) == (404, "file_missing")
        run_jobs(store, analyze=scripted)
        assert client.get(first).json()["error"]["code"] == "file_missing"

    second = queue(client, clip)
    run_jobs(store, analyze=scripted)
    assert client.get(f"{first}/media").content == clip.read_bytes()
    assert client.get(second).json()["status"] == "done"


def test_a_lost_file_leaves_the_rest_of_an_export_whole(client, store, add_done, clip):
    add_done(video_result("lost é.mp4"), media=clip)
    [key] = store.files.keys("media")
    store.files.remove(key)
    add_done(video_result("kept.mp4"), media=clip)
    exported = client.get("/api/v1/export?format=collection")
    assert "videos/kept.mp4" in zipfile.ZipFile(io.BytesIO(exported.content)).namelist()
    assert exported.headers["Conceptree-Skipped"] == "1"
    assert "lost é.mp4 is missing" in unquote(exported.headers["Conceptree-Skipped-Reasons"])


def test_nothing_deleted_stays_in_the_database_or_its_log(client, add_done, data_dir):
    def stored():
        return b"".join(path.read_bytes() for path in data_dir.glob("conceptree.db*"))

    result = video_result("grandmother.mp4")
    result.transcript = [TimedText(start=0, end=1, text="the secret is nutmeg")]
    add_done(video_result())
    address = f"{ANALYSES}/{add_done(result)}"
    assert b"nutmeg" in stored()
    client.delete(address)
    assert b"nutmeg" not in stored()
    assert b"grandmother" not in stored()


@pytest.mark.skipif(sys.platform == "win32", reason="a user's data folder is private there")
@pytest.mark.parametrize("shared", [False, True])
def test_an_open_data_folder_is_closed_unless_it_holds_other_things(store, data_dir, shared):
    def open_to_others(path):
        return bool(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO))

    if shared:
        (data_dir / "notes.txt").touch()
    ours = [data_dir / "conceptree.db", data_dir / "files"]
    for path in [data_dir, *ours]:
        path.chmod(0o755)
    migrate(store)
    assert not any(map(open_to_others, ours))
    assert open_to_others(data_dir) == shared


def test_storage_that_takes_no_file_is_not_ready(client, data_dir):
    assert client.get("/readyz").is_success
    # Permissions would not stop root, who runs the tests in a container.
    (data_dir / "files").rmdir()
    (data_dir / "files").touch()
    assert problem(client.get("/readyz")) == (503, "unavailable")
