"""Other tools' spans are ordinary input."""

from pathlib import Path

from conceptree.datasets.spans import read_spans
from conceptree.media.subtitles import is_subtitle_file

FILES = Path(__file__).parents[1] / "other_tools"


def test_pyscenedetects_scenes():
    assert read_spans(FILES / "spans-pyscenedetect.csv") == {None: ((0, 12), (12, 36), (36, 59))}
    assert not is_subtitle_file(FILES / "spans-pyscenedetect.csv")
