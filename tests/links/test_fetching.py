"""The real yt-dlp, against servers on loopback."""

import subprocess
import sys

import av
import pytest

from conceptree.core.errors import ConceptreeError
from conceptree.core.settings import Settings
from conceptree.links import fetching
from conceptree.links.cache import fetch_once
from conceptree.media.playable import playable_type
from conceptree.media.probe import probe
from tests.links.site import SUBTITLES, Site, endless

pytestmark = pytest.mark.slow

HLS = "application/vnd.apple.mpegurl"


@pytest.fixture
def fetch(tmp_path):
    def fetch(link, **settings):
        return fetching.fetch(link, tmp_path, Settings(**settings), kept=lambda url: None)

    return fetch


@pytest.fixture
def refusal(fetch):
    def refusal(link, **settings):
        with pytest.raises(ConceptreeError) as refused:
            fetch(link, **settings)
        return refused.value.code

    return refusal


def stream(*segments, more="", end="#EXT-X-ENDLIST"):
    parts = "".join(f"#EXTINF:4,\n{segment}\n" for segment in segments)
    return f"#EXTM3U\n#EXT-X-TARGETDURATION:4\n{more}\n{parts}{end}"


def one_track(clip, kind, target):
    with av.open(str(clip)) as whole, av.open(str(target), "w", "mpegts") as part:
        track = whole.streams.get({kind: 0})[0]
        copy = part.add_stream_from_template(track)
        for packet in whole.demux(track):
            if packet.size:
                packet.stream = copy
                part.mux(packet)
    return target.read_bytes()


def test_a_modest_picture_is_joined_to_its_sound_and_chapters(site, clip, fetch, tmp_path):
    for kind in ("video", "audio"):
        segment = site.add(f"/{kind}.ts", one_track(clip, kind, tmp_path / kind), "video/mp2t")
        site.add(f"/{kind}.m3u8", stream(segment), HLS)
    site.add("/huge.m3u8", stream("/huge.ts"), HLS)
    variant = (
        '#EXT-X-STREAM-INF:BANDWIDTH={},RESOLUTION={},CODECS="avc1.64001f,mp4a.40.2",AUDIO="a"'
    )
    lines = [
        '#EXTM3U\n#EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID="a",NAME="English",URI="audio.m3u8"',
        *(variant.format(10**5, "256x144"), "tiny.m3u8"),
        *(variant.format(10**6, "1280x720"), "video.m3u8"),
        *(variant.format(10**7, "3840x2160"), "huge.m3u8"),
    ]
    site.add("/tiny.m3u8", stream("/tiny.ts"), HLS)
    master = site.add("/master.m3u8", "\n".join(lines), HLS)
    chapters = [(0, 1, "Dough"), (1, 4, "Crème")]
    fetched = fetch(site.described_page("/watch", "Pizza", master, chapters))
    media = probe(fetched.path)
    assert (fetched.details.title, fetched.details.url) == ("Pizza", f"{site.url}/watch")
    assert (media.picture.codec, media.sound.codec) == ("h264", "aac")
    assert media.length == pytest.approx(4, abs=0.5)
    assert [(round(x.start), x.text) for x in media.chapters] == [(0, "Dough"), (1, "Crème")]
    assert playable_type(fetched.path) == "video/mp4"


def test_the_same_link_is_one_download(site, clip, monkeypatch, tmp_path):
    monkeypatch.setenv("CONCEPTREE_CACHE_DIR", str(tmp_path))
    tracks = [(code, site.add(f"/{code}.vtt", SUBTITLES.format(code))) for code in ("en", "de-AT")]
    video = site.add("/v.mp4", clip.read_bytes(), "video/mp4")
    link = site.page("/watch", "Pizza", [(video, 360)], "0:01 Dough\n0:02 Sauce", tracks)
    stages = set()
    first = fetch_once(link, "de", lambda stage, fraction: stages.add(stage))
    assert (first.details.subtitles, stages) == (SUBTITLES.format("de-AT"), {"link"})
    assert fetch_once(link, None, print) == first
    assert fetch_once(site.redirect("/short", link), None, print) == first
    assert site.requests.count("/v.mp4") == 1
    assert [(x.start, x.text) for x in probe(first.path).chapters] == [
        (0, ""),
        (1, "Dough"),
        (2, "Sauce"),
    ]


