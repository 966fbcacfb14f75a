"""From a file to observations, with the real encoders."""

import numpy as np
import pytest

from conceptree.core.errors import ConceptreeError
from conceptree.core.progress import silent
from conceptree.media.probe import probe
from conceptree.observations.rows import read_rows
from conceptree.observations.screen import screen_text, steady_rows
from tests.clips import BLUE, GREEN, RED, ffmpeg, shots, spoken, titled, tone, write_clip

pytestmark = pytest.mark.models


def codes(observations):
    return [warning.code for warning in observations.warnings]


def subtitle_file(path, text, start=1):
    path.write_text(f"1\n00:00:{start:02},000 --> 00:00:{start + 2:02},000\n{text}\n", "utf-8")
    return path


def test_three_colours(base, observed):
    stages = []
    found = observed(base, progress=lambda stage, fraction: stages.append((stage, fraction)))
    assert (found.length, found.cuts, codes(found)) == (30, [10, 20], ["no_speech"])
    assert (found.transcript, found.language, found.screen_text) == ([], None, [])
    assert np.linalg.norm(found.embeddings, axis=1) == pytest.approx(1, abs=0.01)
    changes = np.flatnonzero(np.diff(found.embeddings, axis=0).any(axis=1))
    assert found.times[changes] == pytest.approx([10, 20], abs=0.5)
    fractions = [fraction for stage, fraction in stages if stage == "frames"]
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1


def test_a_second_call_decodes_nothing_and_a_broken_cache_is_mended(base, observed, tmp_path):
    first = observed(base)
    (copy := tmp_path / "another name").write_bytes(base.read_bytes())
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr("conceptree.media.isolation._idle")
        second = observed(copy, detail=2, commentary="stir")
    assert np.array_equal(first.embeddings, second.embeddings)

    for entry in (tmp_path / "cache").glob("*/*"):
        entry.write_bytes(entry.read_bytes()[:1])
    assert np.array_equal(first.embeddings, observed(base).embeddings)


@pytest.mark.parametrize("seconds", [0.1, 15])
def test_a_still_picture_has_one_embedding(seconds, tmp_path, observed):
    found = observed(write_clip(tmp_path / "still.mp4", shots((RED, seconds))))
    assert found.length == seconds
    assert (len(np.unique(found.embeddings, axis=0)), found.cuts) == (1, [])


@pytest.mark.parametrize("length", [12, 90, 300])
def test_a_one_second_shot_survives(length, tmp_path, observed):
    frames = shots((RED, 6.2), (GREEN, 1), (RED, length - 7.2), rate=5)
    found = observed(write_clip(tmp_path / "brief.mp4", frames, rate=5))
    unlike = found.times[found.embeddings @ found.embeddings[0] < 0.99]
    assert len(unlike) > 0
    assert 6.2 <= unlike[0] <= unlike[-1] < 7.2


def test_drafts_span_the_video_and_leave_the_result_alone(tmp_path, observed):
    path = write_clip(tmp_path / "long.mp4", shots((RED, 30), (GREEN, 30), (BLUE, 30)))
    drafts = []
    found = observed(path, on_draft=drafts.append)
    assert len(drafts) > 1
    assert len(drafts[0].times) < len(drafts[-1].times) < len(found.times)
    for draft in drafts:
        assert draft.times[-1] > 80
        assert (np.diff(draft.times) > 0).all()
        assert draft.embeddings[-1] @ found.embeddings[-1] > 0.99
    for entry in (tmp_path / "cache").glob("*/frames*"):
        entry.unlink()
    assert np.array_equal(observed(path).embeddings, found.embeddings)


def test_progress_can_stop_the_work(base, observed):
    def stop(stage, fraction):
        if fraction > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        observed(base, progress=stop)
    assert observed(base).cuts == [10, 20]


@pytest.mark.programs
def test_speech_is_on_the_videos_clock(tmp_path, observed):
    first = spoken("First we put the water in the pan and wait for ten minutes.")
    second = spoken("Now you can add the chicken and the potatoes.")
    # The second sentence lies across the minute at which voice detection starts afresh.
    sound = np.concatenate([first, np.zeros(54 * 16000 - len(first)), second])
    path = write_clip(
        tmp_path / "late.mkv", shots((RED, 70)), sound=sound, sound_from=5, sound_codec="flac"
    )
    found = observed(path)
    assert (found.language, codes(found)) == ("en", [])
    starts = {
        word: line.start
        for line in found.transcript
        for word in ("water", "chicken")
        if word in line.text
    }
    assert starts == pytest.approx({"water": 5, "chicken": 59}, abs=1)
    assert [word.text for word in found.words] == [
        word for line in found.transcript for word in line.text.split()
    ]
    (chicken,) = (word for word in found.words if word.text == "chicken")
    assert 59.5 < chicken.start < chicken.end < 61.5
    assert observed(path).words == found.words
    assert observed(path, speech=False).transcript == []


