"""Ordinary files that trip decoders: each must keep the player's clock, and play."""

import io
from fractions import Fraction

import av
import numpy as np
import pytest
from av.video.reformatter import ColorPrimaries, ColorTrc

from conceptree.media.isolation import in_child
from conceptree.media.playable import make_playable, playable_type
from conceptree.media.probe import probe
from conceptree.media.sound import RATE, mono_pieces
from conceptree.media.thumbnails import thumbnails
from conceptree.observations.watch import watch
from tests.clips import (
    BLUE,
    GREEN,
    RED,
    colour_of,
    ffmpeg,
    pixels_of,
    plain,
    shots,
    three_colours,
    tone,
    write_clip,
)

# How to write red, green and blue, and what a browser needs done to the result.
FORMS = {
    "base.mp4": ({}, "nothing"),
    "vfr.mp4": ({"frames": shots((RED, 10, 60), (GREEN, 10, 5), (BLUE, 10, 10))}, "nothing"),
    "vp9.webm": ({"codec": "libvpx-vp9"}, "nothing"),
    "no-duration.webm": ({"codec": "libvpx", "muxer": {"live": "1"}}, "remux"),
    "late-start.mp4": ({"start": 10}, "remux"),
    "late-start.mkv": ({"start": 10}, "remux"),
    "late-audio.mkv": ({"sound": tone(25), "sound_from": 5, "sound_codec": "flac"}, "remux"),
    "broadcast.ts": ({"start": 5000}, "remux"),
    "hevc.mov": ({"codec": "libx265", "pixels": "yuv420p10le"}, "proxy"),
    "444.mkv": ({"pixels": "yuv444p"}, "proxy"),
    "old.avi": ({"codec": "mpeg4"}, "proxy"),
}


@pytest.fixture
def mean_colours(monkeypatch):
    """In place of SigLIP, where only the decoding is in question."""

    def embed(squares):
        means = squares.mean(axis=(1, 2), dtype=np.float32)
        return means / np.linalg.norm(means, axis=1, keepdims=True)

    monkeypatch.setattr("conceptree.encoders.frames.embed_frames", embed)


def assert_three_colours(path):
    media = probe(path, thorough=True)
    assert media.length == pytest.approx(30, abs=0.2 if path.stem == "vfr" else 0.05)
    assert not media.truncated
    seen = watch(path, media, lambda stage, fraction: None, None)
    assert seen.cuts == pytest.approx([10, 20], abs=0.05)
    assert seen.embeddings.argmax(axis=1).tolist() == (seen.times // 10).tolist()
    asked = [20.05, 0, 9.85, 10.05, 19.85, 99]
    found = [colour_of(jpeg) for jpeg in thumbnails(path, asked, 32)]
    assert found == [BLUE, RED, RED, GREEN, GREEN, BLUE]


def first_packet_size(path):
    with av.open(str(path)) as container:
        return next(container.demux(video=0)).size


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMS)
def test_the_file_and_its_playable_copy_keep_time(name, tmp_path, mean_colours):
    how, needed = FORMS[name]
    path = write_clip(tmp_path / name, **{"frames": three_colours()} | how)
    assert_three_colours(path)

    playable = make_playable(path, tmp_path / "copy")
    assert (playable.path == path) == (needed == "nothing")
    assert playable_type(playable.path) == playable.media_type
    if needed != "nothing":
        assert playable_type(path) is None
        assert_three_colours(playable.path)
    if needed == "remux" and not name.endswith(".ts"):  # whose packets are framed differently
        assert first_packet_size(playable.path) == first_packet_size(path)


def test_joined_recordings_run_on_one_clock(tmp_path, mean_colours):
    parts = [
        write_clip(tmp_path / "part.ts", shots((colour, 10)), start=start).read_bytes()
        for colour, start in ((RED, 100), (GREEN, 1), (BLUE, 900))
    ]
    (path := tmp_path / "joined.ts").write_bytes(b"".join(parts))
    assert_three_colours(path)


@pytest.mark.programs
def test_a_stream_without_timestamps_is_timed_by_its_rate(base, tmp_path):
    ffmpeg("-i", base, "-r", 25, path := tmp_path / "raw.h264")
    assert probe(path).length == pytest.approx(30, abs=0.1)
    found = [colour_of(jpeg) for jpeg in thumbnails(path, [9, 11, 21], 32)]
    assert found == [RED, GREEN, BLUE]


@pytest.mark.programs
@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize("mirrored", [False, True])
def test_pictures_are_upright_as_ffmpeg_shows_them(degrees, mirrored, tmp_path):
    picture = plain(RED)
    picture[:24, :32], picture[:24, 32:] = GREEN, BLUE
    path = write_clip(
        tmp_path / "turned.mp4",
        shots((picture, 1)),
        prepare=lambda stream: stream.set_display_rotation(degrees, hflip=mirrored),
    )
    expected = pixels_of(ffmpeg("-i", path, "-frames:v", 1, "-f", "image2", "-c:v", "png", "-"))
    for shown in (path, make_playable(path, tmp_path / "copy").path):
        (jpeg,) = thumbnails(shown, [0.5], expected.shape[1])
        assert np.abs(pixels_of(jpeg).astype(int) - expected).mean() < 15


