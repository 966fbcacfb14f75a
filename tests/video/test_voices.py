"""Every voice is heard: whatever its level, its track, its language and its pace."""

from types import SimpleNamespace

import numpy as np
import pytest

from conceptree.core.hierarchy import TimedText
from conceptree.core.progress import silent
from conceptree.encoders import whisper
from conceptree.media.isolation import in_child
from conceptree.media.probe import probe
from conceptree.media.sound import RATE, mono_pieces
from conceptree.observations import transcription
from tests.video.clips import ffmpeg, spoken, tone, write_clip

SAID = "First we put the water in the pan and wait for ten minutes."


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return write_clip(tmp_path_factory.mktemp("voices") / "plain.m4a", [], sound=spoken(SAID))


def heard_in(path, language=None):
    heard = transcription.transcribe(path, probe(path), "base", language, silent)
    return heard.lines, heard.language


class Stenographer:
    """Stands in for Whisper, for tones: a word each half second, in the language of its pitch."""

    def __init__(self, model, samples):
        halves = samples[: len(samples) // 8000 * 8000].reshape(-1, 8000)
        self.spoken = ["de" if np.abs(np.fft.rfft(x)).argmax() > 150 else "en" for x in halves]

    def languages(self):
        return {code: self.spoken.count(code) / len(self.spoken) for code in ("en", "de")}

    def words(self, language):
        said = [
            TimedText(start=n / 2, end=(n + 1) / 2, text=f" {code}")
            for n, code in enumerate(self.spoken)
            if code == language
        ]
        return said if len(said) <= 16 else None


@pytest.fixture
def heard_in_tones(monkeypatch):
    monkeypatch.setattr(whisper, "load", lambda size: None)
    monkeypatch.setattr(whisper, "Hearing", Stenographer)

    def run(*stretches):
        voiced = [(15 * n * RATE, tone(*each)) for n, each in enumerate(stretches)]
        passages = transcription._passages(voiced)
        return [(x.start, code) for x, code in transcription._heard(passages, "base", None)]

    return run


def test_a_passage_with_more_words_than_whisper_writes_loses_none(heard_in_tones):
    starts = np.array([start for start, _ in heard_in_tones((12, 200), (12, 200))])
    voiced = np.concatenate([np.arange(0, 11.5, 0.1), np.arange(15, 26.5, 0.1)])
    assert np.abs(voiced[:, None] - starts).min(1).max() < 1


def test_a_long_opening_does_not_fix_the_language(heard_in_tones):
    found = heard_in_tones(*[(6, 400)] * 22, *[(6, 200)] * 28)
    assert [code for _, code in found] == ["de"] * 12 * 22 + ["en"] * 12 * 28


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        ("Shop the onion and the garlic now", "Chop the onion and the garlic now", True),
        ("Shop the onion and the garlic now", "Peel, chop, dice, stir, whisk", False),
        ("Shop for a new tyre and a pump", "Chop for a new tyre and a pump", False),
    ],
)
def test_only_a_recipe_is_heard_again_and_an_echo_of_the_hint_is_dropped(first, second, kept):
    def timed(text):
        return [TimedText(start=n, end=n + 1, text=f" {x}") for n, x in enumerate(text.split())]

    hearing = SimpleNamespace(words=lambda language, hint: timed(second))
    assert transcription._as_a_recipe(hearing, timed(first)) == timed(second if kept else first)


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("Thank you. Thank you. Who is my fit?", False),
        ("Flip it now.", True),
        ("Flip it when the edges are dry. Thank you.", True),
    ],
)
def test_thanks_and_a_scrap_are_no_transcript(said, kept, plain, monkeypatch):
    words = [TimedText(start=n, end=n + 1, text=f" {x}") for n, x in enumerate(said.split())]
    monkeypatch.setattr(transcription, "_heard", lambda *_: [(word, "en") for word in words])
    lines, _ = heard_in(plain)
    assert " ".join(line.text for line in lines) == (said if kept else "")


def test_people_talking_at_once_give_no_transcript(tmp_path):
    talk = {
        "en-us": "I told her we would be there on Sunday but the car would not start",
        "en-gb+f3": "did you see the game last night it was really something",
        "en-us+m3": "the train was late again so I walked all the way home",
        "en+f2": "nobody knows where he put the keys to the garage",
    }
    room = np.mean([np.resize(spoken(text, voice), 4 * RATE) for voice, text in talk.items()], 0)
    assert heard_in(write_clip(tmp_path / "room.m4a", [], sound=room)) == ([], None)


def test_onlookers_in_a_real_kitchen_give_no_transcript(real_data):
    assert heard_in(real_data / "video" / "cooking" / "flipping_pancake.mkv") == ([], None)


def test_channels_that_cancel_are_heard_as_those_that_agree(plain, tmp_path):
    def mixed(pan):
        ffmpeg("-i", plain, "-af", f"pan=stereo|c0=c0|c1={pan}", path := tmp_path / "both.wav")
        return np.concatenate(list(in_child(mono_pieces, path, probe(path), 0)))

    assert np.abs(mixed("c0")).max() > 0.3
    assert mixed("-1*c0") == pytest.approx(mixed("c0"), abs=0.001)


def test_soft_speech_is_found_after_loud_music():
    sound = np.concatenate([tone(3), np.zeros(6 * RATE), spoken(SAID) / 200]).astype(np.float32)
    found = [(at / RATE, len(x) / RATE) for at, x in transcription._voiced([sound])]
    assert found[0][0] == pytest.approx(9, abs=0.5)
    assert sum(seconds for _, seconds in found) > 3


@pytest.mark.parametrize(("first", "language"), [("de", "en"), (None, None)])
def test_the_track_in_the_wanted_language_else_one_with_speech(first, language, plain, tmp_path):
    sound = spoken("Die Zwiebel hacken, dann in Öl anbraten.", first) if first else tone(4)
    other = write_clip(tmp_path / "other.m4a", [], sound=sound)
    tags = ("-metadata:s:a:0", "language=ger", "-metadata:s:a:1", "language=eng")
    path = tmp_path / "two.mkv"
    ffmpeg("-i", other, "-i", plain, "-map", 0, "-map", 1, "-c", "copy", *tags, path)
    lines, found = heard_in(path, language)
    assert found == "en"
    assert "water" in lines[0].text


@pytest.mark.parametrize(
    ("shown", "seconds"), [("F/2.8, ISO 100, GPS (10.1, 20.5)", "2,000"), ("BAKERY", "0,200")]
)
def test_a_track_of_readings_or_signs_does_not_replace_the_speech(
    shown, seconds, plain, tmp_path, observed, monkeypatch
):
    monkeypatch.setenv("CONCEPTREE_WHISPER_SIZE", "base")
    cue = f"00:00:00,000 --> 00:00:0{seconds}\n{shown}\n\n"
    (track := tmp_path / "track.srt").write_text(f"1\n{cue}2\n{cue.replace('100', '200')}", "utf-8")
    ffmpeg("-i", plain, "-i", track, "-c", "copy", path := tmp_path / "tracked.mkv")
    assert "water" in observed(path).transcript[0].text
