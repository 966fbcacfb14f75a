import csv
import re

import pytest
from playwright.sync_api import expect

from conceptree.games.engine import find_engine
from tests.pgns import DUTCH, FRIED_LIVER, LONG, NAJDORF, SEASON, WITH_NOTES, pgn
from tests.requirements import unavailable

NAJDORF_NAME = "B90 Sicilian Defense: Najdorf Variation"


@pytest.fixture
def upload(server):
    """Stores a PGN and gives its id. The test's chess analyses are deleted after it."""

    def stored():
        page = server.client.get("/api/v1/analyses", params={"kind": "chess"}).json()
        return {entry["id"] for entry in page["items"]}

    def upload(text, name="games.pgn"):
        accepted = server.client.post("/api/v1/analyses", files={"file": (name, text.encode())})
        return server.finished(accepted.raise_for_status().json()["id"])["id"]

    before = stored()
    yield upload
    for analysis_id in stored() - before:
        server.client.delete(f"/api/v1/analyses/{analysis_id}")


def headline(page):
    return page.get_by_role("region", name="Opening", exact=True).get_by_role("heading", level=2)


def expect_board(page, description):
    expect(page.locator(".board").get_by_role("img", name=re.compile(description))).to_be_visible()


def move(page, *squares):
    """Click squares of a board that has White below."""
    board = page.locator("cg-board")
    side = board.bounding_box()["width"] / 8
    for file, rank in squares:
        x, y = "abcdefgh".index(file) + 0.5, 8.5 - int(rank)
        board.click(position={"x": x * side, "y": y * side})


def check_both_ways(page, check_access):
    check_access(page)
    wide = page.viewport_size
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 360, "height": 740})
    check_access(page)
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(wide)


@pytest.mark.usefixtures("upload")
def test_pasting_the_najdorf_shows_its_name_and_tree(page, check_access):
    page.goto("/")
    page.get_by_label("Paste chess moves").fill(NAJDORF)
    page.get_by_role("button", name="Analyse", exact=True).click()
    expect(headline(page)).to_have_text(NAJDORF_NAME)
    likeliest = page.get_by_role("list", name="Likeliest labels").get_by_role("listitem")
    expect(likeliest).to_have_count(3)
    tree = page.get_by_role("tree")
    high = tree.locator("[aria-level='1']")
    expect(high).to_contain_text(["Sicilian Defense", "Najdorf Variation"])
    expect(tree).to_contain_text("The d4 break; pawns traded")
    expect_board(page, "After 5… a6.*knight d4")
    expect(page.locator("cg-board piece")).to_have_count(30)

    # The board follows the keys, the tree, the timeline, the move list and the trail.
    page.keyboard.press("ArrowLeft")
    expect_board(page, "After 5. Nc3")
    high.first.click()
    expect_board(page, "After 1… c5")
    page.get_by_role("region", name="Timeline").get_by_role("button", name="2 Najdorf").click()
    expect_board(page, "After 5… a6")
    page.get_by_role("group", name="Move list").get_by_role("button", name="3. d4").click()
    expect(high.last).to_have_attribute("aria-current", "true")
    page.wait_for_url(re.compile("ply=5"))
    page.reload()
    expect_board(page, "After 3. d4")
    page.get_by_role("button", name="King's Pawn Game").click()
    expect_board(page, "After 1. e4")
    expect(headline(page)).to_have_text("B00 King's Pawn Game")
    page.keyboard.press("f")
    expect(page.locator(".cg-wrap")).to_contain_class("orientation-black")
    check_both_ways(page, check_access)

    # On a phone the likeliest labels move below the board, clear of the name.
    page.set_viewport_size({"width": 360, "height": 740})
    board = page.locator("cg-board").bounding_box()
    assert headline(page).bounding_box()["y"] < board["y"] < likeliest.first.bounding_box()["y"]

    high.first.click()
    expect(page.locator("cg-board")).to_be_in_viewport(ratio=0.99)

    page.get_by_role("link", name="Library").click()
    page.get_by_role("link", name="Sicilian Defense: Najdorf Variation").first.click()
    expect(headline(page)).to_have_text(NAJDORF_NAME)


