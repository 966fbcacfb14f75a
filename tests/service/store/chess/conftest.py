import pytest

from tests.service.servers import DATABASES

KEYS = "ann:a-secret-that-is-long-enough,bo:another-secret-long-enough"


class Shelf:
    """One owner's view of a service whose jobs run as soon as they are uploaded."""

    def __init__(self, client, run_jobs):
        self.client = client
        self.run_jobs = lambda: run_jobs(client.app.state.store)

    def queue(self, content, name="games.pgn"):
        content = content.encode() if isinstance(content, str) else content
        response = self.client.post("/api/v1/analyses", files={"file": (name, content)})
        assert response.status_code == 202, response.text
        return response.json()["id"]

    def upload(self, content, name="games.pgn"):
        analysis_id = self.queue(content, name)
        self.run_jobs()
        return analysis_id

    def request(self, path, **params):
        return self.client.get(f"/api/v1{path}", params=params)

    def get(self, path, **params):
        response = self.request(path, **params)
        assert response.status_code == 200, response.text
        return response.json()

    def numbers(self, **params):
        """The places in their file of the games that pass these filters."""
        page = self.get("/chess/games", **{"order": "game", **params})
        assert page["total"] == len(page["items"])
        return [entry["game"] for entry in page["items"]]


@pytest.fixture(params=DATABASES)
def database(request):
    if request.param == "sqlite":
        return {}
    return {"database_url": request.getfixturevalue("postgres_url")}


@pytest.fixture
def client(make_client):
    """With no keys."""
    return make_client()


@pytest.fixture
def shelf(client, run_jobs):
    return Shelf(client, run_jobs)


@pytest.fixture
def either_shelf(make_client, database, run_jobs):
    """On SQLite, then on PostgreSQL."""
    return Shelf(make_client(**database), run_jobs)


@pytest.fixture
def two_owners(make_client, database, run_jobs):
    shelves = []
    for key in KEYS.split(","):
        client = make_client(api_keys=KEYS, **database)
        client.headers["Authorization"] = f"Bearer {key.partition(':')[2]}"
        shelves.append(Shelf(client, run_jobs))
    return shelves
