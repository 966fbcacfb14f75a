import csv
import io
import zipfile

import chess.pgn

from conceptree_app.store.chess import texts
from tests.pgns import DUTCH, SEASON, pgn

ANNOTATED = """[Event "The \\"big\\" one"]
[White "Müller"]
[Annotator "Kept"]
[Result "1-0"]

{Before} 1. e4 $1 c5 {[%clk 0:03:00]} 2. Nf3 (2. c3!? d5 (2... Nf6)) d6 3. d4 cxd4
4. Nxd4 Nf6 5. Nc3 a6 ; to the end of the line
1-0
"""


def rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_pgn_gains_the_opening_and_keeps_all_else(shelf):
    own = pgn(DUTCH, ECO="Z00", Opening="Old", Variation="Older")
    shelf.upload(f"{ANNOTATED}\n{own}{SEASON[8]}{SEASON[9]}".encode("latin-1"))
    text = shelf.request("/chess/games/export", format="pgn").text
    head, moves = ANNOTATED.split("\n\n")
    added = '[ECO "B90"]\n[Opening "Sicilian Defense"]\n[Variation "Najdorf Variation"]\n'
    assert f"{added}\n{moves}" in text
    assert set(head.splitlines()) < set(text.splitlines())
    kept = '[OriginalECO "Z00"]\n[OriginalOpening "Old"]\n[OriginalVariation "Older"]\n'
    assert f'[ECO "A80"]\n[Opening "Dutch Defense"]\n{kept}' in text
    assert "1. e4 e5 { Not read: Ke3 } 1-0" in text
    assert text.endswith('[Variant "Atomic"]\n\n1. e4 e6 0-1\n\n')

    first = chess.pgn.read_game(io.StringIO(text))
    assert (first.headers["ECO"], first.errors) == ("B90", [])
    shelf.upload(text)
    assert shelf.get("/chess/games", with_error=False)["total"] == 4


def test_one_game_of_an_upload_is_exported_alone(shelf):
    text = shelf.request(f"/analyses/{shelf.upload(''.join(SEASON))}/games/3/export").text
    assert (text.count("[White "), "Dragon" in text) == (1, True)


def test_csv_has_a_row_a_game_and_formulas_stay_text(shelf):
    formulas = pgn(DUTCH, "1/2-1/2", White="=1+1", Black="@SUM(A1)", Event="+A1", Site="-2+3")
    shelf.upload(formulas + SEASON[1] + SEASON[8], "=cmd.pgn")
    response = shelf.request("/chess/games/export", format="csv")
    assert response.headers["content-type"] == "text/csv; charset=utf-8"
    first, second, bad = rows(response)
    cells = [first[column] for column in ("source", "white", "black", "event", "site")]
    assert cells == ["'=cmd.pgn", "'=1+1", "'@SUM(A1)", "'+A1", "'-2+3"]
    assert (second["black"], second["eco"], second["white_score"]) == ("Zoë", "B90", "1")
    assert second["opening"] == "Sicilian Defense: Najdorf Variation, English Attack"
    assert "Ke3" in bad["error"]


def test_an_export_follows_the_filters_and_holds_each_game_once(either_shelf, monkeypatch):
    monkeypatch.setattr(texts, "_BATCH", 2)
    either_shelf.upload("".join(SEASON[:5]))
    either_shelf.upload("".join(SEASON))
    assert len(rows(either_shelf.request("/chess/games/export", format="csv"))) == 10
    losses = either_shelf.request("/chess/games/export", format="csv", player="Zoë", outcome="loss")
    assert sorted(row["game"] for row in rows(losses)) == ["1", "2", "7"]


def test_an_upload_exports_all_its_games(shelf):
    analysis_id = shelf.upload("".join([*SEASON, SEASON[0]]), "Zoë 2024.pgn")
    response = shelf.request(f"/analyses/{analysis_id}/export", format="pgn")
    assert response.text.count("[White ") == 11
    assert "Zo%C3%AB%202024.pgn" in response.headers["content-disposition"]
    assert len(rows(shelf.request(f"/analyses/{analysis_id}/export", format="csv"))) == 11


def test_real_files_come_back_as_the_same_games(shelf, real_data):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted((real_data / "chess" / "wild").glob("*.pgn")):
            archive.write(path, path.name)
    first = shelf.upload(packed.getvalue(), "wild.zip")
    distinct = shelf.get("/chess/games")["total"]
    again = shelf.upload(shelf.request("/chess/games/export", repeats=True).text)
    before, after = (shelf.get(f"/analyses/{one}")["result"] for one in (first, again))
    assert before["games"] > 300
    # What could not be read is a comment now, so those games come back as shorter ones.
    assert after["with_errors"] < before["with_errors"]
    assert all(after[name] == before[name] for name in ("games", "named", "families"))
    assert distinct <= shelf.get("/chess/games")["total"] <= distinct + before["with_errors"]
