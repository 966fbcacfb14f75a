"""`conceptree analyze URL`, with a site on loopback and no model."""

import json

import pytest
from typer.testing import CliRunner

from conceptree import pipeline
from conceptree_app.cli.main import app
from tests.links.site import RECIPE, SUBTITLES
from tests.service.samples import video_result

pytestmark = pytest.mark.slow


def test_a_link_is_analysed_and_a_bad_one_reported(site, clip, monkeypatch, tmp_path):
    def analyze_video(path, options, source, progress):
        given.extend([path.read_bytes(), options.commentary, options.subtitles.read_text("utf-8")])
        return video_result(source)

    given, said = [], SUBTITLES.format("Spread the sauce.")
    monkeypatch.setenv("CONCEPTREE_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(pipeline, "analyze_video", analyze_video)
    video, tracks = site.add("/v.mp4", clip.read_bytes()), [("en", site.add("/en.vtt", said))]
    link = site.page("/watch", "Pizza", [(video, 360)], RECIPE, tracks)
    run = CliRunner().invoke(app, ["analyze", clip.as_uri(), link])
    refused, done = map(json.loads, run.stdout.splitlines())
    assert (run.exit_code, refused["error"]["code"]) == (1, "bad_link")
    assert (done["source"], done["url"], done["title"]) == (link, link, "Pizza")
    assert given == [clip.read_bytes(), RECIPE, said]
    assert "link: 100%" in run.stderr
