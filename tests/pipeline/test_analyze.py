"""`analyze`, from Python and from the command line."""

import json

import pytest
from typer.testing import CliRunner

import conceptree
from conceptree_app.cli.main import app
from tests.clips import RED, shots, three_colours, write_clip

NAJDORF = "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6"


@pytest.fixture(scope="module")
def colours(tmp_path_factory):
    return write_clip(tmp_path_factory.mktemp("clips") / "colours.mp4", three_colours())


def run(*arguments, typed=None):
    return CliRunner().invoke(app, ["analyze", *map(str, arguments)], input=typed)


@pytest.mark.models
def test_plain_colours_are_cut_at_their_changes_and_get_no_recipe(colours):
    found = conceptree.analyze(colours)
    assert [(step.start, step.end, step.caption) for step in found.concepts] == [
        (0, 10, "Part 1"),
        (10, 20, "Part 2"),
        (20, 30, "Part 3"),
    ]
    assert {warning.code for warning in found.warnings} == {"no_speech", "not_cooking"}


@pytest.mark.models
@pytest.mark.parametrize("seconds", [0.1, 15])
def test_a_still_picture_is_one_concept(tmp_path, seconds):
    found = conceptree.analyze(write_clip(tmp_path / "still.mp4", shots((RED, seconds))))
    assert [(step.start, step.end) for step in found.concepts] == [(0, seconds)]


@pytest.mark.models
def test_each_input_gets_its_line_in_order_and_a_bad_one_stops_nothing(colours, tmp_path):
    (tmp_path / "notes.mp4").write_text("shopping list", encoding="utf-8")
    (tmp_path / "two.pgn").write_text("1. e4 e5 1-0\n\n1. d4 d5 0-1\n", encoding="utf-8")
    result = run(tmp_path / "notes.mp4", "-", colours, tmp_path / "two.pgn", typed=NAJDORF)
    bad, pasted, video, *games = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert bad["error"]["code"] == "not_media"
    assert pasted["opening"]["name"] == "Sicilian Defense: Najdorf Variation"
    assert (video["source"], len(video["concepts"])) == (str(colours), 3)
    assert [(game["game"], game["moves"][0]) for game in games] == [(1, "e4"), (2, "d4")]


@pytest.mark.models
def test_spans_and_a_recipe_come_from_files_in_any_usual_encoding(colours, tmp_path):
    (tmp_path / "spans.csv").write_text("start,end\n2,9\n12,28\n", encoding="utf-8")
    (tmp_path / "recipe.txt").write_text("1. Sauté it.\r\n2. Purée it.", encoding="utf-16")
    files = "--spans", tmp_path / "spans.csv", "--commentary", tmp_path / "recipe.txt"
    result = run(colours, *files, "--format", "srt")
    assert result.exit_code == 0
    assert "00:00:12,000 --> 00:00:28,000\nPurée it." in result.stdout


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"detail": 9}, "bad_option"),
        ({"speed": 2}, "bad_option"),
        ({"language": "klingon"}, "bad_language"),
        ({"subtitles": "absent.srt"}, "not_found"),
    ],
)
def test_a_bad_option_is_named(colours, options, code):
    with pytest.raises(conceptree.ConceptreeError) as refusal:
        conceptree.analyze(colours, **options)
    assert refusal.value.code == code


def test_analyze_takes_one_demonstration_and_analyze_all_any_number(tmp_path):
    (tmp_path / "two.pgn").write_text("1. e4 e5 1-0\n\n1. d4 d5 0-1\n", encoding="utf-8")
    for many in (tmp_path, tmp_path / "two.pgn"):
        with pytest.raises(conceptree.ConceptreeError, match="analyze_all"):
            conceptree.analyze(many)
        assert [game.game for game in conceptree.analyze_all(many)] == [1, 2]
