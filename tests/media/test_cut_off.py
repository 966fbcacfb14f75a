"""Formats that need not declare their length still show, most often, that they were cut off."""

import subprocess

import pytest

from conceptree.media.probe import probe
from tests.service.servers import program

SOUND = ["-f", "lavfi", "-i", "anoisesrc=d=6:seed=1,afade=out:d=6"]
PICTURE = ["-f", "lavfi", "-i", "testsrc=d=6:s=64x48:r=5"]


@pytest.mark.programs
@pytest.mark.parametrize(
    ("name", "arguments", "unit"),
    [
        # Cut between two frames of 384 bytes, so that only the header shows it.
        ("counted.mp3", [*SOUND, "-b:a", "128k"], 384),
        ("uncounted.mp3", [*SOUND, "-q:a", "5", "-write_xing", "0"], None),
        ("clip.ts", PICTURE, None),
    ],
)
def test_a_cut_off_file_is_told_from_a_whole_one(tmp_path, name, arguments, unit):
    path = tmp_path / name
    subprocess.run([program("ffmpeg"), "-v", "error", *arguments, path], check=True)
    assert not probe(path, thorough=True).truncated
    whole = path.read_bytes()
    path.write_bytes(whole[: -100 * unit] if unit else whole[: len(whole) // 2 + 7])
    cut = probe(path, thorough=True)
    assert cut.truncated
    assert 1 < cut.length < 5