@pytest.mark.programs
def test_sound_alone_in_another_language(tmp_path, observed):
    sound = spoken("Buenos días a todos. Hoy vamos a cocinar una tortilla de patatas.", "es")
    found = observed(write_clip(tmp_path / "radio.m4a", [], sound=sound))
    assert (len(found.times), codes(found), found.language) == (0, ["no_picture"], "es")
    assert "vamos" in " ".join(line.text for line in found.transcript)


@pytest.mark.parametrize("kind", ["silence", "music", "noise"])
def test_no_words_are_invented(kind, tmp_path, observed):
    fading = np.exp(-np.arange(8000) / 3000)
    notes = [262, 330, 392, 523, 440, 349, 294, 392] * 2
    sound = {
        "silence": np.zeros(8 * 16000),
        "music": np.concatenate([(tone(0.5, n) + tone(0.5, 1.5 * n)) * fading for n in notes]),
        "noise": np.random.default_rng(0).normal(0, 0.1, 8 * 16000),
    }[kind]
    found = observed(write_clip(tmp_path / "sound.m4a", [], sound=sound))
    assert (found.transcript, codes(found)) == ([], ["no_picture", "no_speech"])


@pytest.mark.programs
def test_a_subtitle_file_comes_first_then_the_track_in_the_wanted_language(
    base, tmp_path, observed
):
    english = subtitle_file(tmp_path / "en.srt", "Add the oil to the pan")
    spanish = subtitle_file(tmp_path / "es.srt", "Añade el aceite a la sartén")
    inputs = ("-i", base, "-i", english, "-i", spanish, "-map", 0, "-map", 1, "-map", 2)
    tags = ("-metadata:s:s:0", "language=eng", "-metadata:s:s:1", "language=spa")
    ffmpeg(*inputs, "-c:v", "copy", *tags, path := tmp_path / "tracks.mkv")

    def heard(**options):
        found = observed(path, **options)
        return [(line.start, line.end, line.text) for line in found.transcript], found.language

    assert heard() == ([(1, 3, "Add the oil to the pan")], "en")
    assert heard(language="es-MX") == ([(1, 3, "Añade el aceite a la sartén")], "es")
    french = subtitle_file(tmp_path / "fr.srt", "Ajoutez le sel et le poivre")
    assert heard(subtitles=french, language="en") == ([(1, 3, "Ajoutez le sel et le poivre")], "fr")


def test_subtitles_of_a_longer_video_are_warned_of(base, tmp_path, observed):
    found = observed(base, subtitles=subtitle_file(tmp_path / "late.srt", "Serve", start=40))
    assert (found.transcript, codes(found)) == ([], ["subtitles_mismatch", "no_speech"])


def test_an_unknown_language_is_refused(base, observed):
    with pytest.raises(ConceptreeError, match="klingon"):
        observed(base, language="klingon")


def test_titles_are_read_whether_or_not_somebody_speaks(tmp_path, observed):
    texts = ["Peel the carrots", "", "Add 2 cups of flour", "Bake at 350 F"]
    frames = shots(*((titled(text, watermark="Kitchen Channel"), 4) for text in texts), rate=2)
    path = write_clip(tmp_path / "titles.mp4", frames, rate=2)
    found = [(line.start, line.end, line.text) for line in observed(path).screen_text]
    assert [text for _, _, text in found] == [text for text in texts if text]
    assert found[-1][:2] == pytest.approx((12, 16), abs=0.5)

    (subtitles := tmp_path / "talk.srt").write_text("00:00:00,0 --> 00:00:12,0\nHello", "utf-8")
    assert observed(path, subtitles=subtitles).screen_text == observed(path).screen_text


def test_brief_labels_are_read_and_print_that_moves_is_not(tmp_path, observed):
    labels = ["1 tsp cumin", "2 tsp cumin", "2 bay leaves"]
    frames = shots(*((titled(label), 0.6) for label in labels))
    packet = titled("Best Flour")
    frames += [(1.8 + n / 10, np.roll(packet, (3 * n, 5 * n), (0, 1))) for n in range(15)]
    found = observed(write_clip(tmp_path / "quick.mp4", frames)).screen_text
    assert [line.text for line in found] == labels
    assert [line.start for line in found] == pytest.approx([0, 0.6, 1.2], abs=0.21)


def test_burned_in_captions_are_no_screen_text(tmp_path, observed):
    texts = ["Peel the carrots", "and slice them", "then boil them"]
    path = write_clip(tmp_path / "captioned.mp4", shots(*((titled(text), 1) for text in texts)))
    (said := tmp_path / "said.srt").write_text(
        f"00:00:00,0 --> 00:00:03,0\n{' '.join(texts)}", "utf-8"
    )
    assert len(observed(path).screen_text) == 3
    assert observed(path, subtitles=said).screen_text == []


def test_the_amounts_that_a_real_short_prints(real_data):
    path = real_data / "shorts" / "carnitas.webm"
    media = probe(path)
    lines = screen_text(steady_rows(read_rows(path, media, silent)), media.length)
    assert sum(line.text[0].isdigit() for line in lines) == 11
    assert len(lines) <= 13  # and not the cooker's display, or the letters on a cap