def test_labels_follow_moves_played_on_the_board(page, upload):
    page.goto(f"/analyses/{upload(LONG)}?ply=9")
    expect(page.get_by_text("Left the named lines with")).to_be_visible()
    move(page, "g7", "g6")
    expect(headline(page)).to_have_text("B70 Sicilian Defense: Dragon Variation")
    expect(page.get_by_text("Still on a named line")).to_be_visible()

    typed = page.get_by_label("Play a move")
    typed.fill("Ke3")
    typed.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("6.*Ke3.*illegal"))
    typed.fill("f4")
    typed.press("Enter")
    expect(headline(page)).to_contain_text("Levenfish")

    page.get_by_role("button", name="Back to the game").click()
    expect(page.get_by_role("region", name="Trail of names")).to_contain_text("English Attack")
    expect_board(page, "After 5. Nc3")


@pytest.mark.usefixtures("upload")
def test_a_line_from_the_empty_board_promotes_and_is_saved(page, check_access):
    page.goto("/board")
    expect(headline(page)).to_have_text("The starting position")
    check_access(page)
    page.get_by_label("Play a move").fill("e4 d5 exd5 c6 dxc6 Nf6 cxb7 e6")
    page.keyboard.press("Enter")
    expect(headline(page)).to_contain_text("Scandinavian Defense")
    move(page, "b7", "a8")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("cg-board piece.black.rook")).to_have_count(2)
    move(page, "b7", "a8")
    page.get_by_role("button", name="knight", exact=True).click()
    expect_board(page, "After 5. bxa8=N")
    page.get_by_role("button", name="Save to the library").click()
    page.wait_for_url(re.compile("/analyses/"))
    expect(page.get_by_role("group", name="Move list")).to_contain_text("bxa8=N")


@pytest.mark.usefixtures("upload")
def test_an_illegal_move_is_named_and_the_rest_is_shown(page):
    page.goto("/")
    box, analyse = (
        page.get_by_label("Paste chess moves"),
        page.get_by_role("button", name="Analyse"),
    )
    box.fill("1. e5")
    analyse.click()
    expect(box).to_have_accessible_description(re.compile("e5.*illegal"))
    for example in page.get_by_role("group", name="Example games").get_by_role("button").all():
        with page.expect_response("**/chess/label") as labelled:
            example.click()
        assert "error" not in labelled.value.json()
        expect(box).to_have_accessible_description(re.compile(r"^[A-E]\d\d "))
    box.fill("1. e4 e5; 2. Nf3 Nc6")
    expect(box).to_have_accessible_description(re.compile("starts a comment"))
    text = pgn("1. e4 e6 2. d4 d5 3. Bb6 Nf6", "0-1", White="Ann", Black="Bo")
    box.fill(text)
    analyse.click()
    expect(headline(page)).to_contain_text("French Defense")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("3.*Bb6.*illegal"))
    page.go_back()
    expect(box).to_have_value(text)
    page.go_forward()
    page.get_by_role("button", name="Mend the text").click()
    mended = page.get_by_role("textbox", name="Mend the text")
    mended.fill(mended.input_value().replace("Bb6", "Nc3"))
    analyse.click()
    expect(headline(page)).to_contain_text("Classical")
    expect(page.get_by_text("Ann – Bo · 0–1")).to_be_visible()
    page.goto("/games")
    games = page.get_by_role("region", name="Games", exact=True)
    expect(games.get_by_role("listitem")).to_contain_text(["Classical"])
    expect(games.get_by_role("heading", level=2)).to_have_text("1 game")


def test_notes_outlive_a_mended_side_line_and_a_move_past_the_end(page, upload):
    page.goto(f"/analyses/{upload('1. e4 {Best.} e5 (1... d6 2. d4 Nf7 {Deep.}) 2. Nf3')}")
    page.get_by_role("button", name="Mend the text").click()
    mended = page.get_by_role("textbox", name="Mend the text")
    mended.fill(mended.input_value().replace("Nf7", "Nf6"))
    page.get_by_role("button", name="Analyse").click()
    moves = page.get_by_role("group", name="Move list")
    expect(moves.get_by_role("group", name="Side line")).to_have_text("1…d62.d4Nf6Deep.")
    expect(page.get_by_role("button", name="Mend the text")).to_have_count(0)

    page.get_by_label("Play a move").fill("Nc6")
    page.keyboard.press("Enter")
    with_notes = re.compile("Best.*Deep.*Nc6")
    expect(moves).to_have_text(with_notes)
    page.get_by_role("button", name="Save to the library").click()
    expect(page.get_by_text("Another line")).to_have_count(0)
    expect(moves).to_have_text(with_notes)


