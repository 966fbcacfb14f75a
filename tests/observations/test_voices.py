"""Every voice is heard: whatever its level, its track, its language and its pace."""

import numpy as np
import pytest

from conceptree.core.progress import silent
from conceptree.media.isolation import in_child
from conceptree.media.probe import probe
from conceptree.media.sound import RATE, mono_pieces
from conceptree.observations import transcription, voice
from tests.clips import ffmpeg, spoken, tone, write_clip

pytestmark = pytest.mark.models

SAID = "First we put the water in the pan and wait for ten minutes."


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return write_clip(tmp_path_factory.mktemp("voices") / "plain.m4a", [], sound=spoken(SAID))


def heard_in(path, language=None, size="auto"):
    return transcription.transcribe(path, probe(path), size, language, silent)


@pytest.mark.programs
def test_a_brief_order_is_kept_with_its_thanks(tmp_path):
    sound = spoken("Boil for twenty minutes. Thanks for watching!")
    for size in ("auto", "base"):
        heard = heard_in(write_clip(tmp_path / "brief.m4a", [], sound=sound), size=size)
        assert "minutes" in heard.lines[0].text
        assert (heard.language, heard.unheard) == ("en", [])


def test_english_with_an_accent_is_not_translated(real_data):
    heard = heard_in(real_data / "how-to" / "bleeding.mp4")
    assert heard.language == "en"
    assert "apply pressure directly to the wound" in " ".join(x.text for x in heard.lines)


def test_a_language_that_parakeet_lacks_goes_to_whisper(real_data):
    heard = heard_in(real_data / "video" / "cooking" / "not_cooking_korean.mp4")
    assert heard.language == "ko"
    assert "119" in " ".join(line.text for line in heard.lines)


@pytest.mark.programs
def test_people_talking_at_once_give_no_transcript_but_a_warning(tmp_path, observed):
    talk = {
        "en-us": "I told her we would be there on Sunday but the car would not start",
        "en-gb+f3": "did you see the game last night it was really something",
        "en-us+m3": "the train was late again so I walked all the way home",
        "en+f2": "nobody knows where he put the keys to the garage",
    }
    room = np.mean([np.resize(spoken(text, who), 4 * RATE) for who, text in talk.items()], 0)
    found = observed(write_clip(tmp_path / "room.m4a", [], sound=room), language="en")
    assert (found.transcript, found.warnings[-1].code) == ([], "unheard_speech")
    assert "from 0:00:00 to 0:00:0" in found.warnings[-1].message


def test_onlookers_in_a_real_kitchen_give_no_transcript(real_data):
    assert heard_in(real_data / "video" / "cooking" / "flipping_pancake.mkv").words == []


@pytest.mark.programs
def test_channels_that_cancel_are_heard_as_those_that_agree(plain, tmp_path):
    def mixed(pan):
        ffmpeg("-i", plain, "-af", f"pan=stereo|c0=c0|c1={pan}", path := tmp_path / "both.wav")
        return np.concatenate(list(in_child(mono_pieces, path, probe(path), 0)))

    assert np.abs(mixed("c0")).max() > 0.3
    assert mixed("-1*c0") == pytest.approx(mixed("c0"), abs=0.001)


@pytest.mark.programs
def test_soft_speech_is_found_after_loud_music():
    sound = np.concatenate([tone(3), np.zeros(6 * RATE), spoken(SAID) / 200]).astype(np.float32)
    (passage,) = voice.passages([sound])
    assert passage.voice[0][0] == pytest.approx(9, abs=0.5)
    assert passage.seconds > 3


@pytest.mark.programs
@pytest.mark.parametrize(("first", "language"), [("de", "en"), (None, None)])
def test_the_track_in_the_wanted_language_else_one_with_speech(first, language, plain, tmp_path):
    sound = spoken("Die Zwiebel hacken, dann in Öl anbraten.", first) if first else tone(4)
    other = write_clip(tmp_path / "other.m4a", [], sound=sound)
    tags = ("-metadata:s:a:0", "language=ger", "-metadata:s:a:1", "language=eng")
    path = tmp_path / "two.mkv"
    ffmpeg("-i", other, "-i", plain, "-map", 0, "-map", 1, "-c", "copy", *tags, path)
    heard = heard_in(path, language)
    assert heard.language == "en"
    assert "water" in heard.lines[0].text


@pytest.mark.programs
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
