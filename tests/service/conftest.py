import hashlib
from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import select

from conceptree_app.api.app import create_app
from conceptree_app.jobs.queueing import lifecycle
from conceptree_app.jobs.running.runs import run_analysis, run_playable
from conceptree_app.jobs.running.task_process import attempt
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.database import Store
from conceptree_app.store.library import analyses
from conceptree_app.store.migrate import migrate
from conceptree_app.store.tables import AnalysisRow, MediaRow, new_id
from conceptree_app.store.uploads.media import original_key
from tests.service.samples import write_clip
from tests.service.servers import Postgres, Seaweed


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    """Four seconds of four colours."""
    return write_clip(tmp_path_factory.mktemp("clip") / "clip.mp4")


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    """An empty database."""
    return postgres.new_database()


@pytest.fixture(scope="session")
def seaweed():
    with Seaweed() as server:
        yield server


@pytest.fixture
def storage_url(seaweed, monkeypatch):
    """An empty part of a bucket, with the variables that lead to it."""
    for name, value in seaweed.environment.items():
        monkeypatch.setenv(name, value)
    return seaweed.new_storage()


@pytest.fixture(scope="session")
def _empty_database(tmp_path_factory):
    store = Store(ServiceSettings(data_dir=tmp_path_factory.mktemp("empty"), database_url=None))
    migrate(store)
    store.close()
    return (store.settings.data_dir / "conceptree.db").read_bytes()


@pytest.fixture
def data_dir(tmp_path, _empty_database):
    folder = tmp_path / "data"
    (folder / "files").mkdir(parents=True)
    (folder / "conceptree.db").write_bytes(_empty_database)
    return folder


@pytest.fixture
def make_client(data_dir):
    """Clients of an API with no worker. Each takes settings; by default all share one folder."""
    with ExitStack() as stack:

        def make(public=False, **settings):
            store = Store(ServiceSettings(**{"data_dir": data_dir, **settings}))
            stack.callback(store.close)
            if settings.keys() & {"data_dir", "database_url", "storage_url"}:
                migrate(store)
            app = create_app(store, public=public)
            return stack.enter_context(TestClient(app, base_url="http://127.0.0.1"))

        yield make


@pytest.fixture
def client(make_client):
    return make_client()


@pytest.fixture
def store(client):
    return client.app.state.store


@pytest.fixture
def add_done(store):
    """Stores a finished analysis with no model run, and returns its id."""

    def add(result, owner="local", media=None, store=store):
        video = result.kind == "video"
        file = MediaRow(id=new_id(), owner=owner, has_picture=video and media is not None)
        file.sha256 = hashlib.sha256(file.id.encode()).hexdigest()
        if video:
            file.playback, file.media_type = "ready", "video/mp4"
        if media is not None:
            store.files.write_file(original_key(file.id), media)
        kind = "video" if video else "chess"
        row = AnalysisRow(id=new_id(), owner=owner, kind=kind, source=result.source, media=file)
        analyses.set_title(row, result.source)
        with store.transaction() as session:
            session.add(row)
            lifecycle.finish(session, row, result)
        return row.id

    return add


class Inline:
    """Stands in for a worker's child, in this process."""

    def __init__(self, store):
        self.store = store

    def run(self, task, watch):
        value, error = attempt(task, self.store, lambda name, value: watch({name: value}))
        if error:
            raise error
        return value

    def pause(self):
        raise AssertionError("the store failed")


@pytest.fixture
def run_jobs(store):
    """Runs what is queued in this process, as a worker would in its children."""

    def run(store=store, **how):
        with store.session() as session:
            queued = select(AnalysisRow).where(AnalysisRow.status == "queued")
            rows = session.scalars(queued.order_by(AnalysisRow.created_at)).all()
            files = session.scalars(select(MediaRow).where(MediaRow.playback == "preparing")).all()
        for row in rows:
            run_analysis(store, Inline(store), row.job_id, row.id, row.media_id, **how)
        for file in files:
            run_playable(store, Inline(store), file.job_id, file.id)

    return run
