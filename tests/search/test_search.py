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
    return [moment.text for moment in moments]


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("When does the cheese go in?", "add the cheeses"),
        ("When does the cheese go in?", "now the mozzarella"),
        ("when do I fry the onion?", "cook the onions until soft"),
        ("when does the lemon go in", "a little lemon juice"),
        ("mincing garlic cloves", "now the garlic"),
        ("how much stock?", "two cups of broth"),
        ("what temperature is the oven?", "the oven is at 400"),
        ("stirring", "give it a good mix"),
        ("how do I properly install the driver?", "double-click the driver"),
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


def test_a_verb_counts_only_where_its_object_is_still_meant():
    tree = video([step("1", [0, 3, 6, 9], "go", ["get the pork", "chop garlic", "rub with salt"])])

    def first(question):
        return find_moments(ask(question, picture=False), tree, None)[0].concept.caption

    assert (first("rubbing the pork"), first("chop the pork")) == ("rub with salt", "get the pork")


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


def test_siglip_finds_moments_in_a_real_video_with_no_words(real_data):
    from conceptree.encoders import siglip

    times = [12.0, 19.0, 33.0, 47.0, 63.0]
    stills = thumbnails(real_data / "video" / "cooking" / "pizza_bread.mp4", times, 448)
    vectors = siglip.embed_images([Image.open(io.BytesIO(still)) for still in stills])
    frames, analysis = Frames(np.array(times), vectors), video([step("1", [0, 70], "Part 1")], 70)

    def answer(question):
        return [moment.time for moment in find_moments(ask(question), analysis, frames)]

    assert siglip.NAME == ENCODER
    assert answer("grated cheese on bread") == [46]
    assert answer("when is the bread cut?") == [32]
    assert answer("dipping in tomato sauce") == [62]
    assert (
        answer("a dog on a beach") == answer("When do I add the shrimp?") == answer("zzzqqq") == []
    )
