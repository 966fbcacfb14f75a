import csv
import html
import io
import json
import zipfile

import chess.pgn
import pympi
import pysubs2
import pytest

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Caution, TimedText, VideoAnalysis
from conceptree.exports import FORMATS, Exportable, FormatName, export_all
from conceptree.exports.plain import WORD_JOINER, file_stem, spreadsheet_text
from tests.trees import najdorf, pasta, step, video

AWKWARD = [
    "<b>salt</b> & <i>pepper</i>",
    "<script>alert(1)</script>",
    "00:00:01,000 --> 00:00:02,000",
    "00:00:01.000 --> 00:00:02.000",
    "]]> &amp; \"quoted\" 'too'",
    "=1+1",
    "김치 🌶 crème",
    "42",
]


def with_captions(captions):
    steps = [step(str(n), [n * 5, n * 5 + 5], text, [text]) for n, text in enumerate(captions)]
    return video(steps)


def table(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_the_lookup_holds_every_named_format():
    assert tuple(FORMATS) == FormatName.__args__


def test_an_unknown_or_unsuited_format_lists_the_choices(exported):
    with pytest.raises(ConceptreeError, match=r"no format 'docx'.*youtube"):
        exported(pasta(), "docx")
    with pytest.raises(ConceptreeError, match="Choose from: json, csv, pgn"):
        exported(najdorf(), "srt")


def test_json_reads_back_as_the_same_analysis(exported):
    assert VideoAnalysis.model_validate_json(exported(pasta(), "json")) == pasta()


def test_csv_has_a_row_for_each_concept(exported):
    rows = table(exported(pasta(), "csv"))
    assert [(r["level"], r["id"], r["parent"], float(r["start"])) for r in rows[:4]] == [
        ("high", "1", "", 12),
        ("low", "1.1", "1", 12),
        ("low", "1.2", "1", 18.5),
        ("high", "2", "", 25),
    ]
    assert len(rows) == 8
    last = table(exported(najdorf(), "csv"))[-1]
    assert (last["eco"], last["start"], last["moves"]) == ("B90", "5", "cxd4 Nxd4 Nf6 Nc3 a6")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", "\r\n =1", "＝1"])
def test_csv_holds_no_formula(exported, text):
    row = table(exported(video([step(text, [0, 5], text)], source=text), "csv"))[0]
    assert row["caption"] == row["source"] == row["id"] == "'" + text.strip()


@pytest.mark.parametrize("text", ["a;=1+1", "a, b; @SUM(A1)", 'a;"=1+1', "a;;-1+1"])
def test_csv_holds_no_formula_where_semicolons_part_the_cells(exported, text):
    content = exported(with_captions([text]), "csv").decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(content), delimiter=";") for cell in row]
    assert not [cell for cell in cells if cell.lstrip(' "').startswith(("=", "+", "-", "@"))]
    assert table(content.encode())[0]["caption"].replace("'", "") == text


def test_csv_marks_as_text_what_a_spreadsheet_would_turn_into_something_else(exported):
    rows = table(exported(video([step("1", range(12), "stir")]), "csv"))
    assert [row["id"] for row in rows[-3:]] == ["1.9", "'1.10", "1.11"]
    altered, safe = ["007", "1e5", "3/4", "1234567890123456"], ["42", "0.5", "1-0", "1/2-1/2"]
    assert [*map(spreadsheet_text, altered + safe)] == [f"'{text}" for text in altered] + safe


def test_cautions_are_at_their_step_in_each_format_with_room(exported, tmp_path):
    def cues(format, level):
        content = exported(analysis, format, level=level).decode()
        return [cue.plaintext.splitlines()[1:] for cue in pysubs2.SSAFile.from_string(content)]

    analysis, shown = pasta(), ["Caution: do not burn it"]
    analysis.concepts[1].cautions = [Caution(text="do not\nburn it", start=31)]
    for format in ("vtt", "srt"):
        assert cues(format, "high") == [[], shown, []]
        assert cues(format, "low") == [[], [], [], shown, []]
    rows = table(exported(analysis, "csv"))
    assert {row["id"]: row["cautions"] for row in rows if row["cautions"]} == {
        "2": "do not burn it"
    }
    eaf = read_elan(exported(analysis, "elan"), tmp_path)
    assert eaf.get_annotation_data_for_tier("cautions") == [(31000, 32000, "do not burn it")]
    results = json.loads(exported(analysis, "label-studio"))[0]["predictions"][0]["result"]
    assert results[7]["value"]["text"] == ["fry the ham", *shown]


@pytest.mark.parametrize("format", ["vtt", "srt"])
def test_cues_keep_times_to_the_millisecond(exported, format):
    late = 86314 * 1001 / 24000  # a frame near the end of an hour of NTSC film
    analysis = video([step("1", [0.5, late, 3700], "stir", ["one", "two"])], length=3700)
    cues = pysubs2.SSAFile.from_string(exported(analysis, format, level="low").decode())
    assert cues.format == format
    assert [(c.start, c.end, c.text) for c in cues] == [
        (500, 3_600_013, "one"),
        (3_600_013, 3_700_000, "two"),
    ]


