"""The recipe and the card, read back as Mealie and Tandoor read them."""

import base64
import io
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from recipe_scrapers import scrape_html

from conceptree.cooking.amounts import ingredient_of
from conceptree.cooking.recipe import read_recipe
from conceptree.core.hierarchy import Caution, Evidence
from tests.trees import pasta, step, video

PASTES = Path(__file__).parents[1] / "cooking" / "pastes"
LINES = ["200 g penne", "2 slices of ham", "Salt"]
both = pytest.mark.parametrize("format", ["recipe", "card"])


def scraped(content):
    page = content.decode()
    if page.startswith("{"):
        page = f'<script type="application/ld+json">{page}</script>'
    return scrape_html(page, "https://example.com/", supported_only=False)


def aligned(*captions, **fields):
    steps = [
        step(f"{n}", [10 * n, 10 * n + 8], text, [text], caption_source="commentary")
        for n, text in enumerate(captions)
    ]
    return video(steps, **fields)


@both
def test_a_recipe_manager_reads_it_whole(exported, make_clip, format):
    analysis = pasta(title="Ham pasta", servings="2", ingredients=[*map(ingredient_of, LINES)])
    read = scraped(exported(analysis, format, media=make_clip()))
    assert (read.title(), read.yields(), read.ingredients()) == ("Ham pasta", "2 servings", LINES)
    assert read.instructions_list() == [
        "boil the pasta: fill a pot; add salt.",
        "fry the ham: heat oil; add the ham.",
        "serve: grate cheese on top.",
    ]
    clips = [each["video"] for each in read.schema.data["recipeInstructions"]]
    times = [(clip["startOffset"], clip["endOffset"]) for clip in clips]
    assert times == [(12, 25), (25, 38), (42, 56.25)]
    address = read.image() if format == "card" else read.schema.data["image"]
    picture = Image.open(io.BytesIO(base64.b64decode(address.split(",")[1])))
    assert np.mean(picture) / 4 == pytest.approx(49, abs=1)  # the last step's


@both
def test_the_picture_is_the_sites_unless_a_person_chose_one(exported, format):
    sites, ours = "https://video.example/cover.jpg", "https://ours.example/frame.jpg"
    analysis = pasta(cover=sites)
    assert scraped(exported(analysis, format, cover=ours)).image() == sites
    analysis.concepts[-1].picture = 50.0
    assert scraped(exported(analysis, format, cover=ours)).image() == ours


@both
def test_a_step_that_the_video_skips_keeps_its_place(exported, format):
    method = ["Soak the beans.", "Chop the leek.", "Heat the pot.", "Boil the beans."]
    skipped = [method[0], method[2]]
    analysis = aligned(method[1], method[3], commentary=method, unmatched_commentary=skipped)
    assert scraped(exported(analysis, format)).instructions_list() == method


def test_an_action_that_is_its_steps_title_keeps_its_place(exported):
    analysis = video([step("1", [0, 2, 4, 6], "fry it", ["heat oil", "add leek", "fry it"])])
    assert scraped(exported(analysis, "recipe")).instructions() == "heat oil; add leek; fry it."
    listed = scraped(exported(analysis, "card")).soup.select("ol li li")
    assert [x.contents[0].strip() for x in listed] == ["Heat oil", "Add leek", "Fry it"]


def test_a_recipe_that_was_not_used_is_not_exported(exported):
    analysis = aligned("Chop the leek.", unmatched_commentary=["Ice the cake."])
    assert scraped(exported(analysis, "recipe")).instructions_list() == ["Chop the leek."]


@both
def test_text_stays_text_inside_a_script_tag(exported, format):
    text = '</script><script>alert("1")</script><!-- & \\'
    analysis = aligned(text, title=text, servings=text, ingredients=[ingredient_of(text)])
    content = exported(analysis, format)
    read = scraped(content)
    (script,) = read.soup.find_all("script")
    data = json.loads(script.string)
    said = data["name"], data["recipeYield"], *data["recipeIngredient"]
    assert {*said, data["recipeInstructions"][0]["text"]} == {text}


