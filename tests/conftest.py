import os
from pathlib import Path

import pytest
from hypothesis import settings

from conceptree.core.cache import FolderCache
from conceptree.core.options import Options
from conceptree.observations.file import observe
from tests.clips import three_colours, write_clip
from tests.requirements import unavailable

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

MARKERS_OF_FIXTURES = {
    "browser": "browser",
    "real_data": "real_data",
    "ffprobe": "programs",
    "postgres": "programs",
    "seaweed": "programs",
}


def pytest_itemcollected(item):
    for fixture in MARKERS_OF_FIXTURES.keys() & item.fixturenames:
        item.add_marker(MARKERS_OF_FIXTURES[fixture])


@pytest.fixture(scope="session", autouse=True)
def _own_data_dir(tmp_path_factory):
    """No test touches the user's library."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CONCEPTREE_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("CONCEPTREE_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        unavailable("CONCEPTREE_TEST_DATA does not name the folder of real data")
    return Path(folder).resolve()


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
