import pytest

from conceptree.core.cache import FolderCache
from conceptree.core.options import Options
from conceptree.observations.file import observe
from tests.video.clips import three_colours, write_clip


@pytest.fixture(scope="session")
def base(tmp_path_factory):
    """Ten seconds each of red, green and blue, with no sound."""
    path = tmp_path_factory.mktemp("clips") / "base.mp4"
    return write_clip(path, three_colours(), muxer={"movflags": "+faststart"})


@pytest.fixture
def observed(tmp_path):
    def run(path, *, progress=lambda stage, fraction: None, on_draft=None, **options):
        cache = FolderCache(tmp_path / "cache")
        return observe(path, Options(**options), cache=cache, progress=progress, on_draft=on_draft)

    return run
