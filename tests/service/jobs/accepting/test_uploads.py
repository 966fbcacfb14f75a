import gzip
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from conceptree_app.jobs.accepting.intake import Incoming, add_file
from conceptree_app.store.database import Store
from conceptree_app.store.tables import AnalysisRow, MediaRow
from conceptree_app.store.uploads.media import sweep
from tests.service.samples import (
    ANALYSES,
    COLOURS,
    NAJDORF,
    files_under,
    problem,
    queue,
    upload,
    write_clip,
)

SUBTITLES = "1\r\n00:00:00,000 --> 00:00:02,000\r\nsauté the onion\r\n"


def count(store, table):
    with store.session() as session:
        return session.scalar(select(func.count()).select_from(table))


@pytest.fixture
def nothing_is_left(store, data_dir):
    yield
    assert (count(store, AnalysisRow), count(store, MediaRow)) == (0, 0)
    assert files_under(data_dir / "files") == files_under(data_dir / "scratch") == []


def test_an_upload_is_queued_with_its_options(client, clip):
    response = upload(client, clip, detail="2", no_speech="true", spans="[[0, 2]]", language="")
    assert response.status_code == 202
    assert response.json() == {"id": response.json()["id"], "status": "queued"}
    assert response.headers["Location"] == f"{ANALYSES}/{response.json()['id']}"
    analysis = client.get(response.headers["Location"]).json()
    assert (analysis["kind"], analysis["title"], analysis["result"]) == ("video", "clip.mp4", None)
    options = analysis["options"]
    assert (options["detail"], options["speech"], options["spans"]) == (2, False, [[0, 2]])


@pytest.mark.models
def test_a_subtitle_file_alone_is_analysed(client, run_jobs):
    address = queue(client, SUBTITLES.encode(), "alone.srt")
    run_jobs()
    analysis = client.get(address).json()
    assert analysis["status"] == "done"
    assert analysis["result"]["transcript"][0]["text"] == "sauté the onion"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_files_come_in_any_usual_encoding(client, store, clip, encoding):
    files = {
        "subtitles": ("a.srt", SUBTITLES.encode(encoding)),
        "file": ("clip.mp4", clip.read_bytes()),
        "commentary": ("recipe.txt", "Sauté the onion.".encode(encoding)),
    }
    analysis_id = client.post(ANALYSES, files=files).json()["id"]
    with store.session() as session:
        row = session.get(AnalysisRow, analysis_id)
        assert row.options == {"commentary": "Sauté the onion."}
        assert "sauté" in row.subtitles.decode()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("game.pgn", NAJDORF.encode()),
        ("no-suffix", NAJDORF.encode()),
        ("games.pgn.gz", gzip.compress(NAJDORF.encode())),
    ],
)
def test_games_are_told_from_videos(client, name, content):
    assert client.get(queue(client, content, name)).json()["kind"] == "chess"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("../../outside.mp4", "outside.mp4"),
        ("C:\\Users\\me\\film.mp4", "film.mp4"),
        ("/", "upload"),
        ("김치 <b>&.mp4", "김치 <b>&.mp4"),
    ],
)
def test_a_name_is_shown_and_never_becomes_a_path(client, clip, tmp_path, name, shown):
    assert client.get(queue(client, clip, name)).json()["source"] == shown
    assert [n for n in files_under(tmp_path) if not n.startswith("conceptree.db")] == ["original"]


@pytest.mark.usefixtures("nothing_is_left")
class TestRefusals:
    @pytest.mark.parametrize(
        ("content", "code"),
        [(b"", "empty_file"), (b"Dear diary. " * 50_000, "not_media")],
        ids=["empty", "text"],
    )
    def test_a_file_that_is_no_video(self, client, content, code):
        assert problem(upload(client, content)) == (422, code)

    @pytest.mark.parametrize(
        ("fields", "code"),
        [
            ({"detail": "9"}, "invalid_request"),
            ({"detail": "nan"}, "invalid_request"),
            ({"detial": "2"}, "invalid_request"),
            ({"no_speech": "perhaps"}, "invalid_request"),
            ({"spans": "[[3, 1]]"}, "invalid_request"),
            ({"spans": "["}, "invalid_request"),
            ({"language": "klingon"}, "bad_language"),
            ({"subtitles": "these are none"}, "bad_subtitles"),
            ({"checkpoint": "."}, "unknown_checkpoint"),
            ({"webhook_url": "http://127.0.0.1/"}, "webhook_not_allowed"),
        ],
    )
    def test_a_bad_option(self, client, clip, fields, code):
        assert problem(upload(client, clip, **fields)) == (422, code)

    def test_a_file_past_its_kinds_limit(self, make_client, clip):
        client = make_client(max_video_bytes=100, max_pgn_bytes=10, max_text_bytes=5)
        assert problem(upload(client, clip)) == (413, "too_large")
        assert problem(upload(client, NAJDORF.encode(), "game.pgn")) == (413, "too_large")
        assert problem(upload(client, b"1. e4", "a.pgn", commentary="too long")) == (
            413,
            "too_large",
        )

    def test_a_declared_size_past_the_limit_is_not_read(self, client):
        headers = {"Content-Type": "multipart/form-data; boundary=b", "Content-Length": str(2**33)}
        assert problem(client.post(ANALYSES, headers=headers, content=b"")) == (413, "too_large")

    def test_json_has_a_limit_too(self, client):
        body = b'{"key": "' + b"a" * 17 * 10**6 + b'"}'
        for content in (body, iter([body])):
            assert problem(client.post("/api/v1/session", content=content)) == (413, "too_large")

    def test_a_body_that_is_no_whole_form(self, client, clip):
        assert problem(client.post(ANALYSES, content=clip.read_bytes())) == (415, "not_multipart")
        assert problem(client.post(ANALYSES, files={"title": (None, "x")}))[0] == 422
        assert problem(client.post(ANALYSES, files=[("file", b"a"), ("file", b"b")]))[0] == 422
        start = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.mp4"\r\n\r\n'
        headers = {"Content-Type": "multipart/form-data; boundary=b"}
        for body in (b"nonsense", start + clip.read_bytes() + bytes(2**20)):
            response = client.post(ANALYSES, headers=headers, content=body)
            assert problem(response) == (400, "bad_multipart")


