import io

import numpy as np
import pytest
from PIL import Image

from conceptree.media.thumbnails import thumbnails
from conceptree.search.frames import Frames, unit
from conceptree.search.moments import find_moments
from conceptree.search.question import ENCODER, ask
from conceptree.search.words import coverage, searchable, terms
from tests.trees import pasta, step, video


@pytest.mark.parametrize(
    ("question", "text", "share"),
    [
        ("When does the cheese go in?", "add the cheeses", 1),
        ("chopping onions", "Chop a carrot", 0.5),
        ("creme fraiche", "CRÈME FRAÎCHE", 1),
        ("mozza", "shredded mozzarella", 1),
        ("pan", "flip the pancake", 0),
        ("350", "Bake 350F", 1),
        ("신고", "119에 신고해주세요", 1),
        ("豆腐", "把豆腐切块", 1),
        ("go", "here we go", 1),
        ("?", "anything", 0),
    ],
)
def test_words_match_in_any_form(question, text, share):
    assert coverage(terms(question), searchable(text)) == share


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
    assert answer("when does the cheese go in?") in ([19], [47])
    assert answer("when is the bread cut?") == [33]
    assert answer("dipping in tomato sauce") == [63]
    assert answer("a dog on a beach") == []
