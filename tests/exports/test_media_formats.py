import base64
import io
import subprocess
import zipfile
from html.parser import HTMLParser

import av
import numpy as np
import pytest
from PIL import ExifTags, Image

from conceptree.core.errors import ConceptreeError
from conceptree.core.options import Options
from conceptree.datasets.collection import TrueSpan, read_items, read_truth
from conceptree.evaluation.report import evaluate
from conceptree.exports import Exportable, export_all, file_name
from conceptree.media.subtitles import read_subtitles
from tests.clips import tone, write_clip
from tests.service.servers import program
from tests.trees import pasta, step, video


def packets(source):
    with av.open(source) as container:
        return [bytes(packet) for packet in container.demux(video=0) if packet.size]


@pytest.mark.parametrize(
    ("name", "codec", "extension"),
    [
        ("clip.mp4", "libx264", "mp4"),
        ("clip.mkv", "libx264", "mkv"),
        ("clip.webm", "libvpx", "webm"),
        ("clip.avi", "mpeg4", "mkv"),
    ],
)
def test_chapters_are_embedded_and_no_packet_changes(
    exported, make_clip, ffprobe, tmp_path, name, codec, extension
):
    clip, analysis = make_clip(name, codec), pasta()
    analysis.concepts[1].caption = "fry; the = ham #1 \\ 김치"
    copy = tmp_path / file_name(Exportable(analysis, clip), "video")
    copy.write_bytes(exported(analysis, "video", media=clip))
    chapters = ffprobe(copy, "-show_chapters")["chapters"]
    assert copy.name == f"pasta.{extension}"
    assert [(float(c["start_time"]), c["tags"]["title"]) for c in chapters] == [
        (0, "Intro"),
        (12, "boil the pasta"),
        (25, "fry; the = ham #1 \\ 김치"),
        (42, "serve"),
    ]
    assert packets(copy) == packets(clip)


@pytest.mark.parametrize(
    "name",
    [
        "phone_h264_rot90_vfr.mov",
        "hlg10_hevc_audio_first.mp4",
        "start_time_10s.mp4",
        "chapters_yuv444.mkv",
        "mediarecorder_chrome_no_duration.webm",
        "mpeg1_anamorphic.mpg",
        "vfr_embedded_subtitles.m4v",
    ],
)
def test_awkward_files_keep_their_tracks(exported, real_data, ffprobe, tmp_path, name):
    def tracks(path):
        return sorted(
            (
                stream["codec_name"],
                stream.get("display_aspect_ratio"),
                [
                    side["rotation"]
                    for side in stream.get("side_data_list", [])
                    if "rotation" in side
                ],
            )
            for stream in ffprobe(path, "-show_streams")["streams"]
            if stream["codec_type"] in ("video", "audio", "subtitle")
        )

    clip, copy = real_data / "video" / "awkward" / name, tmp_path / "copy"
    analysis = video([step("1", [0, 0.5], "one"), step("2", [0.5, 1], "two")], length=1)
    copy.write_bytes(exported(analysis, "video", media=clip))
    report = ffprobe(copy, "-show_chapters", "-show_format")
    assert [chapter["tags"]["title"] for chapter in report["chapters"]] == ["one", "two"]
    assert abs(float(report["format"]["start_time"])) < 0.1
    assert tracks(copy) == tracks(clip)


def test_chapters_need_the_video(exported):
    with pytest.raises(ConceptreeError) as refusal:
        exported(pasta(), "video")
    assert refusal.value.code == "no_media"


class Page(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(content.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data.strip())


def test_the_card_holds_each_steps_key_frame(exported, make_clip):
    analysis = pasta()
    analysis.concepts[0].key_frame = 13.0
    page = Page(exported(analysis, "card", media=make_clip(), title="Ham 1/2 pasta"))
    sources = [attributes["src"] for tag, attributes in page.tags if tag == "img"]
    pictures = [Image.open(io.BytesIO(base64.b64decode(src.split(",")[1]))) for src in sources]
    seconds = [np.mean(picture) / 4 for picture in pictures]
    assert seconds == pytest.approx([13, 31.5, 49.1], abs=1)
    assert {"Ham 1/2 pasta", "Fry the ham", "Add salt", "0:42 – 0:56"} <= set(page.texts)


def test_the_card_of_a_sound_file_has_its_steps_and_no_picture(exported, tmp_path):
    sound = write_clip(tmp_path / "talk.m4a", [], sound=tone(1))
    page = Page(exported(pasta(source="ham_pasta.m4a"), "card", media=sound))
    assert {"Ham pasta", "Boil the pasta", "Fry the ham", "Serve"} <= set(page.texts)
    assert "img" not in {tag for tag, _ in page.tags}


@pytest.mark.parametrize(
    ("source", "kind", "confidence", "guess"),
    [
        ("generated", "speech", 0.8, False),
        ("generated", "speech", 0.3, True),
        ("generated", "picture", 0.8, True),
        ("user", "picture", 0.3, False),
    ],
)
def test_the_card_marks_a_guess(exported, source, kind, confidence, guess):
    evidence = [{"kind": kind, "start": 0, "end": 5, "text": "ham"}]
    fields = {"caption_source": source, "confidence": confidence, "evidence": evidence}
    page = Page(exported(video([step("1", [0, 5], "fry", ["fry"], **fields)]), "card"))
    assert ("(a guess)" in page.texts) == guess


def test_the_card_shows_markup_as_text(exported):
    markup = '</title><script>alert(1)</script><img src="x">'
    page = Page(exported(video([step("1", [0, 5], markup, [markup + "2"])]), "card", title=markup))
    active = [(tag, attributes) for tag, attributes in page.tags if tag in ("script", "img")]
    assert active == [("script", {"type": "application/ld+json"})]
    assert page.texts.count(markup) == 3


def test_a_collection_holds_the_videos_and_their_trees_as_truth(make_clip, tmp_path):
    clip, out = make_clip(), io.BytesIO()
    broken = tmp_path / "broken.mp4"
    broken.write_bytes(b"\1\2\3" * 100)
    given = [(pasta(), clip), (pasta(), broken), (pasta(), None), (pasta(transcript=[]), None)]
    items = [Exportable(analysis, media, checked=True) for analysis, media in given]
    failures = export_all(items, "collection", out)
    assert [failure.error.code for failure in failures] == ["not_media", "no_media"]
    zipfile.ZipFile(out).extractall(tmp_path)
    (seen, heard), truth = read_items(tmp_path), read_truth(tmp_path)
    assert list(truth) == [seen.id, heard.id] == ["pasta", "pasta-2"]
    assert (packets(seen.video), heard.video) == (packets(clip), None)
    assert read_subtitles(heard.subtitles) == pasta().transcript
    assert seen.commentary == ["boil the pasta", "fry the ham", "serve"]
    assert truth["pasta"].low[1] == TrueSpan(start=18.5, end=25, text="add salt")


def test_a_collection_holds_a_video_that_cannot_be_copied(exported, make_clip, tmp_path):
    content = exported(pasta(), "collection", media=make_clip("clip.flv", "flv"))
    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path)
    assert len(packets(read_items(tmp_path)[0].video)) == 120


