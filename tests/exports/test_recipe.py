"""The recipe and the card, read back as Mealie and Tandoor read them."""

import base64
import io
import json

import numpy as np
import pytest
from PIL import Image
from recipe_scrapers import scrape_html

from conceptree.cooking.amounts import ingredient_of
from conceptree.cooking.recipe import read_recipe
from tests.trees import pasta, step, video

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
