"""The preset of the shipped checkpoint, on the least data that it can learn from."""

import pytest
from PIL import Image

import conceptree
from conceptree.training.run import train
from conceptree.training.video.corpus import read_corpus
from tests.training.made_up import read_rows, write_collection, write_rows

pytestmark = [pytest.mark.slow, pytest.mark.models]

STEPS = ["crack the eggs and whisk them", "chop the onion", "melt the butter in a pan"]


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    root = tmp_path_factory.mktemp("sources")
    filmed, told = write_collection(root / "filmed", videos=7), root / "told"
    (filmed / "truth.jsonl").unlink()
    told.mkdir()
    cues = (f"{n}\n00:00:{n}0,000 --> 00:00:{n}8,000\nnow {s}\n" for n, s in enumerate(STEPS, 1))
    (told / "talk.srt").write_text("\n".join(cues), encoding="utf-8")
    item = {"duration": 50, "subtitles": "talk.srt"}
    write_rows(
        told / "items.jsonl",
        [
            {**item, "id": "known", "split": "train", "commentary": STEPS},
            {**item, "id": "held", "split": "validation", "commentary": ["grill the salmon"]},
        ],
    )
    shown = {"yellow": STEPS[0], "white": STEPS[1], "orange": "grill the salmon"}
    for colour in shown:
        Image.new("RGB", (64, 48), colour).save(told / f"{colour}.png")
    stills = [{"image": f"{colour}.png", "text": text} for colour, text in shown.items()]
    write_rows(told / "stills.jsonl", [*stills[:2], {**stills[2], "split": "validation"}])
    write_rows(root / "recipes.jsonl", [{"steps": ["Toast the bread. It smells good."]}])
    return [filmed, told, root / "recipes.jsonl"]


def test_validation_items_are_left_out(sources):
    corpus = read_corpus(sources)
    assert [item.id for item in corpus.filmed] == ["v0", "v1", "v2", "v3"]
    assert [still.text for still in corpus.stills] == STEPS[:2]
    assert corpus.commentary[0] == STEPS[0]
    assert corpus.captions() == sorted([*STEPS, "toast the bread"])


def test_what_is_missing_is_named(sources):
    with pytest.raises(conceptree.ConceptreeError, match=r"commentary.*stills\.jsonl"):
        read_corpus(sources[:1])


def test_it_learns_without_true_times_and_the_result_analyses(sources, tmp_path):
    checkpoint = train(sources, tmp_path, preset="video", epochs=12)
    first, *_, last = (row["spans"] for row in read_rows(tmp_path / "losses.jsonl"))
    assert last < first
    found = list(conceptree.analyze_all(sources[:2], checkpoint=tmp_path, split="validation"))
    assert [analysis.checkpoint for analysis in found] == [checkpoint.id] * 4
