import numpy as np
import pytest

from conceptree.search import question
from conceptree.search.frames import Frames, unit
from conceptree_app.jobs.tasks.analysis import indexing
from conceptree_app.store.tables import AnalysisRow

# A stand-in for SigLIP, with an axis for each thing that it knows. tests/search uses the real one.
THINGS = ["table", "pot", "pan", "plate", "lobster", "other"]
KEYS = {"ann": {"Authorization": "Bearer a1"}, "bob": {"Authorization": "Bearer b1"}}


def _vector(words):
    return unit(np.array([thing in words for thing in THINGS], np.float32))


@pytest.fixture(autouse=True)
def _known_things(monkeypatch):
    monkeypatch.setattr(question, "_embed", lambda text: 0.14 * _vector(text.split()))


@pytest.fixture(params=["sqlite"])
def client(request, make_client):
    """Ann's. A test asks for PostgreSQL by parametrizing this fixture."""
    url = (
        {"database_url": request.getfixturevalue("postgres_url")}
        if request.param != "sqlite"
        else {}
    )
    client = make_client(api_keys="ann:a1,bob:b1", **url)
    client.base_url = "http://127.0.0.1/api/v1"
    client.headers.update(KEYS["ann"])
    return client


@pytest.fixture
def as_bob():
    return KEYS["bob"]


@pytest.fixture
def add(add_done, store):
    """Stores and indexes a result. `shows` says what is on screen from each second on."""

    def add(result, shows=None, owner="ann", media=None):
        analysis_id, prepared = add_done(result, owner, media), (None, None)
        if shows:
            times = np.arange(0.5, result.length)
            things = [shows[max(start for start in shows if start <= time)] for time in times]
            frames = Frames(times, np.stack([_vector([thing]) for thing in things]))
            prepared = (frames, question.ENCODER)
        with store.transaction() as session:
            indexing.save(session, session.get(AnalysisRow, analysis_id), prepared)
        return analysis_id

    return add


@pytest.fixture
def edit(client):
    """Reads the tree, lets `change` alter it in place, and saves it."""

    def edit(analysis_id, change):
        tree = client.get(f"/analyses/{analysis_id}/concepts").json()
        change(tree["concepts"])
        headers = {"If-Match": tree["etag"]}
        return client.put(f"/analyses/{analysis_id}/concepts", json=tree, headers=headers)

    return edit