@both
def test_an_export_can_be_pasted_as_a_recipe(exported, format):
    method = ["Boil the penne.", "Fry the ham."]
    fields = {"title": "Ham pasta", "servings": "2", "ingredients": [*map(ingredient_of, LINES)]}
    recipe = read_recipe(exported(aligned(*method, **fields), format).decode())
    assert (recipe.title, recipe.servings) == ("Ham pasta", "2")
    assert (recipe.ingredients, recipe.steps) == (LINES, method)


def printed(exported, *steps):
    page = scraped(exported(video(list(steps)), "card")).soup
    return [each.contents[0].strip() for each in page.select("ol h2, ol li li")]


def test_the_card_has_every_action_even_if_the_title_has_its_words(exported):
    told = ["brown the cubes", "flip them", "flip them", "flip them"]
    browning = step("1", [0, 2, 4, 6, 8], "brown and flip the cubes", told)
    for action, start in zip(browning.children, [0, 2, 2, 6], strict=True):  # one was split
        action.evidence = [Evidence(kind="speech", start=start, end=start + 1, text="")]
    assert printed(exported, browning)[1:] == ["Brown the cubes", "Flip them", "Flip them"]


def test_a_chapter_keeps_its_actions(exported):
    evidence = [Evidence(kind="chapter", start=0, end=4, text="Sauce")]
    sauce = step(
        "1", [0, 4], "Sauce", ["melt butter"], caption_source="commentary", evidence=evidence
    )
    assert printed(exported, sauce) == ["Sauce", "Melt butter"]


def test_a_types_name_does_not_hide_a_line_of_the_recipe(exported):
    analysis = aligned("bake", commentary=["Bake for 30 minutes."])
    analysis.concepts[0].own_caption = analysis.commentary[0]
    assert scraped(exported(analysis, "recipe")).instructions() == "bake. Bake for 30 minutes."


@pytest.mark.parametrize(
    ("mine", "models", "expected"),
    [
        ("simmer for 45 minutes", "cover and simmer the pork for 30 minutes", "for 45 minutes"),
        ("simmer for 1 hour", "simmer gently, about thirty minutes", "about 1 hour"),
        ("bake at 375°F", "bake at 350 degrees for 20 minutes", "at 375°F for 20 minutes"),
        (
            "add 3 cups of flour",
            "add 2 cups of flour and 1 cup of milk",
            "3 cups of flour and 1 cup of milk",
        ),
        ("pressure cook for 45 minutes", "allow 30 minutes", "llow 45 minutes"),
        ("rest the pork for 10 minutes", "bake the pork for 30 minutes", "for 30 minutes"),
    ],
)
def test_a_persons_figure_holds_over_the_models(exported, mine, models, expected):
    renamed = step("1", [0, 2, 4], mine, ["sear for 5 minutes", models], caption_source="user")
    assert printed(exported, renamed)[1] == "Sear for 5 minutes"
    assert printed(exported, renamed)[2].endswith(expected)
    above = step("1", [0, 2], models, [mine])
    above.children[0].caption_source = "user"
    assert printed(exported, above)[0].endswith(expected)


@both
def test_a_caution_is_at_its_step_and_stays_text(exported, format):
    analysis = pasta(title="ham pasta")
    analysis.concepts[2].cautions = [Caution(text="keep it <b>warm", start=44)]
    read = scraped(exported(analysis, format))
    clip = read.schema.data["recipeInstructions"][2]
    assert clip["text"] == "serve: grate cheese on top. Caution: keep it <b>warm."
    assert (read.title(), len(read.instructions_list())) == ("Ham pasta", 3)
    shown = [each.text for each in read.soup.select("ol > li:last-child .caution")]
    assert shown == ["Caution: keep it <b>warm"] * (format == "card")


@both
@pytest.mark.parametrize(
    ("paste", "makes", "minutes"),
    [("times.json", "4 bowls", [10, 25, 35]), ("yield-dozen.txt", "3 dozen small cups", [])],
)
def test_the_yield_and_the_times_reach_it(exported, format, paste, makes, minutes):
    recipe = read_recipe((PASTES / paste).read_text(encoding="utf-8"))
    read = scraped(exported(pasta(servings=recipe.servings, times=recipe.times), format))
    assert read.schema.data["recipeYield"] == makes
    assert not minutes or [read.prep_time(), read.cook_time(), read.total_time()] == minutes
