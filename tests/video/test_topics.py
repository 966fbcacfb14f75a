"""Steps and titles outside English cooking, the maker's own chapters, and a number of steps."""

import io
from dataclasses import replace

import pytest

import conceptree
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import TimedText
from conceptree.exports import export
from conceptree.media.probe import probe
from tests.clips import RED, shots, write_clip

pytestmark = pytest.mark.models

SHELF = (
    "Hi everyone, and welcome back to my channel.",
    "Today I'll show you how I put up a shelf.",
    "First we need to mark the wall.",
    "Hold the spirit level against the wall.",
    "Draw a pencil line along the level.",
    "The line should be faint.",
    "Now let's drill the holes.",
    "Fit a masonry bit in the drill.",
    "Drill each hole five centimetres deep.",
    "Blow the dust out of the holes.",
    "Finally, it's time to mount the brackets.",
    "Screw each bracket on tightly.",
    "Lay the shelf on the brackets.",
    "Check that the brackets are firm.",
    "Thanks for watching, and see you next time.",
    "Please subscribe to the channel.",
    "Leave a comment below.",
)
PANCAKES = {
    "fr": (
        "Bonjour à tous et bienvenue sur ma chaîne.",
        "D'abord, on mélange la farine avec les œufs.",
        "On verse le lait dans la farine.",
        "On fouette la pâte.",
        "Maintenant, on chauffe la poêle sur feu vif.",
        "On met du beurre dans la poêle.",
        "On étale le beurre fondu.",
        "Merci d'avoir regardé, à bientôt.",
    ),
    "zh": (
        "大家好，欢迎来到我的频道。",
        "首先，把面粉和鸡蛋混合。",
        "把牛奶倒进面粉里。",
        "把面糊搅拌均匀。",
        "接下来，把平底锅烧热。",
        "在锅里放一块黄油。",
        "把黄油抹满锅底。",
        "谢谢观看，我们下次再见。",
    ),
}


def outline(analysis):
    return [(step.start, step.caption) for step in analysis.concepts]


@pytest.mark.golden
def test_steps_begin_where_the_speech_turns(tree, narrated):
    found = tree(narrated(*SHELF))
    titles = [(10, "Mark the wall"), (30, "Drill the holes"), (50, "Mount the brackets")]
    assert outline(found) == titles
    assert found.concepts[1].evidence[0].text == "Now let's drill the holes."
    assert any("masonry bit" in action.caption for action in found.concepts[1].children)
    export(found, "youtube", out := io.BytesIO())
    assert out.getvalue().decode().splitlines()[::4] == ["0:00 Intro", "1:10 Outro"]


@pytest.mark.golden
@pytest.mark.parametrize(
    ("language", "titles"),
    [
        ("fr", ["On mélange la farine", "On chauffe la poêle"]),
        ("zh", ["把面粉和鸡蛋混合", "把平底锅烧热"]),
    ],
)
def test_captions_stay_in_the_speakers_language(language, titles, tree, narrated):
    found = tree(narrated(*PANCAKES[language], language=language))
    assert outline(found) == list(zip((5, 20), titles, strict=True))
    said = " ".join(PANCAKES[language]).lower()
    assert all(low.caption.lower() in said for step in found.concepts for low in step.children)


@pytest.mark.golden
def test_a_review_has_an_intro_and_an_outro_and_no_title_twice(tree, narrated):
    review = narrated(
        "Hello everybody, and welcome to the channel.",
        "My name is Sam.",
        "Today I'm reviewing this phone.",
        *["The battery life is long."] * 4,
        "Number two, the battery life is the same in winter.",
        *["Cold weather is no trouble for the battery life."] * 3,
        *SHELF[-3:],
    )
    found = tree(review)
    assert [step.start for step in found.concepts] == [0, 15, 35, 55]
    first, *middle, last = titles = [step.caption for step in found.concepts]
    assert (first, last, len(set(titles))) == ("Intro", "Outro", 4)
    assert "battery life" in middle[0].lower()
    assert {"cold", "winter"} & {*middle[1].lower().split()}


