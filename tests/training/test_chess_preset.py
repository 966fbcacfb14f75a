import json
import random

import pytest

from conceptree.core.checkpoint import open_checkpoint
from conceptree.core.errors import ConceptreeError
from conceptree.evaluation.chess import boundaries, labels, recurrence
from conceptree.evaluation.paper import openings
from conceptree.games import analyze_moves
from conceptree.games.head import load_head
from conceptree.training.chess.data import read_sources
from conceptree.training.chess.train import train_chess

pytestmark = pytest.mark.slow

BOOK = {
    "Open: Knights": "e4 e5 Nf3 Nc6",
    "Open": "e4 e5",
    "Closed": "d4 d5",
    "Closed: Wings, Both": "d4 d5 a3 h6 h3 a6",
}


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    rows = "".join(f"X00\t{name}\t{moves}\n" for name, moves in BOOK.items())
    (folder / "book.tsv").write_text(f"eco\tname\tpgn\n{rows}", encoding="utf-8")
    games = '[Opening "Open: Knights"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 *\n\n'
    games += '[Opening "Something else"]\n\n1. d4 d5 2. c4 *\n\n1. b3 b6 *'
    (folder / "games.pgn").write_text(games, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def trained(sources, tmp_path_factory):
    return train_chess([sources], tmp_path_factory.mktemp("trained"), epochs=12)


def test_a_checkpoint_serves_the_names_that_it_was_taught(trained):
    text = "1. Nf3 Nc6 2. e4 e5 3. a3\n1. c4"
    named, unnamed = analyze_moves(text, source="pasted", checkpoint=str(trained.parent))
    assert (named.opening.eco, named.opening.name, named.left_theory) == ("X00", "Open: Knights", 4)
    assert named.checkpoint == open_checkpoint(trained).id
    assert (unnamed.opening, unnamed.warnings[0].code) == (None, "no_opening")


def test_training_lowers_the_papers_losses(trained):
    log = (trained.parent / "losses.jsonl").read_text(encoding="utf-8").splitlines()
    first, *_, last = (row for row in map(json.loads, log) if row["stage"] == "concepts")
    for term in ("observations_low", "observations_high", "words_low", "words_high"):
        assert last[term] < first[term]


@pytest.mark.parametrize(
    ("table", "says"),
    [
        ("moves\ne4\n", "two named positions"),
        ("a,b\n1,2\n", "needs the columns"),
        ("eco,name,pgn\nA00,Bad,1. e5\n", 'line 2: move 1. "e5"'),
    ],
)
def test_unusable_sources(tmp_path, table, says):
    (tmp_path / "table.csv").write_text(table, encoding="utf-8")
    with pytest.raises(ConceptreeError, match=says):
        train_chess([tmp_path], tmp_path / "out")


def test_a_book_saved_from_a_spreadsheet(tmp_path):
    table = "ECO;Name;PGN\r\nA04;Réti\xa0Opening ;1. Nf3\r\n \r\n;;\r\nB20;Sicilian;e4 c5\r\n"
    (tmp_path / "book.csv").write_bytes(table.encode("cp1252"))
    assert [line.name for line in read_sources([tmp_path]).named] == ["Réti Opening", "Sicilian"]


def test_games_alone_bring_their_own_names_or_get_the_shipped_ones(sources, tmp_path):
    rows = ["e4 e5 a3,Ours,2", "e4 e5 h3,Ours,2", "e4 e5 b3,Typo,2", "d4 d5,Theirs,1"]
    table = tmp_path / "games.csv"
    table.write_text("\n".join(["moves,opening_name,opening_ply", *rows]), encoding="utf-8")
    own = {line.name: line.moves for line in read_sources([table]).named}
    assert own == {"Ours": ["e4", "e5"], "Theirs": ["d4"]}
    shipped = {line.name: line.moves for line in read_sources([sources / "games.pgn"]).named}
    assert shipped["Queen's Gambit"] == ["d4", "d5", "c4"]


def test_the_experiments_count_rightly(sources, trained):
    data, checkpoint = read_sources([sources]), open_checkpoint(trained)
    tagged = labels.tagged_games(data, sources / "games.pgn", str(trained))
    assert (tagged["games"], tagged["name"], tagged["book_name"]) == (2, 50, 100)
    orders = labels.unseen_orders(data, load_head(checkpoint), seed=0)
    assert (orders["lines"], orders["name"], orders["name_by_prefix_lookup"]) == (2, 100, 0)
    cuts = boundaries.at_name_changes(data.named, sources / "games.pgn", checkpoint, seed=0)
    # Only the first game is long enough to split, and 2 of its 7 inner plies are changes.
    assert cuts["whole_game"]["random"] == 28.6
    # Groups start at plies 2 to 6, and both changes are among those five.
    assert cuts["whole_game"]["random_where_allowed"] == 40


def test_a_type_counts_as_shared_from_six_games(tmp_path):
    start = '[FEN "4k3/8/8/8/8/8/3PP3/4K3 w - - 0 1"]'  # from which no move brings a name
    games = (f"{start}\n\n1. {move} *\n\n" for move in ["e4"] * 3 + ["d4"] * 3 + ["Kd1"] * 2)
    (tmp_path / "games.pgn").write_text("".join(games), encoding="utf-8")
    found = recurrence.of_types(tmp_path / "games.pgn", None)
    assert found["by_events"] == {"types": 2, "shared_with_five_games": 75, "largest_type": 75}
    assert (found["by_moves"]["shared_with_five_games"], found["only_moves"]) == (0, 25)


def test_the_papers_task_learns_from_concepts(tmp_path):
    rng, rows = random.Random(0), []
    for number in range(120):
        name = rng.choice(["Open", "Closed", "Open: Knights"])
        rest = [f"{file}{rank}" for file, rank in zip(rng.sample("abgh", 4), "3646", strict=True)]
        rows.append(f"{number},{BOOK[name]} {' '.join(rest)},{name},{len(BOOK[name].split())}")
    (tmp_path / "games.csv").write_text(
        "\n".join(["id,moves,opening_name,opening_ply", *rows, *rows]), encoding="utf-8"
    )
    result = openings.label_task(tmp_path / "games.csv", seed=0, epochs=10)
    assert result["train"] + result["test"] == len({row.split(",")[1] for row in rows})
    assert result["uncut"] == {"from_concepts": 100, "label_head": 100, "prefix_lookup": 100}
