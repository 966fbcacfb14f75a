"""Awkward files play in the page, upright and on the clock by which they are analysed."""

import base64
import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from conceptree.media.probe import probe
from tests.clips import BLUE, GREEN, RED, shots, tone, write_clip
from tests.service.processes import Service
from tests.service.samples import queue
from tests.service.servers import wait_for

COLOURS = shots((RED, 2), (GREEN, 2), (BLUE, 2))
FORMS = {
    "vfr.mp4": {"frames": shots((RED, 2, 60), (GREEN, 2, 5), (BLUE, 2, 10))},
    "no-duration.webm": {"codec": "libvpx", "muxer": {"live": "1"}},
    "late-start.mp4": {"start": 10},
    "late-audio.mkv": {"sound": tone(4), "sound_from": 2, "sound_codec": "flac"},
    "hevc.mov": {"codec": "libx265", "pixels": "yuv420p10le"},
}
AWKWARD = [
    "audio_only_with_cover_art.m4a",
    "hlg10_hevc_audio_first.mp4",
    "mpeg1_anamorphic.mpg",
    "phone_h264_rot90_vfr.mov",
    "rotate_and_mirror.mp4",
    "start_time_10s.mp4",
    "two_video_two_audio_two_subs.mp4",
]
SHOWN = """(video) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 96, height: 96 });
    canvas.getContext("2d").drawImage(video, 0, 0, 96, 96);
    return [video.videoWidth / video.videoHeight, canvas.toDataURL()];
}"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """Its worker makes playable copies, but runs no model."""
    with Service(tmp_path_factory.mktemp("service")) as service:
        service.start_worker()
        service.start_api()
        yield service


def coarse(picture):
    return np.asarray(picture.convert("RGB").resize((6, 6), Image.Resampling.BOX), float)


def check(page, service, path, address, seconds):
    """The player has the file's length, and shows at each second what the decoder sees there."""
    wait_for(lambda: service.client.get(address).json()["playback"] != "preparing", "a copy")
    media, video = probe(path, thorough=True), page.locator("video")
    page.goto(service.url + address.removeprefix("/api/v1"))
    expect(video).to_have_js_property("readyState", 4)
    duration = video.evaluate("(video) => video.duration")
    assert duration == pytest.approx(media.length, abs=0.25), path.name
    for second in seconds(media.length) if media.picture else []:
        video.evaluate("(video, second) => { video.currentTime = second }", second)
        expect(video).to_have_js_property("seeking", False)
        aspect, data = video.evaluate(SHOWN)
        shown = Image.open(io.BytesIO(base64.b64decode(data.partition(",")[2])))
        seen = Image.open(
            io.BytesIO(service.client.get(f"{address}/thumbnail?at={second}").content)
        )
        assert aspect == pytest.approx(seen.width / seen.height, rel=0.02), path.name
        assert np.abs(coarse(shown) - coarse(seen)).mean() < 15, (path.name, second)

    video.evaluate("(video) => { video.currentTime = 0 }")
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function("() => document.querySelector('video').currentTime > 0")


def test_colours_change_when_they_should(page, service, tmp_path):
    for name, how in FORMS.items():
        path = write_clip(tmp_path / name, **{"frames": COLOURS} | how)
        address = queue(service.client, path, name, commentary="1. refuse")
        # A seek to the last two frames before a key frame may land on it, at 5 frames a second.
        check(page, service, path, address, lambda length: [1.75, 2.05, 3.5, 4.05])


def test_real_awkward_files(page, service, real_data):
    paths = [real_data / "video" / "awkward" / name for name in AWKWARD]
    addresses = [queue(service.client, path, path.name, commentary="1. refuse") for path in paths]
    for path, address in zip(paths, addresses, strict=True):
        check(page, service, path, address, lambda length: [round(0.6 * length, 2)])