def test_no_stale_name_is_shown_while_a_label_is_on_its_way(page):
    page.goto("/board?moves=e4+c5")
    expect(headline(page)).to_contain_text("Sicilian Defense")
    page.route("**/chess/label", lambda route: None)
    page.get_by_role("list", name="Moves in the book").get_by_role("button", name="Alapin").click()
    expect(headline(page)).to_have_text("Naming the opening…")


def test_a_shared_manoeuvre_shows_the_other_line(page, upload):
    page.goto(f"/analyses/{upload('1. d4 Nf6 2. c4 g6 3. Nc3 Bg7')}")
    page.get_by_text("Black fianchettoes on the kingside").last.click()
    selected = page.get_by_role("treeitem", selected=True)
    selected.get_by_role("button", name="Grünfeld Defense").click()
    expect(page.get_by_role("tree")).to_contain_text("Nf3")
    expect_board(page, "After .*Bg7")
    page.keyboard.press("End")
    expect(headline(page)).to_contain_text("Grünfeld Defense")


def test_the_positions_lead_to_a_mistake_and_its_note(page, upload, check_access):
    games = pgn(WITH_NOTES, "0-1", White="Ann", Round=1) + pgn(FRIED_LIVER, White="Ann", Round=2)
    page.goto(f"/analyses/{upload(games)}")
    page.get_by_role("tab", name="Where I go wrong").click()
    expect(page.get_by_role("listitem")).to_contain_text(["9. O-O"])
    check_both_ways(page, check_access)
    page.get_by_role("tab", name="Positions").click()
    played = page.get_by_role("list", name="Moves in your games").get_by_role("button")
    for san in ["e4", "e5", "Nf3", "Nc6", "Bc4", "Nf6", "Ng5", "d5", "exd5"]:
        played.filter(has_text=san).click()
    expect(played).to_contain_text([re.compile("Nxd5.*2 games.*1 inaccuracy")])
    page.go_back()
    expect(played).to_contain_text(["exd5"])
    for key, san in [("ArrowLeft", "d5"), ("End", "Nxd5")]:
        page.keyboard.press(key)
        expect(played).to_have_text([re.compile(f"^{san}")])
    page.keyboard.press("f")
    expect(page.locator(".cg-wrap")).to_contain_class("orientation-black")
    check_both_ways(page, check_access)
    page.get_by_role("link", name="Goes wrong here").click()
    note = page.get_by_role("note")
    expect(note).to_have_text("5… Nxd5?! Inaccuracy · Evaluation 0.85 Na5 was best.")
    expect(page.get_by_text("apply to the whole file")).to_be_visible()
    expect(page.get_by_role("img", name="Swings at 9. O-O")).to_be_visible()
    check_both_ways(page, check_access)

    moves = page.get_by_role("group", name="Move list")
    moves.get_by_role("button", name="6… Bd7").click()
    page.keyboard.press("ArrowRight")
    expect_board(page, "After 7. Qe2")
    moves.get_by_role("button", name="9. O-O??").click()
    expect(note).to_contain_text("Too slow.")
    expect(page.locator(".cg-shapes line")).to_have_count(1)
    page.get_by_role("link", name="Back to the games").click()
    expect(played).to_contain_text(["Nxd5"])


def test_the_engine_finds_an_unmarked_mistake_to_try_again(page, upload, check_access):
    if not find_engine("stockfish"):
        unavailable("stockfish is not installed")
    missed_mate = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 {Oops.} Nxh5"
    games = pgn(missed_mate, "0-1", White="Ann") + pgn("1. d4", White="Ann")
    page.goto(f"/analyses/{upload(games)}?view=mistakes&player=Ann")
    page.get_by_role("button", name="Review with the engine").click()
    row = page.get_by_role("listitem").first
    expect(row).to_contain_text(re.compile(r"4\. d3 Bishop's Opening.*Better is 4\. Qxf7#"))
    row.get_by_role("button", name="Try it again").click()
    dialog = page.get_by_role("dialog")
    move(dialog, "h5", "e5")
    expect(dialog).to_contain_text("4. Qxe5+ is a blunder.")
    dialog.get_by_role("button", name="Take back").click()
    expect(dialog).to_contain_text("White to move.")
    move(dialog, "h5", "f7")
    expect(dialog).to_contain_text("4. Qxf7# is the best move.")
    check_access(page)
    page.keyboard.press("Escape")

    page.set_viewport_size({"width": 360, "height": 740})
    expect(page.get_by_label("Time control").last).to_be_hidden()
    page.get_by_role("button", name="Show the filters").click()
    expect(page.get_by_label("Time control").last).to_be_visible()
    row.get_by_role("link", name="Open the game").click()
    page.get_by_role("button", name="Review this game").click()
    graph = page.get_by_role("img", name=re.compile(r"Swings at .*4\. d3"))
    graph.scroll_into_view_if_needed()
    for part in (page.get_by_role("note"), page.get_by_role("button", name="Next move")):
        expect(part).to_be_in_viewport(ratio=0.99)