def test_wide_pixels_are_made_square(tmp_path):
    def widen(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(2)

    path = write_clip(tmp_path / "wide.mp4", shots((RED, 1)), prepare=widen)
    assert pixels_of(thumbnails(path, [0], 128)[0]).shape == (48, 128, 3)


@pytest.mark.parametrize(("transfer", "white"), [("SMPTE2084", 0.58), ("ARIB_STD_B67", 0.75)])
def test_hdr_white_is_bright_and_highlights_are_kept(transfer, white, tmp_path):
    def tag(stream):
        stream.codec_context.color_trc = ColorTrc[transfer]
        stream.codec_context.color_primaries = ColorPrimaries.BT2020

    greys = [((round(255 * level),) * 3, 1) for level in (0, white, white + 0.15)]
    path = write_clip(tmp_path / "hdr.mp4", shots(*greys), pixels="yuv420p10le", prepare=tag)
    for shown in (path, make_playable(path, tmp_path / "copy").path):
        black, paper, lamp = (pixels_of(j).mean() for j in thumbnails(shown, [0.5, 1.5, 2.5], 16))
        assert black < 8
        assert 200 < paper < lamp - 8


def test_late_sound_is_on_the_videos_clock(tmp_path):
    path = write_clip(tmp_path / "late.mkv", three_colours(), **FORMS["late-audio.mkv"][0])
    for played in (path, make_playable(path, tmp_path / "copy").path):
        media = probe(played)
        samples = np.concatenate(list(in_child(mono_pieces, played, media, media.sounds[0].track)))
        assert np.flatnonzero(np.abs(samples) > 0.1)[0] / RATE == pytest.approx(5, abs=0.03)


def test_far_apart_thumbnails_come_from_an_open_file(tmp_path):
    frames = shots((RED, 100), (GREEN, 100), (BLUE, 100), rate=1)
    content = io.BytesIO(write_clip(tmp_path / "long.mp4", frames, rate=1).read_bytes())
    found = [colour_of(jpeg) for jpeg in thumbnails(content, [99.9, 100, 150, 299.9], 32)]
    assert found == [RED, GREEN, GREEN, BLUE]


@pytest.mark.models
@pytest.mark.parametrize("suffix", ["mp4", "webm", "avi"])
def test_a_truncated_file_is_used_as_far_as_it_goes(suffix, tmp_path, observed):
    noise = np.random.default_rng(0).integers(0, 255, (30, 48, 64, 3), np.uint8)
    frames = shots(*((picture, 0.2) for picture in noise))
    codec = {"mp4": "libx264", "webm": "libvpx", "avi": "mpeg4"}[suffix]
    muxer = {"movflags": "+faststart"} if suffix == "mp4" else None
    path = write_clip(tmp_path / f"cut.{suffix}", frames, codec=codec, muxer=muxer)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 7 // 10])

    found = observed(path)
    assert 1 < found.length < 5
    assert "truncated" in [warning.code for warning in found.warnings]
    assert found.times[-1] < found.length
    assert playable_type(path) is None
    copy = probe(make_playable(path, tmp_path / "copy").path, thorough=True)
    assert not copy.truncated
    assert copy.length == pytest.approx(found.length, abs=0.31)


# The length that Chromium reports for each, and the size at which it is shown.
AWKWARD = {
    "audio_only_with_cover_art.m4a": (1.5, None),
    "av1_no_audio.mkv": (5.0, (640, 360)),
    "black_silent.mp4": (10.0, (320, 240)),
    "chapters_yuv444.mkv": (5.02, (320, 240)),
    "empty_second_video_track.mp4": (1.07, (1080, 720)),
    "h264_1080p_6min_moov_end.mp4": (362.77, (1920, 1080)),
    "hevc_data_track_first.mp4": (0.1, (1080, 1920)),
    "hlg10_hevc_audio_first.mp4": (0.3, (1920, 1080)),
    "mediarecorder_chrome_no_duration.webm": (7.61, (640, 480)),
    "mpeg1_anamorphic.mpg": (1.48, (501, 288)),
    "mpeg4_mp3.avi": (4.09, (960, 400)),
    "phone_h264_rot90_vfr.mov": (1.02, (480, 640)),
    "rotate_and_mirror.mp4": (1.07, (720, 1080)),
    "start_time_10s.mp4": (4.0, (1137, 640)),
    "two_video_two_audio_two_subs.mp4": (13.06, (480, 270)),
    "vfr_embedded_subtitles.m4v": (7.48, (640, 480)),
    "vp9_odd_dimensions.webm": (1.0, (161, 121)),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_real_awkward_files(name, real_data, tmp_path):
    path, (length, size) = real_data / "video/awkward" / name, AWKWARD[name]
    media = probe(path, thorough=True)
    assert media.length == pytest.approx(length, abs=0.05)
    assert (media.picture and (media.picture.width, media.picture.height)) == size
    assert media.truncated == name.startswith("audio_only")
    assert len(thumbnails(path, [length / 2], 64)) == bool(size)

    playable = make_playable(path, tmp_path)
    assert playable_type(playable.path) == playable.media_type
    assert probe(playable.path).length == pytest.approx(length, abs=0.05)
