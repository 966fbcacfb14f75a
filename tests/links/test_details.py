import pytest

from conceptree.core.options import AnalysisOptions
from conceptree.links.details import Details
from tests.links.site import RECIPE
from tests.service.samples import video_result

NO_RECIPE = [
    "",
    "Make the best pizza of your life tonight.",
    "Watch me make pizza!\nSubscribe: https://example.com/sub\nFollow me on Instagram",
    "Full recipe: https://example.com/pizza\n\n#pizza #shorts",
    "Fix a flat in minutes.\n\n0:00 Intro\n0:45 Wheel off\n9:10 Patch",
    "Get my cookbook here: https://example.com/a\nCheck out the knives I use: https://example.com/b\n"
    "Use the code PIZZA for 10% off your first order.\nJoin the channel to get access to perks.\n"
    "Turn on notifications so you never miss a video.\nHit the bell!\nGrab the merch below.",
    "My gear:\n- Sony A7 III\n- 2 LED panels\n- Rode mic\n\nMusic by Someone",
    "Top pizzas of Naples\n1. Da Michele\n2. Sorbillo\n3. Starita",
    "Hoy visitamos Nápoles. Es una ciudad preciosa.\nComimos muchísimo.\nVolveremos pronto.",
    '{"cut off": ',
    "Method\n" + "\n".join(f"{n}. Stir the pot." for n in range(1, 300)),
]


def described(description):
    return Details(url="https://a.example/v", title="Pizza", description=description)


@pytest.mark.parametrize("description", NO_RECIPE, ids=range(len(NO_RECIPE)))
def test_a_description_with_no_recipe_is_passed_over(description):
    video = video_result()
    described(description).add_to(video)
    assert described(description).commentary_for(AnalysisOptions()) is None
    assert (video.title, video.ingredients, video.warnings) == ("Pizza", [], [])


def test_the_recipe_is_used_unless_the_caller_chose_the_steps():
    details = described(RECIPE)
    assert details.commentary_for(AnalysisOptions()) == RECIPE
    assert details.commentary_for(AnalysisOptions(commentary="Eat it.")) == "Eat it."
    assert details.commentary_for(AnalysisOptions(steps=2)) is None
    assert details.commentary_for(AnalysisOptions(spans=[(0, 2)])) is None


def test_ingredients_that_come_with_no_method_are_kept():
    details, video = described(RECIPE.partition("Method")[0]), video_result()
    details.add_to(video)
    assert details.commentary_for(AnalysisOptions()) is None
    assert [x.name for x in video.ingredients] == ["pizza base", "tomato sauce", "mozzarella"]


def test_subtitles_in_another_language_than_the_spoken_one_are_not_used():
    details = Details(url="https://a.example/v", subtitles="WEBVTT", subtitles_language="en")
    assert details.subtitles_for(AnalysisOptions(language="en-GB")) == "WEBVTT"
    assert details.subtitles_for(AnalysisOptions(language="de")) is None
