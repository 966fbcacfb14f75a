"""Migrations give the models' tables, and every folder that a release wrote still opens."""

import json
import zipfile
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import text

from conceptree.core.errors import ConceptreeError
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.database import Store
from conceptree_app.store.migrate import alembic_config, migrate
from tests.service.processes import Service

RELEASES = sorted((Path(__file__).parent / "releases").glob("*.zip"))


@pytest.fixture(params=["sqlite", "postgresql"])
def new_store(request, tmp_path):
    url = request.getfixturevalue("postgres_url") if request.param == "postgresql" else None
    store = Store(ServiceSettings(data_dir=tmp_path / "a 100% new? földer", database_url=url))
    yield store
    store.close()


def test_migrations_equal_the_models(new_store):
    migrate(new_store)
    migrate(new_store)
    with new_store.engine.connect() as connection:
        command.check(alembic_config(connection))
        if connection.dialect.name == "sqlite":
            assert connection.scalar(text("PRAGMA foreign_keys")) == 1
            assert connection.scalar(text("SELECT count(*) FROM workflow_status")) == 0


def test_a_newer_database_is_left_alone(new_store):
    migrate(new_store)
    with new_store.transaction() as session:
        session.execute(text("UPDATE alembic_version SET version_num = 'future'"))
    with pytest.raises(ConceptreeError, match="newer"):
        migrate(new_store)


def holds(now, then):
    """Whether `now` says all that `then` did. A later version may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_a_releases_data_folder_opens(tmp_path, release):
    """Each archive holds a data folder, with one job still queued, and the answers it gave."""
    with Service(tmp_path) as service:
        with zipfile.ZipFile(release) as archive:
            archive.extractall(tmp_path)
        recorded = json.loads((tmp_path / "answers.json").read_bytes())
        service.start_api(worker=True)
        for address, answer in recorded["answers"].items():
            assert holds(service.client.get(address).json(), answer), address
        assert service.client.get(recorded["thumbnail"]).headers["Content-Type"] == "image/jpeg"
        assert service.reaches(recorded["queued"], "done")["result"]["opening"]["eco"] == "B90"
