"""Backup and restore as docs/deployment.md gives them: the database first, then the files."""

import shutil
import sqlite3
import subprocess
from contextlib import closing

import fsspec

from tests.service.samples import ANALYSES, queue
from tests.service.scripted_worker import scripted
from tests.service.servers import postgres_program


def fill(client, run_jobs, clip):
    """One finished and one queued analysis, and what the service says of them."""
    done = queue(client, clip)
    run_jobs(client.app.state.store, analyze=scripted)
    addresses = [ANALYSES, done, f"{done}/media", queue(client, clip, detail=2)]
    return {address: client.get(address).content for address in addresses}


def check(restored, answers, run_jobs):
    assert {address: restored.get(address).content for address in answers} == answers
    run_jobs(restored.app.state.store, analyze=scripted)
    assert [entry["status"] for entry in restored.get(ANALYSES).json()["items"]] == ["done"] * 2


def test_a_folder(client, make_client, run_jobs, data_dir, clip, tmp_path):
    answers, backup = fill(client, run_jobs, clip), tmp_path / "backup"
    backup.mkdir()
    with closing(sqlite3.connect(data_dir / "conceptree.db")) as database:
        database.execute("VACUUM INTO ?", [str(backup / "conceptree.db")])
    shutil.copytree(data_dir / "files", backup / "files")
    shutil.rmtree(data_dir / "files")
    check(make_client(data_dir=backup), answers, run_jobs)


def test_postgresql_and_a_bucket(make_client, run_jobs, postgres, storage_url, clip, tmp_path):
    old, new = postgres.new_database(), postgres.new_database()
    answers = fill(make_client(database_url=old, storage_url=storage_url), run_jobs, clip)
    dump, bucket = tmp_path / "conceptree.dump", fsspec.filesystem("s3", use_listings_cache=False)
    subprocess.run([postgres_program("pg_dump"), "--format=custom", "-f", dump, old], check=True)
    bucket.get(f"{storage_url}/", f"{tmp_path}/files", recursive=True)
    bucket.rm(storage_url, recursive=True)

    restore = [postgres_program("pg_restore"), "--no-owner", "--dbname", new, dump]
    subprocess.run(restore, check=True)
    bucket.put(f"{tmp_path}/files/", storage_url, recursive=True)
    check(make_client(database_url=new, storage_url=storage_url), answers, run_jobs)
