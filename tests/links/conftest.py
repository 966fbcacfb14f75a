import pytest

from tests.links.site import Site
from tests.service.samples import write_clip


@pytest.fixture
def site(monkeypatch, tmp_path):
    """The one host that links may reach."""
    with Site() as site:
        monkeypatch.setenv("CONCEPTREE_LINK_HOSTS", site.host)
        yield site


@pytest.fixture
def unlisted():
    """A server of the machine's own, to which nothing may connect."""
    with Site() as site:
        yield site
        assert site.connections == 0


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    return write_clip(tmp_path_factory.mktemp("clip") / "clip.mp4", sound=True)
