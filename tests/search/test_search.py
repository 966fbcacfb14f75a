import io

import numpy as np
import pytest
from PIL import Image

from conceptree.core.hierarchy import TimedText
from conceptree.media.thumbnails import thumbnails
from conceptree.search.frames import Frames, unit
from conceptree.search.moments import find_moments
from conceptree.search.question import ENCODER, ask
from tests.trees import pasta, step, video


def answers(question, *said):
    lines = [TimedText(start=5 * n, end=5 * n + 4, text=text) for n, text in enumerate(said)]
    steps = [step(f"{n}", [5 * n, 5 * n + 5], "Part 1", ["Part 1.1"]) for n in range(len(said))]
    moments = find_moments(ask(question, picture=False), video(steps, transcript=lines), None)
    return [moment.text for moment in moments if moment.sure]


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("When does the cheese go in?", "add the cheeses"),
        ("When does the cheese go in?", "now the mozzarella"),
        ("when do I fry the onion?", "cook the onions until soft"),
        ("when does the lemon go in", "a little lemon juice"),
        ("mincing garlic cloves", "now chop the garlic"),
        ("how much stock?", "two cups of broth"),
        ("what temperature is the oven?", "the oven is at 400"),
        ("stirring", "give it a good mix"),
        ("how do I properly install the driver?", "next we install the driver"),
        ("quand ajouter le fromage ?", "ajoutez le fromage"),
        ("creme fraiche", "CRÈME FRAÎCHE"),
        ("mozza", "shredded mozzarella"),
        ("350", "Bake 350F"),
        ("신고", "119에 신고해주세요"),
        ("豆腐", "把豆腐切块"),
        ("go", "here we go"),
    ],
)
def test_a_questions_subject_matches_in_any_form(question, text):
    assert answers(question, text) == [text]


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("When do I add the shrimp?", "add the pepperoni"),
        ("chopping onions", "Chop a carrot"),
        ("soldering the wire", "now we are soldering"),
        ("baking powder", "some garlic powder"),
        ("2eggs", "add the milk"),
        ("oyster sauce", "some soy sauce"),
        ("when do the tomatoes go in?", "a spoon of tomato paste"),
        ("add the rice to the shrimp", "add the rice"),
        ("a green bicycle", "green onions"),
        ("butter", "pour the buttermilk"),
        ("pan", "flip the pancake"),
        ("?", "anything"),
    ],
)
def test_a_verb_or_a_part_of_a_name_is_no_match(question, text):
    assert answers(question, text) == []


def test_the_other_words_rank_the_hits():
    said = ["we need an onion", "dice the onion", "throw in the onion"]
    assert answers("when is the onion chopped?", *said)[0] == said[1]
    assert answers("when does the onion go in?", *said)[0] == said[2]


@pytest.mark.parametrize(
    ("question", "act", "things", "settings"),
    [
        ("When does the cheese go in the omelette?", "add", ["cheese"], ["omelette"]),
        ("when are the peas and carrots chopped", "cut", ["peas", "carrots"], []),
        ("When does the cook add a pinch of salt?", "add", ["salt"], []),
        ("show me where she turns the heat down", "lower", ["heat"], []),
        ("When do I top the pizza with basil?", "add", ["basil"], ["pizza"]),
        ("When does it go in the oven?", "bake", [], []),
        ("How do I know when the rice is ready to drain?", "drain", ["rice"], []),
        ("How long do I let the dough rest?", "rest", ["dough"], []),
        ("How many eggs do I need for the pancakes?", "", ["eggs"], ["pancakes"]),
        ("How do I change the oil in my car?", "replace", ["oil"], ["car"]),
        ("a man slicing onions", "cut", ["onions"], []),
        ("baking powder", "", ["baking powder"], []),
    ],
)
def test_a_question_is_read_as_an_act_on_things(question, act, things, settings):
    wording = ask(question, picture=False).wording
    assert wording.act == act
    assert (list(map(str, wording.things)), list(map(str, wording.settings))) == (things, settings)


