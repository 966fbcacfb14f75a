"""Other tools' transcripts are ordinary input."""

import json
from pathlib import Path

import pysubs2
import pytest

from conceptree.core.errors import ConceptreeError
from conceptree.media.subtitles import is_subtitle_file, read_subtitles

FILES = Path(__file__).parents[1] / "other_tools"
LINES = [(1.0, 4.0, "Chop the onion."), (65.0, 69.0, "Fry it, gently.")]
SEGMENTS = [{"start": a, "end": b, "text": f" {text}"} for a, b, text in LINES]
OFFSETS = [{"offsets": {"from": a * 1000, "to": b * 1000}, "text": text} for a, b, text in LINES]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file"):
        path = tmp_path / name
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    return save


@pytest.mark.parametrize("name", ["whisper-output.json", "whisperx-highlight-words.srt"])
def test_whispers_files(name):
    assert is_subtitle_file(FILES / name)
    lines = read_subtitles(FILES / name)
    assert (len(lines), lines[-1].end) == (10, pytest.approx(59, abs=0.5))
    assert lines[1].text == "First, chop the onion and the garlic."


@pytest.mark.parametrize(
    "content",
    [
        "Detected language: English\n[00:01.000 --> 00:04.000]  Chop the onion.\n"
        "[01:05.000 --> 01:09.000]  Fry it, gently.\n",
        "\n[00:00:01.000 --> 00:00:04.000]   Chop the onion.\n[00:01:05.000 --> 00:01:09.000]   "
        "Fry it, gently.\n\nwhisper_print_timings: total time = 12.00 ms",
        "\x1b[32m[1.00s\xa0->\xa04.00s]\x1b[0m  Chop the onion.\n[65s -> 69s] Fry it, gently.",
        "start\tend\ttext\n1000\t4000\tChop the onion.\n65000\t69000\tFry it, gently.\n",
        'start,end,text\n1000,4000," Chop the onion."\n65000,69000," Fry it, gently."\n',
        {"text": "1. e4 and so on " * 20_000, "segments": SEGMENTS},
        {"segments": SEGMENTS, "word_segments": []},
        {"language": "en", "duration": 70, "segments": SEGMENTS},
        {"systeminfo": "AVX = 1", "transcription": OFFSETS},
        {"text": "", "chunks": [{"timestamp": [a, b], "text": text} for a, b, text in LINES]},
        SEGMENTS,
    ],
    ids=lambda content: str(content)[:20],
)
def test_a_recognisers_transcript(saved, content):
    assert is_subtitle_file(saved(content))
    assert [(x.start, x.end, x.text) for x in read_subtitles(saved(content))] == LINES


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"text": "Chop."}, "no timed segments"),
        ('{"text": "", "segments": [{"start": 1', "cut short"),
        ("[00:01.000 --> 00:04.000] Chop.\n[00:0x --> 00:09.000] Fry.", "Line 2"),
        ("start\tend\ttext\n1000\t4000\tChop.\n\t9000\tFry.", "Line 3"),
        ("start,end,text\n1,4,Chop.", "in seconds"),
    ],
)
def test_a_faulty_transcript_is_refused(saved, content, cause):
    with pytest.raises(ConceptreeError, match=cause):
        read_subtitles(saved(content))


@pytest.mark.parametrize("form", ["srt", "ass", "microdvd", "json", "mpl2", "tmp", "sami", "ttml"])
def test_whatever_works_as_subtitles_works_alone(saved, form):
    subtitles = pysubs2.SSAFile()
    subtitles.extend(pysubs2.SSAEvent(int(a * 1000), int(b * 1000), text) for a, b, text in LINES)
    if form == "sami":  # which pysubs2 only reads
        cues = (f"<SYNC Start={a * 1000:.0f}><P>{text}\n" for a, _, text in LINES)
        path = saved(f"<SAMI>\n<BODY>\n{''.join(cues)}</BODY></SAMI>")
    else:
        frame_rate = "{1}{1}25\n" * (form == "microdvd")
        path = saved(frame_rate + subtitles.to_string(form, fps=25, write_fps_declaration=False))
    assert is_subtitle_file(path)
    assert [(x.start, x.text) for x in read_subtitles(path)] == [(a, x) for a, _, x in LINES]
