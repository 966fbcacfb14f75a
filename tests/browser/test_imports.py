"""A player's name and a link to a study, with stand-ins for the sites."""

import re

import pytest
from playwright.sync_api import expect

from tests.chess_sites import game


@pytest.fixture(autouse=True)
def _nothing_left(server):
    yield
    for entry in server.client.get("/api/v1/analyses", params={"kind": "chess"}).json()["items"]:
        server.client.delete(f"/api/v1/analyses/{entry['id']}")


def test_a_name_becomes_a_tree_of_openings(page, chess_sites, check_access):
    chess_sites.games = [game(number) for number in range(12)]
    page.goto("/")
    box = page.get_by_label("player’s name")
    box.fill("Nobody")
    page.get_by_label("Chess.com").check()
    box.press("Enter")
    expect(page.get_by_text('Chess.com has no player named "Nobody"')).to_be_visible()
    check_access(page)

    box.fill("Ann")
    page.get_by_label("Lichess").check()
    box.press("Enter")
    expect(page).to_have_url(re.compile(r"/games\?player=Ann$"))
    expect(page.get_by_role("treeitem", name="Sicilian Defense").first).to_be_visible()
    expect(page.get_by_text("12 games added.")).to_be_visible()
    check_access(page)

    chess_sites.games.append(game(12, "1. c4 e5"))
    page.get_by_role("button", name="Fetch new games").click()
    expect(page.get_by_text("1 game added.")).to_be_visible()
    expect(page.get_by_role("treeitem", name="English Opening")).to_be_visible()


def test_a_link_to_a_study_opens_it(page):
    page.goto("/")
    page.get_by_label("player’s name").fill("lichess.org/study/study001")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Title", exact=True)).to_have_value("My repertoire")
    expect(page.get_by_text("French Defense").first).to_be_visible()
