"""Links over REST: the real yt-dlp, a site on loopback, and an analysis that runs no model."""

import threading
from contextlib import ExitStack

import pytest
from sqlalchemy import func, select

from conceptree.core.errors import ConceptreeError
from conceptree_app import backup
from conceptree_app.jobs.tasks import links
from conceptree_app.store.tables import AnalysisRow, LinkRow, MediaRow
from conceptree_app.store.uploads.media import original_key
from tests.links.site import RECIPE, SUBTITLES, Site, endless
from tests.service.samples import ANALYSES, files_under, problem
from tests.service.scripted_worker import scripted

pytestmark = pytest.mark.slow


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def client(make_client, site):
    return make_client(link_hosts=site.host)


@pytest.fixture
def link(site, clip):
    video = site.add("/v.mp4", clip.read_bytes(), "video/mp4")
    tracks = [("en", site.add("/en.vtt", SUBTITLES.format("Spread the sauce.")))]
    return site.page("/watch", "Pizza <b>night</b>", [(video, 360)], RECIPE, tracks)


def give(client, link, headers=None, **fields):
    parts = {name: (None, value) for name, value in {"url": link, **fields}.items()}
    response = client.post(ANALYSES, files=parts, headers=headers)
    assert response.status_code == 202, response.text
    return response.headers["Location"]


def stored(store, address):
    with store.session() as session:
        return session.get(AnalysisRow, address.rpartition("/")[2])


def run_fetch(store, address, stopping=None):
    row = stored(store, address)
    links.run_fetch(store, stopping or threading.Event(), row.job_id, row.id)


def test_a_link_becomes_a_titled_analysis_with_its_recipe(
    client, store, site, link, clip, run_jobs
):
    first, second = give(client, link), give(client, link, title="Mine", steps="2")
    assert client.get(first).json()["playback"] is None
    run_fetch(store, first)
    run_fetch(store, second)
    heard = []

    def analyze(job):
        heard.append(job.options.subtitles.read_text(encoding="utf-8"))
        return scripted(job)

    run_jobs(analyze=analyze)
    one, two = client.get(first).json(), client.get(second).json()
    assert (one["title"], one["source"], one["status"]) == ("Pizza <b>night</b>", link, "done")
    assert (one["result"]["title"], one["result"]["url"]) == ("Pizza <b>night</b>", link)
    assert one["options"]["commentary"] == RECIPE
    assert (two["title"], two["options"]["commentary"]) == ("Mine", None)
    assert heard == [SUBTITLES.format("Spread the sauce.")] * 2
    assert client.get(f"{second}/media").content == clip.read_bytes()
    assert site.requests.count("/v.mp4") == 1

    client.post(f"{first}/refine", json={"detail": 2}).raise_for_status()
    run_jobs(analyze=scripted)
    assert client.get(first).json()["result"]["url"] == link

    store.files.remove(original_key(stored(store, first).media_id))
    assert problem(client.get(f"{first}/media")) == (404, "file_missing")
    run_fetch(store, third := give(client, link))
    assert client.get(f"{first}/media").content == clip.read_bytes()

    for address in (first, second, third):
        client.delete(address)
    with store.session() as session:
        for table in (MediaRow, LinkRow):
            assert session.scalar(select(func.count()).select_from(table)) == 0
    assert files_under(store.data_dir / "files") + files_under(store.data_dir / "scratch") == []


def test_one_download_at_a_time_which_stops_when_it_is_not_wanted(client, store, site):
    begun, stopping = threading.Event(), threading.Event()

    def slow():
        for chunk in endless()():
            if site.requests.count("/v.mp4") > 1:  # the first only looks at what it is
                begun.set()
            yield chunk
            threading.Event().wait(0.05)

    link = site.add("/v.mp4", slow, "video/mp4")
    first, second = give(client, link), give(client, link)
    fetching = threading.Thread(target=run_fetch, args=(store, first, stopping))
    fetching.start()
    with ExitStack() as stack:
        stack.callback(fetching.join)
        stack.callback(stopping.set)
        assert begun.wait(60)
        assert client.get(first).json()["progress"]["stage"] == "link"
        run_fetch(store, second)
        assert (stored(store, second).status, stored(store, second).attempts) == ("queued", 0)
        client.post(f"{first}/cancel")
        fetching.join(30)
        assert not fetching.is_alive()
    run_fetch(store, second, stopping)  # as a worker that shuts down
    assert (stored(store, second).status, stored(store, second).attempts) == ("queued", 0)
    assert site.requests.count("/v.mp4") == 2
    assert files_under(store.data_dir / "scratch") == []


def test_a_failed_link_is_backed_up_and_retried(client, store, link, monkeypatch, tmp_path):
    def fails(*_, **__):
        raise ConceptreeError("link_failed", "The site is busy.")

    monkeypatch.setattr(links, "fetch", fails)
    run_fetch(store, address := give(client, link))
    assert client.get(address).json()["error"]["code"] == "link_failed"
    assert backup.back_up(store, tmp_path / "backup").missing == []
    assert client.post(f"{address}/retry").status_code == 202
    with store.session() as session:
        jobs = session.connection().exec_driver_sql("SELECT name FROM workflow_status")
        assert set(jobs.scalars()) == {"fetch"}


def test_what_is_refused_at_once(client, link, clip):
    def refusal(**parts):
        return problem(client.post(ANALYSES, files={k: (None, v) for k, v in parts.items()}))

    assert refusal(url=clip.as_uri()) == (422, "bad_link")
    with Site() as unlisted:
        assert refusal(url=unlisted.url) == (422, "link_not_allowed")
    assert refusal(url=link, language="klingon") == (422, "bad_language")
    assert refusal(url=link, file=clip.read_bytes()) == (422, "invalid_request")
    assert refusal(title="No file") == (422, "invalid_request")
    assert client.get(ANALYSES).json()["items"] == []


def test_json_and_a_plain_form_will_do(client, link):
    key = {"Idempotency-Key": "a"}
    first = client.post(ANALYSES, json={"url": link, "detail": 2}, headers=key)
    again = client.post(ANALYSES, data={"url": link, "detail": "2"}, headers=key)
    assert (first.status_code, again.json()["id"]) == (202, first.json()["id"])
    assert problem(client.post(ANALYSES, json={"detail": 2})) == (415, "not_multipart")
