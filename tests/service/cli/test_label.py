import json
import subprocess
import sys

from typer.testing import CliRunner

from conceptree_app.cli.main import app

LATE_MISTAKE = "a4 h5 b4 g5 c4 f5 d4 e5 e4 d5 f4 c5 g4 b5 h4 a5 Ra3 Rh6 Ke2 Ke7 Qa8"


def label(*arguments, stdin=None):
    done = CliRunner().invoke(app, ["label", *map(str, arguments)], input=stdin)
    return done.exit_code, [json.loads(line) for line in done.stdout.splitlines()]


def test_a_line_for_each_game_and_for_each_bad_file(tmp_path):
    (tmp_path / "a.pgn").write_text('[White "Ö"]\n\n1. e4 c6 *\n\n1. d4 f5 *', encoding="utf-8")
    status, (missing, first, second) = label(tmp_path / "absent.pgn", tmp_path)
    assert (status, missing["error"]["code"]) == (1, "not_found")
    assert list(first) == ["source", "game", "tags", "opening", "warnings", "checked_plies"]
    assert (first["tags"], first["opening"]["eco"]) == ({"White": "Ö"}, "B10")
    assert (second["game"], second["opening"]["name"]) == (2, "Dutch Defense")


def test_only_strict_reads_past_the_last_possible_name():
    status, (early,) = label("-", stdin=LATE_MISTAKE)
    assert (status, "error" in early) == (0, False)
    assert early["checked_plies"] < 20
    status, (strict,) = label("--strict", "-", stdin=LATE_MISTAKE)
    assert (status, strict["checked_plies"], strict["error"]["code"]) == (1, 20, "illegal_move")
    assert strict["opening"] == early["opening"]


def test_labelling_never_loads_torch():
    script = (
        "import sys; from conceptree.games import label_moves;"
        "print(next(label_moves('e4 c5', source='')).opening.eco, 'torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"B20", b"False"]