@pytest.mark.parametrize("format", ["vtt", "srt"])
def test_cues_show_markup_as_text(exported, format):
    content = exported(with_captions([*AWKWARD, "two\n\nlines"]), format).decode()
    texts = [cue.text.replace(WORD_JOINER, "") for cue in pysubs2.SSAFile.from_string(content)]
    shown = [html.unescape(text) for text in texts] if format == "vtt" else texts
    assert shown == [*AWKWARD, "two lines"]


def test_srt_gives_a_player_no_command(exported):
    content = exported(with_captions([r"{\an8}up\Ndown"]), "srt").decode()
    assert "{\\" not in content
    assert "\\N" not in content


def read_elan(content, tmp_path):
    (tmp_path / "tiers.eaf").write_bytes(content)
    return pympi.Eaf(str(tmp_path / "tiers.eaf"))


def test_elan_nests_actions_in_steps(exported, tmp_path):
    rolling = [TimedText(start=1, end=4, text="one"), TimedText(start=3, end=6, text="two")]
    eaf = read_elan(exported(pasta(transcript=rolling), "elan"), tmp_path)
    assert eaf.get_annotation_data_for_tier("steps")[2] == (42000, 56250, "serve")
    assert eaf.get_annotation_data_for_tier("actions")[1] == (18500, 25000, "add salt")
    assert eaf.get_child_tiers_for("steps") == ["actions"]
    assert eaf.get_annotation_data_for_tier("speech") == [(1000, 6000, "one two")]
    assert eaf.get_linked_files()[0]["RELATIVE_MEDIA_URL"] == "./pasta.mp4"


def test_elan_holds_any_caption(exported, tmp_path):
    eaf = read_elan(exported(with_captions([*AWKWARD, "bell\x07\x00"]), "elan"), tmp_path)
    assert [text for *_, text in eaf.get_annotation_data_for_tier("steps")] == [*AWKWARD, "bell"]


def test_label_studio_pairs_each_region_with_its_caption(exported):
    (task,) = json.loads(exported(pasta(source="my pasta #1.mp4"), "label-studio"))
    assert task["data"]["video"] == "/data/local-files/?d=videos/my%20pasta%20%231.mp4"
    results = task["predictions"][0]["result"]
    label, caption = results[4:6]
    assert len({result["id"] for result in results}) == 8
    assert (label["id"], label["parentID"]) == (caption["id"], results[0]["id"])
    assert label["value"] == {
        "ranges": [{"start": 463, "end": 625}],
        "timelinelabels": ["(action)"],
    }
    assert results[0]["value"]["timelinelabels"] == ["boil the pasta"]
    used = {name for result in results for name in result["value"].get("timelinelabels", ())}
    assert used < {offered["value"] for offered in task["data"]["labels"]}
    assert caption["value"]["text"] == ["add salt"]


def test_pgn_carries_the_opening_and_the_concepts(exported):
    analysis = najdorf(tags={"White": "A\n[Black x]", "ECO": "A00", "Result": "1-0"})
    analysis.concepts[1].caption = "sharp } 1. h4 { [%clk 0:00:01]"
    game = chess.pgn.read_game(io.StringIO(exported(analysis, "pgn").decode()))
    assert not game.errors
    assert [node.san() for node in game.mainline()] == analysis.moves
    assert [game.headers[tag] for tag in ("White", "Black", "ECO", "Variation", "Result")] == [
        "A [Black x]", "?", "B90", "Najdorf Variation", "1-0",
    ]  # fmt: skip
    assert list(game.mainline())[4].comments == ["sharp ) 1. h4 ( (%clk 0:00:01)"]


def test_pgn_numbers_moves_from_a_set_up_position(exported):
    tags = {"SetUp": "1", "FEN": "4k3/8/8/8/8/8/4P3/4K3 b - - 0 40"}
    steps = [step("1", [0, 2], "ending")]
    analysis = najdorf(tags=tags, moves=["Kd7", "e4"], length=2, concepts=steps, opening=None)
    assert "{ ending }\n40... Kd7 41. e4\n*" in exported(analysis, "pgn").decode()


def test_many_merge_into_one_table():
    out = io.BytesIO()
    assert export_all([Exportable(pasta()), Exportable(najdorf())], "csv", out) == []
    assert {row["source"] for row in table(out.getvalue())} == {"pasta.mp4", "game.pgn"}


def test_a_zip_has_distinct_names_and_says_what_it_lacks():
    short = video([step("1", [0, 5], "stir")], length=5, source="short.mp4")
    analyses = [pasta(), short, pasta(source="../../PASTA.mov"), najdorf()]
    out = io.BytesIO()
    failures = export_all(map(Exportable, analyses), "youtube", out)
    assert [failure.error.code for failure in failures] == ["too_short", "unsupported_format"]
    with zipfile.ZipFile(out) as archive:
        assert archive.namelist() == ["pasta.txt", "PASTA-2.txt", "skipped.txt"]
        assert b"short.mp4: YouTube needs" in archive.read("skipped.txt")


@pytest.mark.parametrize(
    ("source", "stem"),
    [
        ("C:\\clips\\soup.MOV", "soup"),
        ("what? a:b.mp4", "what_ a_b"),
        ("nul.mp4", "_nul"),
        ("..", "analysis"),
        ("take 1.10", "take 1.10"),
        ("김" * 200, "김" * 50),
    ],
)
def test_file_names_are_valid_everywhere(source, stem):
    assert file_stem(source) == stem
