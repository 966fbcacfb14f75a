from uuid import uuid4

import pytest

from tests.reading.server.stand_in import StandIn


@pytest.fixture
def server(monkeypatch):
    """Its model is new each time, so that no answer comes from an earlier run's cache."""
    with StandIn() as running:
        monkeypatch.setenv("CONCEPTREE_LLM_URL", running.url)
        monkeypatch.setenv("CONCEPTREE_LLM_MODEL", uuid4().hex)
        yield running
