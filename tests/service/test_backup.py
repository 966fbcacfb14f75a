"""`conceptree backup` and `conceptree restore`, within and between the two kinds of store."""

import json
import shutil
import subprocess
import zipfile

import fsspec
import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from conceptree.core.checkpoint import SHIPPED
from conceptree_app.cli.main import app
from conceptree_app.store.library_tables import TeachingRow, TypeNameRow
from conceptree_app.store.uploads import media
from tests.service.samples import ANALYSES, NAJDORF, queue
from tests.service.scripted_worker import scripted
from tests.service.servers import DATABASES, postgres_program
from tests.service.store.test_migrations import RELEASES, holds

pytestmark = pytest.mark.slow


def conceptree(*arguments, **settings):
    environment = {f"CONCEPTREE_{name.upper()}": str(value) for name, value in settings.items()}
    return CliRunner().invoke(app, list(map(str, arguments)), env=environment)


@pytest.mark.parametrize(
    "shared",
    [False, pytest.param(True, marks=pytest.mark.programs)],
    ids=["a folder", "PostgreSQL and a bucket"],
)
def test_everything_comes_back(request, make_client, run_jobs, clip, tmp_path, monkeypatch, shared):
    def settings(name):
        if not shared:
            return {"data_dir": tmp_path / name}
        request.getfixturevalue("storage_url")
        return {
            "data_dir": tmp_path / name,
            "database_url": request.getfixturevalue("postgres").new_database(),
            "storage_url": request.getfixturevalue("seaweed").new_storage(),
        }

    old, new = settings("old"), settings("new")
    client = make_client(**old)
    queue(client, f"{NAJDORF} 1-0\n\n1. d4 d5 0-1".encode(), "games.pgn")
    run_jobs(client.app.state.store)
    done = queue(client, clip)
    run_jobs(client.app.state.store, analyze=scripted)
    tree = client.get(f"{done}/concepts").json()
    tree["concepts"][0]["caption"] = "mine"
    client.put(f"{done}/concepts", json=tree, headers={"If-Match": "*"}).raise_for_status()
    waiting = client.post(f"{done}/reanalyze").headers["Location"]
    addresses = [
        ANALYSES,
        done,
        f"{done}/media",
        f"{done}/revisions",
        waiting,
        "/api/v1/chess/games",
    ]
    answers = {address: client.get(address).raise_for_status().content for address in addresses}
    (trained := old["data_dir"] / "checkpoints" / "mine").mkdir(parents=True)
    shutil.copy(SHIPPED / "chess.safetensors", trained)

    assert conceptree("backup", tmp_path / "backup", **old).exit_code == 0
    shutil.rmtree(trained)
    restoring = conceptree("restore", tmp_path / "backup", **new)
    assert restoring.output == "Restored. Analyses: 3. Checkpoints: 1.\n"

    restored = make_client(**new)
    assert {address: restored.get(address).content for address in addresses} == answers
    run_jobs(restored.app.state.store, analyze=scripted)
    assert restored.get(waiting).json()["status"] == "done"
    monkeypatch.setenv("CONCEPTREE_DATA_DIR", str(new["data_dir"]))
    assert "mine/chess.safetensors" in restored.get("/api/v1/checkpoints").text
    assert "already holds" in conceptree("restore", tmp_path / "backup", **new).output
    assert "not empty" in conceptree("backup", tmp_path / "backup", **new).output


def test_an_earlier_versions_library_is_backed_up_untouched_and_restored(make_client, tmp_path):
    with zipfile.ZipFile(RELEASES[0]) as archive:
        archive.extractall(tmp_path / "release")
    old, new = tmp_path / "release" / "data", tmp_path / "new"
    database = (old / "conceptree.db").read_bytes()
    assert conceptree("backup", tmp_path / "backup", data_dir=old).exit_code == 0
    assert (old / "conceptree.db").read_bytes() == database
    assert conceptree("restore", tmp_path / "backup", data_dir=new).exit_code == 0
    client = make_client(data_dir=new)
    recorded = json.loads((tmp_path / "release" / "answers.json").read_bytes())
    for address, answer in recorded["answers"].items():
        assert holds(client.get(address).json(), answer), address


@pytest.mark.parametrize("database", DATABASES)
def test_an_emptied_library_is_restored(
    request, make_client, clip, tmp_path, monkeypatch, database
):
    def store_names(**names):
        with store.transaction() as session:
            for key, name in names.items():
                session.merge(TypeNameRow(owner="local", scope="", concept_type=key, name=name))

    settings = {"data_dir": tmp_path / "library"}
    if database == "postgresql":
        settings["database_url"] = request.getfixturevalue("postgres_url")
    client = make_client(**settings)
    store, address = client.app.state.store, queue(client, clip)
    store_names(cut="Slice")
    with store.transaction() as session:
        session.add(TeachingRow(id="taught", owner="local", status="done", lessons=[]))
    assert conceptree("backup", tmp_path / "backup", **settings).exit_code == 0

    store_names(cut="Chop", mix="Stir")
    with monkeypatch.context() as patch:  # as if the server stopped before it removed the file
        patch.setattr(media, "discard", lambda store, media_id: None)
        client.delete(address)
    restoring = conceptree("restore", tmp_path / "backup", **settings)
    assert restoring.output == "Restored. Analyses: 1. Checkpoints: 0.\n"
    media.sweep(store)
    assert client.get(f"{address}/media").content == clip.read_bytes()
    with store.session() as session:
        assert set(session.scalars(select(TypeNameRow.name))) == {"Slice", "Stir"}
        assert session.scalars(select(TeachingRow.id)).all() == ["taught"]


def test_a_backup_names_the_files_that_it_lacks(client, data_dir, clip, tmp_path):
    queue(client, clip)
    next(data_dir.rglob("original")).unlink()
    result = conceptree("backup", tmp_path / "backup", data_dir=data_dir)
    assert result.exit_code == 1
    assert "clip.mp4 is missing" in result.output
    assert (tmp_path / "backup" / "conceptree.db").is_file()


def test_postgresqls_and_a_buckets_own_tools(
    make_client, run_jobs, postgres, storage_url, clip, tmp_path
):
    old, new = postgres.new_database(), postgres.new_database()
    client = make_client(database_url=old, storage_url=storage_url)
    waiting = queue(client, clip)
    dump, bucket = tmp_path / "conceptree.dump", fsspec.filesystem("s3", use_listings_cache=False)
    subprocess.run([postgres_program("pg_dump"), "--format=custom", "-f", dump, old], check=True)
    bucket.get(f"{storage_url}/", f"{tmp_path}/files", recursive=True)
    bucket.rm(storage_url, recursive=True)

    restore = [postgres_program("pg_restore"), "--no-owner", "--dbname", new, dump]
    subprocess.run(restore, check=True)
    bucket.put(f"{tmp_path}/files/", storage_url, recursive=True)
    restored = make_client(database_url=new, storage_url=storage_url)
    assert restored.get("/readyz").is_success
    run_jobs(restored.app.state.store, analyze=scripted)
    assert restored.get(waiting).json()["status"] == "done"
    assert restored.get(f"{waiting}/media").content == clip.read_bytes()
