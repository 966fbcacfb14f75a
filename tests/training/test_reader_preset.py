"""The preset that teaches the reader, on two labelled sentences."""

from pathlib import Path

import numpy as np
import pytest

from conceptree.core.checkpoint import find_checkpoint
from conceptree.core.errors import ConceptreeError
from conceptree.reading.own.marks import Marks
from conceptree.training.reader import pairs
from conceptree.training.reader.labels import Chaptered, read_lessons
from conceptree.training.reader.targets import marked_speech, marked_talk
from conceptree.training.run import train
from conceptree.video.shipped.model import ShippedConfig
from tests.training.made_up import read_rows, write_rows

pytestmark = [pytest.mark.slow, pytest.mark.models]

SAID = ["Fry two , sorry, three red onions.", "Do n't let them brown."]
LABELS = [
    ["step", 0, 6, "Soften the onions"],
    ["withdrawn", 1, 3],
    ["action", 0, 6, "fry three [red onions]"],
    ["caution", 6, 10, "do not let them brown"],
]


@pytest.fixture
def sources(tmp_path):
    row = {"id": "soup", "words": [0, 10], "labels": LABELS}
    write_rows(tmp_path / "labels.jsonl", [row, {**row, "split": "validation"}])
    write_rows(tmp_path / "transcripts.jsonl", [{"id": "soup", "sentences": SAID}])
    return [tmp_path / "labels.jsonl", tmp_path / "transcripts.jsonl"]


def test_labels_become_marks_and_pairs(sources):
    lessons = read_lessons(sources)
    (transcript,), (_,) = lessons.labelled, lessons.held_out
    marks = Marks(*marked_speech(transcript).marks.T)
    having = {name: np.flatnonzero(mark == 1).tolist() for name, mark in marks._asdict().items()}
    assert (having["kept"], having["withdrawn"]) == ([0, 3, 4, 5, 7, 9], [1, 2])
    assert (having["ingredient"], having["caution"]) == ([4, 5], [6, 7, 8, 9])
    found = pairs.passage_pairs(transcript, frozenset(), {}, np.random.default_rng(0))
    answers = "; ".join(pair.answer for pair in found)
    assert answers == "fry three red onions; Warning do not let them brown"


def test_the_words_to_keep_are_in_the_answer(sources):
    (transcript,), random = read_lessons(sources).labelled, np.random.default_rng(0)
    found = [x for _ in range(20) for x in pairs.passage_pairs(transcript, frozenset(), {}, random)]
    kept = [(x.prompt.partition("Keep:")[2].split(), x.answer.replace(";", "")) for x in found]
    assert 0 < sum(bool(words) for words, _ in kept) < len(kept)
    assert all({*words} <= {*answer.split()} for words, answer in kept)


def test_a_chapter_teaches_only_where_it_starts():
    talk = Chaptered(["Hi.", "It", "is", "easy.", "Now", "the", "code."], {0: "Intro", 4: "Code"})
    marks = Marks(*marked_talk(talk).marks.T)
    assert {n: x for n, x in enumerate(marks.step) if np.isfinite(x)} == {1: 0, 4: 1}
    assert np.isnan(marks.told).all()


def test_labels_without_their_transcript_are_refused(sources):
    with pytest.raises(ConceptreeError, match="transcript of soup"):
        read_lessons(sources[:1])


@pytest.mark.parametrize(
    "row",
    [
        {"outline": [["Fry", ["fry it"]]]},
        {"judged": [{"actions": ["fry it"], "title": "Fry"}]},
        {"chapters": [0]},
    ],
)
def test_no_kind_of_row_for_validation_is_learned_from(sources, tmp_path, row):
    write_rows(tmp_path / "more.jsonl", [{"id": "soup", "split": "validation", **row}])
    assert read_lessons([*sources, tmp_path / "more.jsonl"]) == read_lessons(sources)


def test_chapters_that_do_not_fit_the_commentary_are_refused(sources, tmp_path):
    write_rows(tmp_path / "more.jsonl", [{"id": "soup", "words": [0, 10], "chapters": [0, 6]}])
    with pytest.raises(ConceptreeError, match="2 chapters in soup, but its commentary has 0"):
        read_lessons([*sources, tmp_path / "more.jsonl"])


def test_a_judged_step_takes_its_quotes_from_the_transcript(sources, tmp_path):
    step = {"actions": ["fry onions", [6, 10]], "title": "Soften the onions"}
    write_rows(tmp_path / "more.jsonl", [{"id": "soup", "judged": [step]}])
    (video,) = read_lessons([*sources, tmp_path / "more.jsonl"]).judged
    assert video.actions == [["fry onions", "Don't let them brown."]]


def test_the_shipped_labels_fit_their_transcripts(real_data):
    labels = Path(__file__).parents[2] / "model" / "labels"
    lessons = read_lessons(
        [*(real_data / x for x in ("youcook2", "long-chapters", "text")), labels]
    )
    names = [
        (label.text.split("[")[1].partition("]")[0].lower(), each.words[label.start : label.end])
        for each in lessons.labelled
        for label in each.labels
        if label.kind == "need" and "[" in label.text
    ]
    assert np.mean([name in " ".join(said).lower() for name, said in names]) > 0.9


def test_it_trains_a_reader_and_keeps_the_rest_of_the_shipped_checkpoint(sources, tmp_path):
    _, shipped = find_checkpoint(None, "video").load(ShippedConfig)
    _, trained = train(sources, tmp_path / "out", preset="reader", epochs=2).load(ShippedConfig)
    same = {name for name in shipped if np.array_equal(shipped[name], trained[name])}
    assert same == {name for name in shipped if not name.startswith("reader.")}
    losses = [row["words"] for row in read_rows(tmp_path / "out/losses.jsonl") if "words" in row]
    assert losses[1] < losses[0]
