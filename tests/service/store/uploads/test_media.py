"""Media and pictures, from a folder and from a bucket."""

import io

import av
import pytest
from PIL import Image

from conceptree_app.store.uploads import pictures
from tests.service.samples import COLOURS, files_under, problem, queue, write_clip
from tests.service.scripted_worker import scripted


@pytest.fixture(params=["folder", pytest.param("bucket", marks=pytest.mark.programs)])
def client(request, make_client):
    if request.param == "folder":
        return make_client()
    return make_client(storage_url=request.getfixturevalue("storage_url"))


def colour_at(picture, place):
    return pytest.approx(picture.getpixel(place), abs=25)


def test_ranges(client, clip):
    media, content = f"{queue(client, clip)}/media", clip.read_bytes()
    size = len(content)
    whole = client.get(media)
    assert (whole.content, whole.headers["Content-Type"]) == (content, "video/mp4")
    assert client.head(media).headers["Content-Length"] == str(size)
    assert client.get(media, headers={"If-None-Match": whole.headers["ETag"]}).status_code == 304

    for wanted, first, last in [
        ("0-0", 0, 0),
        ("10-99", 10, 99),
        ("100-", 100, size - 1),
        ("-50", size - 50, size - 1),
        ("5-999999", 5, size - 1),
        ("-999999", 0, size - 1),
    ]:
        part = client.get(media, headers={"Range": f"bytes={wanted}"})
        assert (part.status_code, part.content) == (206, content[first : last + 1])
        assert part.headers["Content-Range"] == f"bytes {first}-{last}/{size}"
    for past in (f"{size}-", "-0"):
        refused = client.get(media, headers={"Range": f"bytes={past}"})
        assert problem(refused) == (416, "bad_range")
        assert refused.headers["Content-Range"] == f"bytes */{size}"
    for ignored in ({"Range": "bytes=0-1,5-6"}, {"Range": "bytes=0-1", "If-Range": '"another"'}):
        assert client.get(media, headers=ignored).content == content


def test_a_file_larger_than_one_part_comes_back_whole(client):
    content = b"1. e4 e5 {" + bytes(range(32, 123)) * 80_000 + b"} *"
    assert client.get(f"{queue(client, content, 'long.pgn')}/media").content == content


def test_what_browsers_cannot_play_gets_a_copy(client, run_jobs, tmp_path):
    avi = write_clip(tmp_path / "old.avi", codec="mpeg4")
    address = queue(client, avi, "old.avi")
    assert client.get(address).json()["playback"] == "preparing"
    run_jobs(analyze=scripted)
    assert client.get(address).json()["playback"] == "ready"
    copy = client.get(f"{address}/media")
    assert copy.headers["Content-Type"] == "video/mp4"
    with av.open(io.BytesIO(copy.content)) as container:
        assert container.streams.video[0].codec_context.name == "h264"
    assert client.get(f"{address}/media?original=true").content == avi.read_bytes()


def test_pictures_show_the_second_asked_for(client, clip):
    address = queue(client, clip)
    for second, colour in [(0.5, COLOURS[0]), (2.5, COLOURS[2]), (99, COLOURS[3])]:
        response = client.get(f"{address}/thumbnail", params={"at": second, "width": 48})
        picture = Image.open(io.BytesIO(response.content))
        assert (picture.size, colour) == ((48, 32), colour_at(picture, (24, 16)))

    strip = Image.open(io.BytesIO(client.get(f"{address}/filmstrip?tiles=12&width=48").content))
    assert strip.size == (480, 64)
    assert COLOURS[1] == colour_at(strip, (4 * 48 + 24, 16))
    assert COLOURS[3] == colour_at(strip, (48 + 24, 48))
    game = queue(client, b"1. e4", "game.pgn")
    assert problem(client.get(f"{game}/thumbnail")) == (404, "no_picture")


def test_a_filmstrip_outlasts_a_restart_but_not_a_delete(make_client, data_dir, clip, monkeypatch):
    client = make_client()
    address = queue(client, clip)
    strip = client.get(f"{address}/filmstrip").content
    decode = pictures.thumbnails
    monkeypatch.setattr(pictures, "thumbnails", lambda *_: pytest.fail("decoded again"))
    assert make_client().get(f"{address}/filmstrip").content == strip

    def deleted_meanwhile(*arguments):
        decoded = decode(*arguments)
        client.delete(address)
        return decoded

    monkeypatch.setattr(pictures, "thumbnails", deleted_meanwhile)
    assert make_client().get(f"{address}/filmstrip?tiles=20").is_success
    assert files_under(data_dir / "files") == []
