"""The card and the Markdown of a video that is not about cooking."""

import base64
import io
import zipfile

import av
import extruct
import numpy as np
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from PIL import Image

from conceptree.cooking.amounts import ingredient_of
from conceptree.core.hierarchy import Caution, Evidence, Notice
from tests.trees import pasta, step, video

NOT_COOKING = [Notice(code="not_cooking", message="")]
ACTIONS = ["open the menu", "read the list", "turn on the switch"]
WIDTH, HEIGHT = 1280, 720


@pytest.fixture(scope="module")
def screen(tmp_path_factory):
    """A caret blinks at second 2, a small switch goes on at 4, and the screen darkens at 6."""
    path = tmp_path_factory.mktemp("screen") / "screen.mp4"
    with av.open(path, "w") as container:
        stream = container.add_stream("libx264", rate=1, width=WIDTH, height=HEIGHT)
        for second in range(8):
            pixels = np.full((HEIGHT, WIDTH, 3), 250 if second < 6 else 60, np.uint8)
            pixels[100:116, 200] = 0 if second in (2, 3) else 250
            pixels[300:316, 900:930] = (20, 80, 220) if second >= 4 else 200
            container.mux(stream.encode(av.VideoFrame.from_ndarray(pixels)))
        container.mux(stream.encode())
    return path


@pytest.fixture
def tutorial():
    steps = [step("1", [0, 2, 4, 6], "set it up", ACTIONS), step("2", [6, 8], "quit", ["quit"])]
    steps[0].cautions = [Caution(text="do not press Reset", start=3)]
    return video(steps, length=8, source="settings.mp4", warnings=NOT_COOKING)


def soup(content):
    return BeautifulSoup(content, "html.parser")


def rendered(markdown):
    return soup(MarkdownIt().enable(["table", "strikethrough"]).render(markdown.decode()))


def pictured(page):
    """The action, or else the step, that each picture stands under."""
    owners = [image.parent for image in page.select("img")]
    return [(owner.h2 or owner).contents[0].strip() for owner in owners]


def test_a_tutorials_card_is_a_how_to_and_no_recipe(exported, tutorial):
    tutorial.ingredients = [ingredient_of("a laptop")]
    card = exported(tutorial, "card")
    assert b"recipe" not in card.lower()
    assert b"ingredient" not in card.lower()
    (how_to,) = extruct.extract(card.decode(), syntaxes=["json-ld"])["json-ld"]
    assert (how_to["@type"], how_to["name"]) == ("HowTo", "Settings")
    assert [supply["name"] for supply in how_to["supply"]] == ["a laptop"]
    assert [each["text"] for each in how_to["step"]] == [
        "Open the menu. Read the list. Caution: do not press Reset. Turn on the switch.",
        "Quit.",
    ]
    assert (
        soup(card).select_one(".caution").find_parent("li").contents[0].strip() == "Read the list"
    )


def test_each_action_that_shows_something_new_has_a_whole_picture(exported, tutorial, screen):
    page = soup(exported(tutorial, "card", media=screen))
    assert pictured(page) == ["Open the menu", "Turn on the switch", "Quit"]
    jpeg = base64.b64decode(page.img["src"].split(",")[1])
    assert Image.open(io.BytesIO(jpeg)).size == (WIDTH, HEIGHT)


def test_a_step_is_not_announced_twice(exported):
    only = step("1", [0, 2, 4], "Check it", ["check it", "open the log"])
    page = soup(exported(video([only], warnings=NOT_COOKING), "card"))
    assert [each.contents[0].strip() for each in page.select("li li")] == ["Open the log"]


def test_an_actions_picture_is_from_while_it_is_told(exported, screen):
    only = step("1", [0, 8], "leave", ["close the tab"])
    only.children[0].key_frame = 7
    only.children[0].evidence = [Evidence(kind="speech", start=0, end=3, text="Close the tab.")]
    page = soup(exported(video([only], warnings=NOT_COOKING), "card", media=screen))
    assert np.mean(Image.open(io.BytesIO(base64.b64decode(page.img["src"].split(",")[1])))) > 240


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({"1.2": 2.5}, ["Open the menu", "Read the list", "Turn on the switch", "Quit"]),
        ({"1.3": "none", "2.1": "none"}, ["Open the menu"]),
        ({"1": "none", "1.2": 5.0}, ["Read the list", "Quit"]),
        ({"1": 1.0}, ["Set it up", "Quit"]),
    ],
)
def test_a_person_chooses_the_pictures(exported, tutorial, screen, choices, expected):
    for each in tutorial.concepts:
        for concept in (each, *each.children):
            concept.picture = choices.get(concept.id)
    assert pictured(soup(exported(tutorial, "card", media=screen))) == expected


def test_the_zip_has_the_markdown_and_every_picture_that_it_names(exported, tutorial, screen):
    archive = zipfile.ZipFile(io.BytesIO(exported(tutorial, "markdown-zip", media=screen)))
    page = rendered(archive.read("settings.md"))
    assert [image["src"] for image in page.select("img")] == archive.namelist()[1:]
    assert [image["alt"] for image in page.select("li img")] == [
        "Open the menu",
        "Turn on the switch",
    ]
    text = rendered(exported(tutorial, "markdown", media=screen))
    assert (text.text.split(), text.img) == (page.text.split(), None)
    assert [each.text for each in text.select("h2")] == [
        "1. Set it up (a guess)",
        "2. Quit (a guess)",
    ]
    assert text.select_one("li blockquote").text.strip() == "Caution: do not press Reset"


def test_a_recipes_markdown_has_its_ingredients(exported):
    analysis = pasta(servings="2", ingredients=[ingredient_of("200 g penne")])
    page = rendered(exported(analysis, "markdown"))
    assert (page.h2.text, page.li.text) == ("Ingredients", "200 g penne")
    assert page.p.text.startswith("Serves 2")


@pytest.mark.parametrize(
    "text",
    ["<b>*a*</b> &amp; `b` ![c](d) ~~e~~ #", "1. One", "2) two", "- x", "---", "> y", r"C:\_a_\\"],
)
def test_text_stays_text_in_markdown(exported, text):
    only = step("1", [0, 2, 4], "first", [text, "next"], cautions=[Caution(text=text, start=0)])
    only.children[0].caption_source = "user"
    analysis = video([only], ingredients=[ingredient_of("salt")], warnings=NOT_COOKING)
    analysis.ingredients[0].text = text
    page = rendered(exported(analysis, "markdown", title=text))
    assert page.h1.text == page.ul.li.text == page.ol.li.p.text == text
    assert page.blockquote.text.strip() == f"Caution: {text}"