def test_any_run_of_words_can_be_asked():
    sentence = "when what how much do is i it the a to of and in for let go ready salt 3 , ( é 切"
    words = sentence.split()
    random, tree = np.random.default_rng(0), pasta()
    for _ in range(400):
        text = " ".join(random.choice(words, random.integers(1, 7)))
        assert all(0 < x.score <= 1 for x in find_moments(ask(text, picture=False), tree, None))


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("whip the cream", "chop the cream cheese"),
        ("whip the cream", "you can use cream or milk"),
        ("How do I change the oil in my car?", "add the oil"),
        ("When do I boil the carrots?", "add the carrots"),
        ("When do I crush the tomatoes?", "add the crushed tomatoes"),
        ("When do I turn the heat down?", "turn the heat up"),
        ("When do the peppers go in?", "add salt and pepper"),
        ("When does the pepper go in?", "add the peppers"),
        ("When does the wine go in?", "add the wine vinegar"),
        ("When does the cream go in?", "never add cream"),
        ("When does the cheese go in the omelette?", "add the cheese"),
    ],
)
def test_another_act_thing_or_dish_is_no_answer(question, text):
    assert answers(question, text) == []


def test_the_act_comes_before_any_mention():
    captions = [
        "get pasta and pork",
        "rub with salt",
        "chop garlic",
        "stir in the pasta",
        "flip it",
    ]
    steps = [step(f"{n}", [20 * n, 20 * n + 20], "Part 1", [x]) for n, x in enumerate(captions)]
    tree = video(steps, 100, transcript=[TimedText(start=0, end=3, text="today, crepes")])

    def found(question, title=""):
        moments = find_moments(ask(question, picture=False), tree, None, title)
        return [captions[int(x.time // 20)] for x in moments if x.sure]

    assert found("When does the pasta go in?") == ["stir in the pasta", "get pasta and pork"]
    assert (found("rubbing the pork"), found("chop the pork")) == (["rub with salt"], [])
    assert found("When do I flip the crepes?", "Crepes") == ["flip it"]


def test_a_step_answers_once_with_its_best_action():
    (moment,) = find_moments(ask("ham", picture=False), pasta(), None)
    assert moment.concept.id == "2.2"


def test_frames_survive_packing():
    vectors = unit(np.random.default_rng(0).normal(size=(20, 768)).astype(np.float32))
    frames = Frames.from_bytes(Frames(np.arange(20.0), vectors).to_bytes())
    assert (frames.vectors * vectors).sum(axis=1).min() > 0.9999
    assert 3.2 <= frames.key_frame(3.2, 3.4) < 3.4


def test_one_frame_is_like_itself_throughout():
    frames = Frames(np.array([0.0]), unit(np.ones((1, 8), np.float32)))
    assert frames.self_similarity(0.1, 4).tolist() == [[255] * 4] * 4


@pytest.mark.models
def test_siglip_finds_moments_in_a_real_video_with_no_words(real_data):
    from conceptree.encoders import siglip

    times = [12.0, 19.0, 33.0, 47.0, 63.0]
    stills = thumbnails(real_data / "video" / "cooking" / "pizza_bread.mp4", times, 448)
    vectors = siglip.embed_images([Image.open(io.BytesIO(still)) for still in stills])
    frames, analysis = Frames(np.array(times), vectors), video([step("1", [0, 70], "Part 1")], 70)

    def answer(question):
        return [x.time for x in find_moments(ask(question), analysis, frames) if x.sure]

    assert siglip.NAME == ENCODER
    assert answer("grated cheese on bread") == [46]
    assert answer("when is the bread cut?") == [32]
    assert answer("When do I add the rum?") == answer("whip the cream") == []
    assert (
        answer("a dog on a beach") == answer("When do I add the shrimp?") == answer("zzzqqq") == []
    )
