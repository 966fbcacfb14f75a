import pytest

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import TimedText
from conceptree.language.codes import language_of
from conceptree.media.subtitles import read_subtitles

SUBRIP = """1
00:00:01,000 --> 00:00:03,000
Sauté the jalapeño

2
00:00:04,500 --> 00:00:06,000
350
"""
BOTH_LINES = [(1, 3, "Sauté the jalapeño"), (4.5, 6, "350")]
FORMATS = {
    "subrip": SUBRIP,
    "no blank lines": SUBRIP.replace("\n\n", "\n"),
    "double spaced": SUBRIP.replace("\n", "\n\n"),
    "trailing spaces": SUBRIP.replace("\n", " \n"),
    "markup": SUBRIP.replace(
        "Sauté the", '{\\an8}<font color="red">Saut&eacute;</font>\n<i>the</i>'
    ),
    "colour codes": SUBRIP.replace("the", "\x1b[32mthe\x1b[0m"),
    "webvtt": "WEBVTT\n\nNOTE by hand\n\nfirst\n00:01.000 --> 00:03.000 line:0\n"
    "<v Ann>Sauté the jalapeño\n\nNOTE\nmore\n\nsecond\n00:04.500 --> 00:06.000\n350\n\nNOTE end",
    "sbv": "0:00:01.000,0:00:03.000\nSauté the jalapeño\n\n0:00:04.500,0:00:06.000\n350\n",
    "substation": "[Script Info]\nScriptType: v4.00+\n[V4+ Styles]\n[Events]\n"
    "Dialogue: 0,0:00:04.50,0:00:06.00,Default,,0,0,0,,350\n"
    "Comment: 0,0:00:00.00,0:00:06.00,Default,,0,0,0,,checked\n"
    "Dialogue: 0,0:00:01.00,0:00:03.00,Default,,0,0,0,,{\\i1}Sauté\\Nthe jalapeño\n",
}


@pytest.fixture
def read(tmp_path):
    def run(text, encoding="utf-8"):
        (path := tmp_path / "nameless").write_bytes(text.encode(encoding))
        return [(line.start, line.end, line.text) for line in read_subtitles(path)]

    return run


def cues(*rows):
    blocks = (f"00:{start:06.3f} --> 00:{end:06.3f}\n{text}" for start, end, text in rows)
    return "WEBVTT\n\n" + "\n\n".join(blocks)


@pytest.mark.parametrize("name", FORMATS)
def test_formats(name, read):
    assert read(FORMATS[name]) == BOTH_LINES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_encodings(encoding, read):
    assert read(SUBRIP.replace("\n", "\r\n"), encoding) == BOTH_LINES


def test_rolling_cues_give_each_phrase_once(read):
    rolling = cues(
        (0, 2, " \nheat<00:00:01.000><c> the pan</c>"),
        (2, 2.01, "heat the pan\n "),
        (2.01, 4, "heat the pan\nthen<00:00:03.000><c> add oil</c>"),
        (4, 6, "then add oil\nand stir well"),
        (9, 10, "and stir well"),
    )
    said = ["heat the pan", "then add oil", "and stir well", "and stir well"]
    assert [text for _, _, text in read(rolling)] == said


@pytest.mark.parametrize("growing", [False, True])
def test_words_become_sentences(growing, read):
    rows, second = [], 0
    for words in (["Heat", "the", "pan."], ["Add", "the", "oil."]):
        for count, word in enumerate(words, 1):
            rows.append((second, second + 1, " ".join(words[:count]) if growing else word))
            second += 1
    assert read(cues(*rows)) == [(0, 3, "Heat the pan."), (3, 6, "Add the oil.")]


def test_short_cues_that_are_whole_instructions_stay_apart(read):
    rows = [(0, 5, "chop onions"), (5, 10, "fry them"), (10, 15, "add rice"), (15, 20, "serve")]
    assert read(cues(*rows)) == rows


def test_named_sounds_are_not_speech(read):
    text = cues((0, 1, "[Music]"), (1, 2, "♪ ♪"), (2, 3, "(sizzling)"), (3, 4, ">> [laughs] 2 < 3"))
    assert read(text) == [(3, 4, "2 < 3")]
    assert read("WEBVTT\n") == []


@pytest.mark.parametrize("text", ["", "Chop the onions.\nFry them.", "\0\1\2\0\0\0\0\0" * 9, "{}"])
def test_what_is_no_subtitles(text, read):
    with pytest.raises(ConceptreeError) as raised:
        read(text)
    assert raised.value.code == "bad_subtitles"


def test_a_broken_time_is_named(read):
    with pytest.raises(ConceptreeError, match=r"[Ll]ine 6"):
        read(SUBRIP.replace("00:00:06,000", "six"))


def test_the_size_limit(read, monkeypatch):
    monkeypatch.setenv("CONCEPTREE_MAX_SUBTITLE_BYTES", "20")
    with pytest.raises(ConceptreeError, match="limit of 20 bytes"):
        read(SUBRIP)


def test_real_files(real_data):
    lines = {p.name: read_subtitles(p) for p in (real_data / "video/subtitles").iterdir()}
    assert all(lines.values())
    assert not any("<" in line.text for file in lines.values() for line in file)
    rolling = [line.text for line in lines["youtube_rolling_1.vtt"]]
    assert len(rolling) == 58
    assert " ".join(rolling).count(rolling[1]) == 1
    assert len(lines["cooking_steak_word_level.srt"][0].text.split()) == 13
    assert lines["no-indexes.srt"] == lines["bom-utf-16-le.srt"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Sauté the jalapeño", "en"),
        ("add garam masala", "en"),
        ("mix", "en"),
        ("Ajoutez le sel", "fr"),
        ("Die Zwiebel schneiden", "de"),
        ("양파를 썰어요", "ko"),
        ("350", None),
    ],
)
def test_language_of_text(text, language):
    assert language_of([TimedText(start=0, end=1, text=text)]) == language


def test_a_character_number_of_any_length_is_no_crash(read):
    assert read(SUBRIP.replace("350", f"350&#{'1' * 5000};")) == BOTH_LINES


def test_a_drawing_is_not_speech(read):
    drawing = "Dialogue: 0,0:00:07.00,0:00:09.00,Default,,0,0,0,,{\\p1}m 0 0 l 100 0{\\p0}\n"
    assert read(FORMATS["substation"] + drawing) == BOTH_LINES