def test_a_collection_gives_none_of_the_models_words_as_truth(exported, tmp_path):
    zipfile.ZipFile(io.BytesIO(exported(pasta(), "collection"))).extractall(tmp_path)
    assert ([item.commentary for item in read_items(tmp_path)], read_truth(tmp_path)) == (
        [None],
        {},
    )
    assert (tmp_path / "unchecked.txt").read_text("utf-8").endswith("\npasta\n")


@pytest.mark.models
def test_a_collection_scores_the_model(exported, tmp_path):
    content = exported(pasta(), "collection", checked=True)
    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path)
    report = evaluate(tmp_path, Options())
    assert (report.failures, report.high.videos, report.high.true_count) == ([], 1, 3)


@pytest.mark.parametrize("extension", ["mp4", "mkv"])
def test_cover_and_fonts_stay_and_the_cameras_position_goes(
    exported, make_clip, ffprobe, tmp_path, extension
):
    cover, font = tmp_path / "cover.png", tmp_path / "hand.ttf"
    Image.new("RGB", (32, 32), "red").save(cover)
    font.write_bytes(b"a font")
    extras = {
        "mp4": ["-i", cover, "-map", "0", "-map", "1", "-disposition:v:1", "attached_pic"],
        "mkv": ["-attach", font, "-metadata:s:t:0", "mimetype=font/ttf",
                "-attach", cover, "-metadata:s:t:1", "mimetype=image/png"],
    }[extension]  # fmt: skip
    tags = ["-metadata", "location=+48.8577+002.2950/", "-metadata", "title=Pasta"]
    clip, copy = tmp_path / f"tagged.{extension}", tmp_path / f"copy.{extension}"
    command = [program("ffmpeg"), "-v", "error", "-i", make_clip("clip.mp4", "libx264"), *extras]
    subprocess.run([*command, *tags, "-c", "copy", clip], check=True)
    assert "48.857" in str(ffprobe(clip, "-show_format"))

    copy.write_bytes(exported(pasta(), "video", media=clip))
    shown = ffprobe(copy, "-show_format", "-show_streams")
    assert "48.857" not in str(shown)
    assert shown["format"]["tags"]["title"] == "Pasta"
    assert sum(stream["disposition"]["attached_pic"] for stream in shown["streams"]) == 1
    assert cover.read_bytes() in copy.read_bytes()
    assert (b"a font" in copy.read_bytes()) == (extension == "mkv")
    assert packets(copy) == packets(clip)


@pytest.mark.programs
@pytest.mark.parametrize("format", ["video", "collection"])
def test_no_tag_track_or_cover_tells_where_it_was_filmed(exported, make_clip, tmp_path, format):
    exif = Image.Exif()
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: b"48.8577"}
    Image.new("RGB", (32, 32), "red").save(tmp_path / "cover.jpg", exif=exif)
    for name, text in (("drone", "ISO 100, GPS (2.2950, 48.8577, 12)"), ("said", "Add 1.5 cups")):
        (tmp_path / f"{name}.srt").write_text(
            f"1\n00:00:00,000 --> 00:00:01,000\n{text}\n", "utf-8"
        )
    command = [program("ffmpeg"), "-v", "error", "-i", make_clip()]
    command += "-i drone.srt -i said.srt -i cover.jpg -map 0 -map 1 -map 2 -map 3".split()  # noqa: SIM905
    command += ["-disposition:v:1", "attached_pic", "-metadata", "comment=48.8577, 2.2950"]
    subprocess.run([*command, "-c", "copy", "-c:s", "mov_text", "a.mp4"], check=True, cwd=tmp_path)
    assert (tmp_path / "a.mp4").read_bytes().count(b"48.8577") == 3
    content = exported(pasta(), format, media=tmp_path / "a.mp4")
    assert (b"48.8577" in content, b"Add 1.5 cups" in content) == (False, True)