@pytest.mark.usefixtures("upload")
def test_many_games_say_where_a_player_loses(page, check_access):
    others = [pgn(DUTCH, "1-0", White="Zoë", Black=f"<b>Guest {n}</b>") for n in range(20)]
    page.goto("/")
    page.get_by_label("Paste chess moves").fill("".join(SEASON + others))
    page.keyboard.press("Control+Enter")
    games = page.get_by_role("region", name="Games", exact=True)
    total, entries = games.get_by_role("heading", level=2), games.get_by_role("listitem")
    branches = page.get_by_role("treeitem")
    expect(total).to_have_text("30 games")
    expect(entries.nth(8)).to_contain_text("Ke3")
    check_both_ways(page, check_access)
    games.get_by_role("button", name="Next page").click()
    expect(entries).to_contain_text([f"<b>Guest {n}</b>" for n in range(15, 20)])
    page.reload()
    expect(entries).to_have_count(5)
    branches.filter(has_text="French Defense").click()
    expect(total).to_have_text("2 games")

    page.get_by_label("Search", exact=True).fill("french")
    page.wait_for_url(re.compile("q=french"))
    expect(total).to_have_text("2 games")
    page.get_by_role("button", name="Clear the filters").click()
    expect(page.get_by_label("Search", exact=True)).to_have_value("")
    expect(total).to_have_text("30 games")
    page.get_by_role("button", name="Where does Zoë lose?").click()
    expect(total).to_have_text("28 games")
    expect(branches.nth(1)).to_contain_text(
        re.compile("Sicilian Defense As Black.*0.5 points below")
    )
    branches.nth(1).click()
    expect(total).to_have_text("3 games")
    page.get_by_role("button", name="Show all openings").click()
    page.get_by_label("Colour").select_option("As Black")
    page.get_by_label("To", exact=True).fill("2024-02-29")
    expect(total).to_have_text("2 games")
    page.get_by_label("To", exact=True).fill("")
    expect(total).to_have_text("3 games")

    page.get_by_role("tree").focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    chosen = page.get_by_role("treeitem", selected=True)
    expect(chosen).to_have_accessible_name(re.compile("Najdorf.*2 games.*2 losses 0%"))
    expect(total).to_have_text("2 games")
    check_access(page)
    with page.expect_download() as download:
        games.get_by_role("link", name="as CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert [row["white"] for row in csv.DictReader(file)] == ["Ann", "Bo"]

    entry = games.get_by_role("link", name="Ann – Zoë")
    entry.press("Enter")
    expect(headline(page)).to_have_text(NAJDORF_NAME)
    expect(page.locator(".cg-wrap")).to_contain_class("orientation-black")
    page.get_by_role("link", name="Back to the games").press("Enter")
    expect(entry).to_be_focused()
    expect(total).to_have_text("2 games")


def test_uploads_merge_with_each_game_once(page, upload, check_access):
    upload("".join(SEASON[:6]), "spring.pgn")
    upload("".join(SEASON[3:]), "summer.pgn")
    page.goto("/games")
    games = page.get_by_role("region", name="Games", exact=True)
    page.get_by_text("All your uploads").click()
    page.get_by_label("spring.pgn").check()
    expect(games.get_by_role("heading", level=2)).to_have_text("6 games")
    page.get_by_label("summer.pgn").check()
    expect(games.get_by_role("heading", level=2)).to_have_text("10 games")
    page.get_by_label("Player").fill("cy")
    page.keyboard.press("Enter")
    expect(games.get_by_role("heading", level=2)).to_have_text("3 games")
    check_access(page)
    games.get_by_role("link", name="Dutch Defense").click()
    expect(headline(page)).to_have_text("A80 Dutch Defense")