def test_a_repeated_key_gives_the_first_analysis(client, store, data_dir, clip, tmp_path):
    key = {"Idempotency-Key": "one"}
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: upload(client, clip, headers=key), range(4)))
    assert {answer.status_code for answer in answers} == {202}
    assert len({answer.json()["id"] for answer in answers}) == 1

    other = write_clip(tmp_path / "other.mp4", COLOURS[:1])
    for changed in (
        upload(client, other, headers=key),
        upload(client, clip, headers=key, detail=2),
    ):
        assert problem(changed) == (422, "idempotency_key_reused")
    assert count(store, AnalysisRow) == 1
    assert files_under(data_dir / "files") == ["original"]


def test_a_full_queue_says_when_to_come_back(make_client, clip):
    client = make_client(max_queued_jobs=1)
    key = {"Idempotency-Key": "one"}
    first = upload(client, clip, headers=key).headers["Location"]
    for refused in (upload(client, clip), client.post(f"{first}/reanalyze")):
        assert problem(refused) == (429, "queue_full")
        assert int(refused.headers["Retry-After"]) > 0
    assert upload(client, clip, headers=key).headers["Location"] == first

    client.post(f"{first}/cancel")
    queue(client, clip)
    assert problem(client.post(f"{first}/retry")) == (429, "queue_full")


def test_the_same_bytes_are_stored_once_and_go_with_their_last_analysis(client, data_dir, clip):
    first, second = queue(client, clip), queue(client, clip, "again.mp4")
    assert files_under(data_dir / "files") == ["original"]
    client.delete(first)
    assert client.get(f"{second}/media").content == clip.read_bytes()
    client.delete(second)
    assert list((data_dir / "files" / "media").iterdir()) == []


@pytest.mark.parametrize(
    "body", [{"json": {"detail": 2}}, {"data": {"detail": "2"}}, {"files": {"detail": (None, "2")}}]
)
def test_reanalysis_changes_only_the_options_given(client, clip, body):
    first = queue(client, clip, commentary="Bake it.", title="Bread")
    response = client.post(f"{first}/reanalyze", **body)
    assert response.status_code == 202
    before, after = client.get(first).json(), client.get(response.headers["Location"]).json()
    assert after["options"] == before["options"] | {"detail": 2}
    assert (after["reanalysis_of"], after["title"]) == (before["id"], "Bread")
    assert before["options"]["detail"] == 1


def test_reanalysis_can_drop_an_option_and_outlive_its_origin(client, clip):
    first = queue(client, clip, commentary="Bake it.")
    second = client.post(f"{first}/reanalyze", json={"commentary": None}).headers["Location"]
    client.delete(first)
    analysis = client.get(second).json()
    assert (analysis["options"]["commentary"], analysis["reanalysis_of"]) == (None, None)
    assert client.get(f"{second}/media").content == clip.read_bytes()


def test_a_local_file_is_added_while_the_service_sweeps(client, store, clip, monkeypatch):
    def accept_after_a_sweep(incoming, request, accept=Incoming.accept):
        incoming.write(bytes(2**18))
        sweep(store)
        return accept(incoming, request)

    monkeypatch.setattr(Incoming, "accept", accept_after_a_sweep)
    outside = Store(store.settings)
    row = add_file(outside, clip)
    outside.close()
    assert client.get(f"{ANALYSES}/{row.id}").json()["source"] == "clip.mp4"


@pytest.mark.models
def test_a_subtitle_file_alone_is_accepted_with_nothing_to_play(client):
    accepted = upload(client, SUBTITLES.encode("utf-16"))
    found = client.get(accepted.headers["Location"]).json()
    assert (found["kind"], found["playback"], found["has_picture"]) == ("video", None, False)
    assert problem(upload(client, b"WEBVTT\n")) == (422, "nothing_to_analyze")
    late = upload(client, SUBTITLES.encode(), commentary="0:00 Intro\n0:30 Onion")
    assert problem(late) == (422, "bad_commentary")
