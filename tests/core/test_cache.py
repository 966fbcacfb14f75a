"""The command line's cache holds transcripts, so it is its user's alone."""

import os
import stat
import sys

import pytest

from conceptree.core.cache import FolderCache, remove_abandoned
from conceptree.core.errors import ConceptreeError


@pytest.mark.skipif(sys.platform == "win32", reason="a user's cache folder is private there")
@pytest.mark.parametrize("earlier", [False, True], ids=["new", "left open by an earlier version"])
def test_the_cache_is_closed_to_other_users(tmp_path, monkeypatch, earlier):
    monkeypatch.setenv("CONCEPTREE_CACHE_DIR", str(tmp_path))
    folder = tmp_path / "observations"
    if earlier:
        folder.mkdir()
        folder.chmod(0o755)
    FolderCache().put("video/speech", b"the secret is nutmeg")
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert FolderCache().get("video/speech") == b"the secret is nutmeg"


def test_a_cache_that_cannot_be_kept_says_what_to_do(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ConceptreeError, match="CONCEPTREE_CACHE_DIR"):
        FolderCache(tmp_path / "file" / "cache")


def test_only_old_unfinished_work_is_removed(tmp_path):
    for name in (".partial-killed", ".partial-running", "whole"):
        (tmp_path / name / "weights").mkdir(parents=True)
        if name != ".partial-running":
            os.utime(tmp_path / name, (0, 0))
    remove_abandoned(tmp_path, ".partial-*")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".partial-running", "whole"]
