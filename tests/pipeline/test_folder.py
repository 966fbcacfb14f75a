"""A folder of good and bad videos, from files to trees."""

import os

import pytest

import conceptree
from conceptree.core.cache import FolderCache
from conceptree.core.hierarchy import Failure
from conceptree.encoders import frames
from conceptree.observations import watch
from tests.clips import RED, shots, write_clip

pytestmark = pytest.mark.models


def crashes_on_short_clips(file, media, moments, side):
    if media.length < 2:
        os._exit(139)
    yield from watch.scan(file, media, moments, side)


def test_bad_videos_fail_alone_and_a_second_run_skips_the_work(base, tmp_path, monkeypatch):
    (folder := tmp_path / "videos").mkdir()
    write_clip(folder / "1 crash.mp4", shots((RED, 1)))
    (folder / "2 empty.mp4").touch()
    (folder / "3 base.mp4").write_bytes(base.read_bytes())
    write_clip(folder / "4 still.mp4", shots((RED, 15)))
    # Only the observations move, so that the converted encoders are not made again.
    cache = FolderCache(tmp_path / "cache")
    monkeypatch.setattr("conceptree.observations.file.FolderCache", lambda: cache)
    monkeypatch.setattr(watch, "scan", crashes_on_short_clips)

    crash, empty, colours, still = first = list(conceptree.analyze_all(folder))
    assert isinstance(crash, Failure)
    assert (crash.error.code, empty.error.code) == ("decoder_crashed", "empty_file")
    assert [step.start for step in colours.concepts] == pytest.approx([0, 10, 20], abs=1)
    assert [(step.start, step.end) for step in still.concepts] == [(0, 15)]

    monkeypatch.delattr(frames, "embed_frames")
    assert list(conceptree.analyze_all(folder)) == first
