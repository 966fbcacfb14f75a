import csv
import io
import json
import zipfile

import chess.pgn
import pytest
import typer
from typer.testing import CliRunner

from conceptree.exports import FORMATS
from conceptree_app.cli.add import add as add_command
from conceptree_app.cli.export import export as export_command
from conceptree_app.jobs.tasks.analysis.analyzing import Outcome
from conceptree_app.store.tables import AnalysisRow
from tests.service.samples import NAJDORF, video_result, write_clip
from tests.trees import najdorf, pasta

TWO_GAMES = f'[White "=Ann"]\n\n{NAJDORF} {{sharp}} *\n\n[White "Bob"]\n\n1. d4 d5 2. c4 *\n'


def names(response):
    return zipfile.ZipFile(io.BytesIO(response.content)).namelist()


def table(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.fixture
def two_games(client, run_jobs):
    id = client.post("/analyses", files={"file": ("club.pgn", TWO_GAMES)}).json()["id"]
    run_jobs()
    return id


@pytest.fixture
def conceptree(data_dir):
    app = typer.Typer()
    app.command()(add_command)
    app.command()(export_command)
    environment = {"CONCEPTREE_DATA_DIR": str(data_dir), "CONCEPTREE_API_KEYS": "ann:a1,bob:b1"}

    def run(*arguments, owner=("--owner", "ann")):
        words = [*map(str, arguments), *owner]
        return CliRunner().invoke(app, words, env=environment, catch_exceptions=False)

    return run


def test_every_video_format_holds_the_edits(client, add, edit, clip, store):
    id = add(video_result().model_copy(update={"length": 40.0}), media=clip)
    edit(id, lambda tree: tree[0].update(caption="Zest it"))
    listed = [f["name"] for f in client.get("/formats").json()["items"] if "video" in f["kinds"]]
    assert set(listed) == set(FORMATS) - {"pgn"}
    for format in sorted(set(listed) - {"vectors"}):  # which holds no words
        response = client.get(f"/analyses/{id}/export", params={"format": format})
        assert b"Zest it" in response.content, format
        assert f'"clip.{FORMATS[format].extension}"' in response.headers["Content-Disposition"]
    assert not list(store.files.scratch.iterdir())


def test_a_collection_gives_only_corrected_trees_as_truth(client, add, edit, clip, run_jobs):
    def true(**params):
        content = client.get("/export", params={"format": "collection", **params}).content
        archive = zipfile.ZipFile(io.BytesIO(content))
        assert archive.read("items.jsonl").count(b"\n") == 2
        return [json.loads(line)["id"] for line in archive.read("truth.jsonl").splitlines()]

    saved, corrected = (add(pasta(source=name), media=clip) for name in ("a.mp4", "b.mp4"))
    edit(saved, lambda tree: None)
    edit(corrected, lambda tree: tree.pop())
    assert true() == ["b"]
    client.post(f"/analyses/{corrected}/refine", json={"detail": 2})
    run_jobs(analyze=lambda job: Outcome(pasta(source="b.mp4"), (None, None)))
    assert (true(), true(checked=True)) == ([], ["a", "b"])


def test_a_title_names_the_file_and_stays_text(client, add, clip):
    id = add(video_result(), media=clip)
    client.patch(f"/analyses/{id}", json={"title": '../<b>김"; x=y'})
    card = client.get(f"/analyses/{id}/export?format=card")
    assert card.headers["Content-Disposition"] == (
        "inline; filename=\"-_b____ x=y.html\"; filename*=UTF-8''-_b_%EA%B9%80_%3B%20x%3Dy.html"
    )
    assert "<h1>../&lt;b&gt;김&quot;; x=y</h1>" in card.text
    assert card.headers["Content-Security-Policy"].startswith("default-src 'none'")


def test_refusals_say_why(client, add):
    def code(id, format):
        return client.get(f"/analyses/{id}/export", params={"format": format}).json()["code"]

    assert client.get("/export").json()["code"] == "nothing_to_export"
    short = add(video_result())
    assert code(short, "youtube") == "too_short"
    assert code(short, "docx") == "invalid_request"
    assert code(short, "pgn") == code(add(najdorf()), "vtt") == "unsupported_format"
    assert "YouTube needs" in client.get("/export?format=youtube").json()["detail"]


def test_bulk_export_takes_the_chosen_or_all_of_ones_own(client, add, as_bob):
    first, _, game = add(pasta()), add(pasta()), add(najdorf())
    bobs = add(pasta(), owner="bob")
    assert len(client.get("/export").text.splitlines()) == 3
    assert names(client.get("/export?format=srt")) == ["pasta.srt", "pasta-2.srt"]
    chosen = client.get("/export", params={"format": "srt", "id": [first, game, first]})
    assert (names(chosen), chosen.headers["Conceptree-Skipped"]) == (
        ["pasta.srt", "skipped.txt"],
        "1",
    )
    assert client.get("/export", params={"id": [first, bobs]}).status_code == 404


def test_an_upload_of_many_games_exports_its_games(client, add, two_games):
    def exported(format):
        return client.get(f"/analyses/{two_games}/export", params={"format": format})

    game = chess.pgn.read_game(io.StringIO(exported("pgn").text))
    assert (game.headers["ECO"], game.end().comments) == ("B90", ["sharp"])
    assert [row["white"] for row in table(exported("csv").content)] == ["'=Ann", "Bob"]
    assert exported("json").json()["games"] == 2
    assert client.get(f"/analyses/{two_games}/concepts").json()["code"] == "many_games"
    assert len(table(client.get("/export?format=csv").content)) == 2
    add(pasta())
    assert names(client.get("/export?format=csv")) == ["concepts.csv", "games.csv"]
    assert client.get("/export?format=pgn").text == exported("pgn").text
    kinds = [json.loads(line)["kind"] for line in client.get("/export").text.splitlines()]
    assert kinds == ["video", "games"]


def test_the_command_writes_what_the_route_does(client, add, edit, conceptree):
    id = add(pasta())
    edit(id, lambda tree: tree[0]["children"][0].update(caption="crème"))
    route = client.get(f"/analyses/{id}/export?format=vtt&level=low").content
    for name in (id, "videos/pasta.mp4"):
        assert conceptree("export", name, "--format", "vtt", "--level", "low").stdout_bytes == route
    assert "no analysis" in conceptree("export", id, owner=("--owner", "bob")).output
    assert "one of: ann, bob" in conceptree("export", id, owner=()).output


def test_the_command_replaces_no_file_that_it_named_itself(add, clip, conceptree, tmp_path):
    id = add(video_result(), media=clip)
    (tmp_path / "clip.mp4").write_bytes(b"the original")
    refused = conceptree("export", id, "--format", "video", "--out", tmp_path)
    assert (refused.exit_code, (tmp_path / "clip.mp4").read_bytes()) == (1, b"the original")
    add(pasta())
    partly = conceptree("export", "--format", "youtube", "--out", tmp_path)
    assert (partly.exit_code, "Skipped clip.mp4" in partly.stderr) == (1, True)
    assert zipfile.is_zipfile(tmp_path / "conceptree-youtube.zip")


def test_a_folder_is_added_once_and_a_bad_file_stops_nothing(client, conceptree, tmp_path):
    folder = tmp_path / "footage"
    (folder / "deep").mkdir(parents=True)
    (folder / "bad.mp4").write_bytes(b"\1\2\3" * 100)
    (folder / "._bad.mp4").write_bytes(b"what a Mac leaves on a memory card")
    (folder / "club.pgn").write_text(TWO_GAMES, encoding="utf-8")
    (folder / "notes.txt").write_text("not a video", encoding="utf-8")
    write_clip(folder / "deep" / "soup.mp4")

    first = conceptree("add", folder, tmp_path / "missing", "--detail", 2)
    bad, games, soup, missing = map(json.loads, first.stdout.splitlines())
    assert (bad["error"]["code"], missing["error"]["code"]) == ("not_media", "not_found")
    assert (first.exit_code, "No worker is running" in first.stderr) == (1, True)
    assert client.get(f"/analyses/{soup['id']}").json()["options"]["detail"] == 2
    assert client.get(f"/analyses/{games['id']}").json()["kind"] == "chess"
    second = conceptree("add", folder / "deep")
    assert (second.exit_code, json.loads(second.stdout)) == (0, {**soup, "new": False})
    assert len(client.get("/analyses").json()["items"]) == 2


@pytest.mark.parametrize(
    ("beside", "flags", "taken"),
    [
        (["pie [1].en.vtt", "pie [1].srt"], [], "pie [1].srt"),
        (["pie [1].srt", "pie [1].fr.SRT"], ["--language", "fr"], "pie [1].fr.SRT"),
        (["pie [1].pt-BR.srt"], [], "pie [1].pt-BR.srt"),
        (["pie [1].part2.srt", "tart.srt"], [], None),
        (["pie [1].srt"], ["--no-speech"], None),
    ],
)
def test_an_added_video_takes_its_own_subtitles(
    store, conceptree, clip, tmp_path, beside, flags, taken
):
    def cue(name):
        return f"1\n00:00:00,000 --> 00:00:01,000\nsauté {name}\n"

    (tmp_path / "pie [1].mp4").write_bytes(clip.read_bytes())
    for name in beside:
        (tmp_path / name).write_text(cue(name), encoding="utf-16")
    added = json.loads(conceptree("add", tmp_path / "pie [1].mp4", *flags).stdout)
    with store.session() as session:
        assert session.get(AnalysisRow, added["id"]).subtitles == (taken and cue(taken).encode())
