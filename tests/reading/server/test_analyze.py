"""From a file to its tree, with a server set."""

import pytest

import conceptree
from tests.clips import three_colours, write_clip
from tests.reading.server.stand_in import SPEECH, account


@pytest.mark.models
def test_a_failed_server_gives_our_own_readers_tree(server, monkeypatch):
    server.answers["read"] = "I am sorry, but I cannot help with that."
    failed = conceptree.analyze(SPEECH / "rare-words.vtt")
    monkeypatch.delenv("CONCEPTREE_LLM_URL")
    own = conceptree.analyze(SPEECH / "rare-words.vtt")
    assert (failed.concepts, failed.ingredients) == (own.concepts, own.ingredients)
    assert {x.code for x in failed.warnings} - {x.code for x in own.warnings} == {"llm_failed"}


def test_spanish_is_written_in_spanish(server, tmp_path):
    lines = [
        "Primero pelamos las patatas y las cortamos en láminas.",
        "Después batimos seis huevos en un bol grande.",
        "Mezclamos las patatas con los huevos.",
        "No tapéis la sartén.",
    ]
    cues = (f"00:{n}0.000 --> 00:{n}9.000\n{line}" for n, line in enumerate(lines))
    (path := tmp_path / "tortilla.vtt").write_text("\n\n".join(["WEBVTT", *cues]), "utf-8")
    actions = ["pelar las patatas", "cortar las patatas en láminas", "batir seis huevos en un bol"]
    actions.append("mezclar las patatas con los huevos")
    server.answers["read"] = account(
        *actions, "!no tapar la sartén", ingredients=["patatas", "huevos"]
    )
    server.answers["titles"] = lambda asked: {
        "phrases": ["Preparar las patatas"] * len(asked["parts"])
    }
    video = conceptree.analyze(path)
    assert [x.caption.lower() for step in video.concepts for x in step.children] == actions
    assert video.concepts[0].caption == "Preparar las patatas"
    assert [x.text for x in video.concepts[-1].cautions] == ["no tapar la sartén"]
    assert [x.name for x in video.ingredients] == ["patatas", "huevos"]
    assert not video.warnings


@pytest.mark.models
def test_a_silent_video_is_named_from_its_frames(server, tmp_path):
    write_clip(path := tmp_path / "silent.mp4", three_colours())
    server.answers |= {"sight": {"phrase": "472"}, "picture": {"phrase": "paint the wall"}}
    assert {step.caption for step in conceptree.analyze(path).concepts} == {"Paint the wall"}