class TestRefusals:
    def test_a_playlist(self, site, refusal):
        items = "".join(f"<item><link>{site.url}/{n}</link></item>" for n in range(500))
        feed = f'<?xml version="1.0"?><rss><channel>{items}</channel></rss>'
        assert refusal(site.add("/feed", feed, "application/rss+xml")) == "playlist"
        assert site.requests == ["/feed"]

    def test_a_live_stream(self, site, refusal):
        assert refusal(site.add("/live.m3u8", stream("/1.ts", end=""), HLS)) == "live_stream"

    def test_signing_in(self, site, refusal):
        assert refusal(site.add("/members", status=401)) == "sign_in_required"

    def test_a_file_that_declares_no_size_and_never_ends(self, site, refusal):
        link = site.add("/v.mp4", endless(), "video/mp4")
        assert refusal(link, max_video_bytes=10**6) == "too_large"

    def test_fragments_that_are_too_large_together(self, site, refusal):
        segment = site.add("/1.ts", bytes(400_000), "video/mp2t")
        link = site.add("/v.m3u8", stream(*[segment] * 50), HLS)
        assert refusal(link, max_video_bytes=10**6) == "too_large"
        assert site.requests.count("/1.ts") == 3

    def test_a_long_video_is_not_downloaded(self, site, refusal):
        link = site.add("/v.m3u8", stream(*["/1.ts"] * 50), HLS)
        assert refusal(link, max_video_seconds=60) == "too_long"
        assert "/1.ts" not in site.requests

    def test_a_page_that_never_ends(self, site, refusal, monkeypatch):
        monkeypatch.setattr(fetching, "_MOST_MEMORY", 250 * 2**20)
        assert refusal(site.add("/page", endless(b"<!DOCTYPE html><html>"))) == "too_large"

    def test_a_missing_program(self, site, refusal, monkeypatch):
        monkeypatch.setattr(fetching, "find_spec", lambda name: None)
        assert refusal(site.url) == "missing_program"


class TestTheMachinesOwnNetwork:
    """The fixture `unlisted` fails a test in which anything connected to it."""

    def test_a_redirect(self, site, unlisted, refusal):
        assert refusal(site.redirect("/v", f"{unlisted.url}/secret")) == "link_not_allowed"

    def test_a_fragment(self, site, unlisted, refusal):
        link = site.add("/v.m3u8", stream(site.add("/1.ts", b"G"), f"{unlisted.url}/2.ts"), HLS)
        assert refusal(link) == "link_not_allowed"

    def test_a_stream_that_is_left_to_ffmpeg(self, site, unlisted, refusal):
        key = f'#EXT-X-KEY:METHOD=SAMPLE-AES,URI="{unlisted.url}/key"'
        link = site.add("/v.m3u8", stream(f"{unlisted.url}/1.ts", more=key), HLS)
        assert refusal(link) == "link_failed"

    def test_subtitles_and_a_proxy(self, site, unlisted, clip, fetch, monkeypatch):
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, unlisted.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        video = site.add("/v.mp4", clip.read_bytes(), "video/mp4")
        tracks = [("en", f"{unlisted.url}/en.vtt")]
        details = fetch(site.page("/watch", "Pizza", [(video, 360)], tracks=tracks)).details
        assert details.subtitles is None
        assert [warning.code for warning in details.warnings] == ["subtitles_unavailable"]

    def test_another_scheme(self, site, clip, refusal):
        with Site() as listed:
            moved = site.redirect("/v.mp4", f"ftp://{listed.host}/v.mp4")
            link = site.page("/watch", "Pizza", [(clip.as_uri(), 720), (moved, 360)])
            assert refusal(link, link_hosts=(site.host, listed.host)) == "link_failed"
            assert listed.connections == 0

    def test_a_name_that_leads_elsewhere_the_second_time(self, site, unlisted):
        program = f"""if True:
            import socket, subprocess, sys
            from conceptree.links.guard import Guard

            ports = [{site.server_port}, {unlisted.server_port}]
            socket.getaddrinfo = lambda *_: [(2, 1, 6, "", ("127.0.0.1", ports.pop(0)))]
            connect = lambda: socket.create_connection(("video.test", 80)).close()
            Guard([{site.host!r}], sys.executable)
            run = lambda program: lambda: subprocess.run([program, "-V"], capture_output=True)
            for attempt in (connect, connect, run(sys.executable), run("ffmpeg")):
                try:
                    attempt()
                    print("done")
                except PermissionError:
                    print("refused")
        """
        said = subprocess.check_output([sys.executable, "-c", program], text=True)
        assert said.split() == ["done", "refused", "done", "refused"]


@pytest.mark.parametrize("usable", [True, False])
def test_the_sites_picture_is_noted_and_not_fetched(site, clip, fetch, usable):
    picture = f"{site.url}/cover.jpg" if usable else "ftp://127.0.0.1/cover.jpg"
    video = site.add("/v.mp4", clip.read_bytes(), "video/mp4")
    link = site.described_page("/watch", "Pizza", video, thumbnailUrl=picture)
    assert fetch(link, link_hosts=[site.host]).details.cover == (picture if usable else None)
    assert "/cover.jpg" not in site.requests
