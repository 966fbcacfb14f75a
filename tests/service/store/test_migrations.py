"""Migrations give the models' tables, and every folder that a release wrote still opens."""

import json
import zipfile
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import text

from conceptree.activities.types import is_worded
from conceptree.core.errors import ConceptreeError
from conceptree_app.jobs.tasks.retyping import type_again
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.database import Store
from conceptree_app.store.migrate import alembic_config, migrate
from tests.service.processes import Service
from tests.service.servers import DATABASES

RELEASES = sorted((Path(__file__).parents[1] / "releases").glob("*.zip"))


@pytest.fixture(params=DATABASES)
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
    """Whether `now` says all that `then` did. A later version may add fields, or retype."""
    if isinstance(then, dict):
        if is_worded(now.get("concept_type", "")):
            then = {name: value for name, value in then.items() if name != "concept_type"}
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.slow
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


def test_the_first_releases_videos_are_typed_again_under_their_names(tmp_path, make_client):
    with zipfile.ZipFile(RELEASES[0]) as archive:
        archive.extractall(tmp_path / "old")
        video = next(iter(json.loads(archive.read("answers.json"))["answers"]))
    client = make_client(data_dir=tmp_path / "old" / "data")
    types = "/api/v1/concept-types/video-b0484f"
    client.put(f"{types}/l384", json={"name": "In with it"}).raise_for_status()

    def shown(query=""):
        steps = client.get(f"{video}/concepts{query}").json()["concepts"]
        return {x["id"]: x for step in steps for x in (step, *step["children"])}

    before = shown()
    type_again(client.app.state.store)
    after = shown()
    assert holds(list(after.values()), list(before.values()))
    assert (after["1.1"]["caption"], after["1.1"]["concept_type"]) == ("In with it", "l:add-pasta")
    assert after["1"]["concept_type"] == "h:=a-person-s-caption"
    assert shown("?revision=0")["1"]["concept_type"] == "h:add-pasta"
    assert client.get(f"{types}/h218").json()["name"] == "Add cheese"
