import csv
import io
import json

import pytest
from markdown_it import MarkdownIt

from conceptree.exports import export
from conceptree.exports.moments import moment_link
from tests.service.samples import video_result

WATCH = "https://www.youtube.com/watch?v=abc"


def linked(url):
    return video_result(url or "a.mp4").model_copy(update={"url": url, "title": "Pizza 1/2"})


def written(video, format):
    export(video, format, out := io.BytesIO())
    return out.getvalue().decode("utf-8-sig")


@pytest.mark.parametrize(
    ("url", "link"),
    [
        (f"{WATCH}&t=99s#top", f"{WATCH}&t=2s"),
        ("https://vimeo.com/7", "https://vimeo.com/7#t=2s"),
        ("https://a.example/v.mp4?key=a%2Fb#t=9", "https://a.example/v.mp4?key=a%2Fb#t=2"),
        ("https://notyoutube.com/v", "https://notyoutube.com/v#t=2"),
        ("https://a.example/#/videos/7", "https://a.example/#/videos/7"),
        ('https://a.example/a)"><b>*', "https://a.example/a%29%22%3E%3Cb%3E%2A#t=2"),
        ("javascript:alert(1)", None),
        (None, None),
    ],
)
def test_each_site_gets_the_time_in_its_own_form(url, link):
    video = linked(url)
    assert moment_link(video, video.concepts[1]) == link


def test_exports_link_each_step_to_its_moment():
    video, links = linked(WATCH), [f"{WATCH}&t=0s", f"{WATCH}&t=2s"]
    recipe = json.loads(written(video, "recipe"))
    assert (recipe["url"], [step["url"] for step in recipe["recipeInstructions"]]) == (WATCH, links)
    rows = csv.DictReader(io.StringIO(written(video, "csv")))
    assert [row["link"] for row in rows if row["level"] == "high"] == links
    for page in (written(video, "card"), MarkdownIt().render(written(video, "markdown"))):
        assert f'<a href="{WATCH}&amp;t=2s">' in page
    assert 'RELATIVE_MEDIA_URL="./Pizza 1-2.mp4"' in written(video, "elan")
