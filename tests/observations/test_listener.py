"""Who hears a passage and what is believed, with recognisers that follow a script."""

from types import SimpleNamespace

import numpy as np
import pytest

from conceptree.encoders import parakeet, whisper
from conceptree.encoders.words import Word, whole_words
from conceptree.media.sound import RATE
from conceptree.observations import voice
from conceptree.observations.listener import Listener
from conceptree.observations.transcription import hear

ENGLISH = "Put the water in the pan and then wait."
KOREAN = "물을 냄비에 넣고 십 분 동안 기다려 주세요."


def script(text, seconds, start=0, probability=0.99):
    """Two words a second."""
    said = np.resize(text.split(), 2 * seconds)
    return [
        Word(start=start + n / 2, end=start + (n + 1) / 2, text=f" {x}", probability=probability)
        for n, x in enumerate(said)
    ]


def within(words, samples, edge=0.0):
    """A sample's value is its second. Words nearer than `edge` to either end are lost."""
    first, last = float(samples[0]), float(samples[-1]) + 0.01
    return [
        word.model_copy(update={"start": word.start - first, "end": word.end - first})
        for word in words
        if (first + edge if first else 0) <= word.start and word.end <= last
    ]


@pytest.fixture
def run(monkeypatch):
    def heard(seconds, first=(), second=None, odds=None, size="auto", language=None, skip=False):
        """`second` has Whisper's words and their likelihood in each language."""
        asked = []

        def parakeet_words(samples):
            words = within(first, samples, edge=0.2)
            return words[:4] + words[10:] if skip and len(words) > 12 else words

        def whisper_words(size, samples, language, persist):
            asked.append(language)
            words, likelihood = second.get(language, ([], -9))
            return whisper.Written(within(words, samples), likelihood)

        clock = np.arange(seconds * RATE, dtype=np.float32) / RATE
        voiced = [
            (voice.Stretch(n * RATE, clock[n * RATE :][: 10 * RATE]), (n, min(n + 10, seconds)))
            for n in range(0, seconds, 10)
        ]
        monkeypatch.setattr(voice, "_voiced", lambda pieces: voiced)
        monkeypatch.setattr(parakeet, "words", parakeet_words)
        monkeypatch.setattr(whisper, "words", whisper_words)
        monkeypatch.setattr(whisper, "languages", lambda size, samples: odds)
        found = hear(voice.passages([]), Listener(size, language), lambda second: None)
        return SimpleNamespace(**vars(found), asked=asked)

    return heard


def test_no_word_is_lost_or_doubled_where_passages_meet(run):
    found = run(160, said := script(ENGLISH, 160))
    assert (found.words, found.language, found.unheard, found.asked) == (said, "en", [], [])


def test_a_sentence_that_was_skipped_is_heard_by_itself(run):
    assert run(20, said := script(ENGLISH, 20), skip=True).words == said


def test_voice_without_words_is_reported_with_its_time(run):
    found = run(20, script(ENGLISH, 8) + script(ENGLISH, 6, 14), {}, {"en": 0.9})
    assert found.unheard == [(8.25, 13.75)]


def test_another_language_within_a_passage_is_heard_and_the_longest_one_is_named(run):
    english, korean = script(ENGLISH, 8), script(KOREAN, 12, 8)
    found = run(20, english, {"ko": (korean, -0.4)}, {"ko": 0.99})
    assert (found.words, found.language, found.unheard) == (english + korean, "ko", [])


def test_a_doubtful_language_is_the_one_whose_words_are_likeliest(run):
    english = script(ENGLISH, 10)
    second = {"ms": (script("Letak air", 10), -0.6), "en": (english, -0.2)}
    found = run(10, second=second, odds={"ms": 0.62, "en": 0.37}, size="small")
    assert (found.words, found.language) == (english, "en")


def test_unlikely_words_in_a_doubtful_language_are_reported_and_not_kept(run):
    found = run(10, second={"hu": (script("Ha kröken", 10), -1)}, odds={"hu": 0.3})
    assert (found.words, found.language, found.unheard) == ([], None, [(0, 10)])


@pytest.mark.parametrize(("second", "kept"), [(ENGLISH, True), ("Who is my fit?", False)])
def test_unsure_words_stand_only_if_both_recognisers_hear_them(second, kept, run):
    first = script(ENGLISH, 10, probability=0.7)
    found = run(10, first, {"en": (script(second, 10, probability=0.6), -0.8)}, {"en": 0.9})
    assert (found.words, found.unheard) == ((first, []) if kept else ([], [(0, 10)]))


def test_whispers_thanks_for_a_noise_are_no_words(run):
    assert run(4, [], {"en": (script("Thank you.", 4), -0.3)}, {"en": 0.9}).words == []


@pytest.mark.parametrize("setting", [{"size": "base"}, {"language": "ko"}])
def test_a_chosen_size_or_a_language_that_parakeet_lacks_leaves_it_out(setting, run):
    korean = script(KOREAN, 10)
    assert run(10, None, {"ko": (korean, -0.4)}, {"ko": 0.9}, **setting).words == korean


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        (" Add| |1|.|5| cup|s|.", " Add| 1.5| cups."),
        (" На|режь|те| лук", " Нарежьте| лук"),
        ("切|洋葱|。|2|个", "切|洋葱。|2|个"),
    ],
)
def test_tokens_join_into_words(pieces, words):
    timed = [
        Word(start=n, end=n + 1, text=x, probability=1) for n, x in enumerate(pieces.split("|"))
    ]
    assert "|".join(word.text for word in whole_words(timed)) == words