def test_cooks_verbs_with_no_food_are_not_cooking(tree, narrated):
    found = tree(narrated("Pour the cement in a bowl.", "Mix it well.", "Spread it on the tiles."))
    assert "not_cooking" in {warning.code for warning in found.warnings}


def test_a_title_on_screen_starts_and_names_a_step(tree, narrated):
    shown = TimedText(start=39.6, end=40, text="Going deeper")
    found = tree(replace(narrated(*SHELF), screen_text=[shown]), steps=4)
    assert (39.6, "Going deeper") in outline(found)


@pytest.mark.parametrize(
    ("shown", "title"), [("SAND THE BOARD", "Sand the board"), ("USE PVA", "USE PVA")]
)
def test_a_title_in_capitals_is_written_as_it_is_said(tree, narrated, shown, title):
    said = narrated(*SHELF, "Then sand the board.")
    found = tree(replace(said, screen_text=[TimedText(start=39.6, end=40, text=shown)]), steps=4)
    assert (39.6, title) in outline(found)


def test_a_change_of_picture_helps_to_place_a_step(tree, narrated, features):
    said = narrated(*["The sanding goes on."] * 12).transcript
    for change in (25, 35):
        found = tree(features(change, 60 - change, transcript=said, language="en"), steps=2)
        assert found.concepts[1].start == change


@pytest.mark.parametrize("count", [1, 2, 5, 9])
def test_a_number_of_steps(count, tree, narrated, features):
    for seen in (narrated(*SHELF), features(20, 70, 35, 25, 90, 30)):
        found = tree(seen, steps=count)
        assert len(found.concepts) == count
        assert "steps_differ" not in {warning.code for warning in found.warnings}


def test_more_steps_than_there_are_sentences_is_warned_of(tree, narrated):
    found = tree(narrated(*SHELF), steps=40)
    assert len(found.concepts) == len(SHELF)
    assert "steps_differ" in {warning.code for warning in found.warnings}


@pytest.mark.golden
def test_chapters_become_the_steps_with_our_actions_under_them(tree, narrated):
    found = tree(narrated(*SHELF), commentary="0:00 Hello\n0:30 Power tools!")
    assert outline(found) == [(0, "Hello"), (30, "Power tools!")]
    assert found.concepts[1].evidence[0].kind == "chapter"
    assert any("masonry bit" in action.caption for action in found.concepts[1].children)


@pytest.mark.golden
def test_a_files_unnamed_chapters_get_titles_and_yield_to_a_number_of_steps(tree, narrated):
    marks = [TimedText(start=at, end=at + 20, text=f"Chapter {at}") for at in (10, 30)]
    seen = replace(narrated(*SHELF), chapters=marks)
    assert outline(tree(seen)) == [(10, "Mark the wall"), (30, "Drill the holes")]
    assert len(tree(seen, steps=3).concepts) == 3


@pytest.mark.parametrize("name", ["clip.mp4", "clip.mkv"])
def test_a_files_chapters_survive_analysis_and_export(name, tmp_path):
    def chaptered(path, **options):
        with (target := tmp_path / f"new-{path.name}").open("wb") as out:
            export(conceptree.analyze(path, **options), "video", out, media=path)
        return target

    clip = write_clip(tmp_path / name, shots((RED, 12), rate=2), rate=2)
    twice = chaptered(chaptered(clip, commentary="0:00 Début\n0:05 Colle"))
    assert [(x.start, x.text) for x in probe(twice).chapters] == [(0, "Début"), (5, "Colle")]


@pytest.mark.golden
def test_a_subtitle_file_alone_is_an_input(tmp_path):
    cues = (f"0:0{n // 12}:{5 * n % 60}.0 --> 0:2:0.0\n{text}" for n, text in enumerate(SHELF))
    (path := tmp_path / "shelf").write_text("\n\n".join(cues), "utf-8")
    found = conceptree.analyze(path)
    assert (found.length, found.language) == (120, "en")
    assert "Drill the holes" in [step.caption for step in found.concepts]
    with pytest.raises(ConceptreeError, match="needs the video"):
        export(found, "video", io.BytesIO(), media=path)
    with pytest.raises(ConceptreeError, match="speech is turned off"):
        conceptree.analyze(path, speech=False)
