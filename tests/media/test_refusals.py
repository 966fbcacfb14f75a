"""Input that must be refused, and decoders that fail."""

import contextlib
import itertools
import os
import random
import socket
import time

import pytest
from PIL import Image

from conceptree.core.errors import ConceptreeError
from conceptree.media.isolation import heartbeat, in_child
from conceptree.media.probe import probe
from conceptree.media.thumbnails import thumbnails
from tests.clips import RED, plain, shots, three_colours, write_clip


def refusal(path):
    with pytest.raises(ConceptreeError) as raised:
        probe(path)
    return raised.value


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "empty_file"),
        (b"Chop the onions.\n" * 500, "not_media"),
        (b"%PDF-1.7\n" + bytes(5000), "not_media"),
        (random.Random(0).randbytes(50_000), "not_media"),
    ],
    ids=["empty", "text", "pdf", "noise"],
)
@pytest.mark.parametrize("name", ["file.mp4", "file.mp3"])
def test_what_is_no_media(content, code, name, tmp_path):
    (path := tmp_path / name).write_bytes(content)
    assert refusal(path).code == code


def test_causes_are_named(tmp_path):
    assert refusal(tmp_path / "absent.mp4").code == "not_found"
    assert refusal(tmp_path).code == "not_media"

    Image.fromarray(plain(RED)).save(path := tmp_path / "photo.mp4", "JPEG")
    assert "still picture" in refusal(path).message

    whole = write_clip(path, three_colours()).read_bytes()
    path.write_bytes(whole[: whole.index(b"moov") - 4])
    assert "cut short" in refusal(path).message


@pytest.mark.parametrize("name", ["list.mp4", "list.m3u8"])
def test_a_playlist_opens_nothing(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    other = write_clip(tmp_path / "other.ts", shots((RED, 1)))
    hls = "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{}\n#EXT-X-ENDLIST\n"
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/other.ts"
        for text in (hls.format(other), hls.format(address), "ffconcat version 1.0\nfile other.ts"):
            (path := tmp_path / name).write_text(text, "utf-8")
            assert refusal(path).code == "playlist"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.models
@pytest.mark.parametrize(
    ("setting", "limit", "code"),
    [("BYTES", 999, "too_large"), ("SECONDS", 29, "too_long"), ("SIDE", 63, "too_many_pixels")],
)
def test_limits_hold_even_for_a_cached_file(setting, limit, code, base, observed, monkeypatch):
    observed(base)
    monkeypatch.setenv(f"CONCEPTREE_MAX_VIDEO_{setting}", str(limit))
    with pytest.raises(ConceptreeError, match=f"CONCEPTREE_MAX_VIDEO_{setting}") as raised:
        observed(base)
    assert raised.value.code == code


def test_the_length_limit_holds_without_a_header(tmp_path, monkeypatch):
    path = write_clip(tmp_path / "live.webm", three_colours(), codec="libvpx", muxer={"live": "1"})
    monkeypatch.setenv("CONCEPTREE_MAX_VIDEO_SECONDS", "20")
    assert refusal(path).code == "too_long"


@pytest.mark.parametrize("name", ["big.mp4", "big.mkv", "big.ts"])
def test_a_picture_too_large_to_decode_is_named_so(name, tmp_path, monkeypatch):
    path = write_clip(tmp_path / name, shots((plain(RED, 640, 480), 0.3)))
    monkeypatch.setenv("CONCEPTREE_MAX_VIDEO_SIDE", "100")
    assert refusal(path).code == "too_many_pixels"


def test_damage_anywhere_gives_pictures_or_a_clear_error(base, tmp_path):
    chance, survived = random.Random(0), 0
    for _ in range(25):
        content = bytearray(base.read_bytes())
        at = chance.randrange(len(content))
        content[at : at + 40] = chance.randbytes(40)
        (path := tmp_path / "damaged.mp4").write_bytes(content)
        with contextlib.suppress(ConceptreeError):
            survived += len(thumbnails(path, [5, 25], 32)) == 2
    assert survived >= 15


def crashes(file):
    yield "started"
    os._exit(139)


def hangs(file):
    yield os.getpid()
    time.sleep(600)


def works_slowly(file, seconds):
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        heartbeat()
        time.sleep(0.05)
    yield "done"


def never_ends(file):
    yield from itertools.repeat(os.getpid())


def test_a_crash_fails_only_its_own_input(base):
    with pytest.raises(ConceptreeError) as raised:
        list(in_child(crashes, base))
    assert raised.value.code == "decoder_crashed"
    assert probe(base).length == 30


@pytest.mark.slow
def test_a_hang_is_stopped_but_slow_work_is_not(base, monkeypatch):
    list(in_child(works_slowly, base, 0))  # starts a child, and imports this module in it
    monkeypatch.setenv("CONCEPTREE_DECODER_TIMEOUT_SECONDS", "2")
    assert list(in_child(works_slowly, base, 2.5)) == ["done"]
    with pytest.raises(ConceptreeError) as raised:
        list(in_child(hangs, base))
    assert raised.value.code == "decoder_hung"
    monkeypatch.undo()
    assert probe(base).length == 30


@pytest.mark.skipif(os.name == "nt", reason="signal 0 is no query on Windows")
def test_a_reader_that_stops_ends_the_child(base):
    items = in_child(never_ends, base)
    child = next(items)
    items.close()
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)
