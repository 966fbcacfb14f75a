import pytest

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import TimedText
from conceptree.language.codes import language_of
from conceptree.media.subtitles import is_subtitle_file, read_subtitles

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


def ttml(body, settings="", year="ns/ttml"):
    space = f"http://www.w3.org/{year}"
    head = f'<?xml version="1.0"?>\n<tt xmlns="{space}" xmlns:ttp="{space}#parameter" {settings}>'
    return f"{head}<body><div>{body}</div></body></tt>"


TWO = "<p {}>Sauté\n  the<br/><span>jalapeño</span></p><p {}>350</p>"
CLOCKED = TWO.format('begin="00:00:01.000" end="00:00:03.000"', 'begin="4.5s" end="6s"')
STRUCTURED = {
    "ttml": ttml(CLOCKED),
    "dfxp": ttml(CLOCKED, year="2006/10/ttaf1"),
    "ticks": ttml(
        TWO.format('begin="10t" end="30t"', 'begin="45t" end="60t"'), 'ttp:tickRate="10"'
    ),
    "frames": ttml(
        TWO.format('begin="30f" end="90f"', 'begin="00:00:04:15" end="00:00:06:00"'),
        'ttp:frameRate="30"',
    ),
    "nested, with dur": ttml(
        '<div begin="1s">' + TWO.format('dur="2s"', 'begin="3.5s" dur="1500ms"') + "</div>"
    ),
    "timed spans": ttml(
        '<p><span begin="1s" end="3s">Sauté the jalapeño</span> '
        '<span begin="4.5s" end="6s">350</span></p>'
    ),
    "json3": '{"wireMagic": "pb3", "events": [{"tStartMs": 0, "dDurationMs": 9000, "id": 1}, '
    '{"tStartMs": 1000, "dDurationMs": 2000, "segs": [{"utf8": "Sauté"}, '
    '{"utf8": " the jalapeño"}]},'
    '{"tStartMs": 2900, "aAppend": 1, "segs": [{"utf8": "\\n"}]},'
    '{"tStartMs": 4500, "dDurationMs": 1500, "segs": [{"utf8": "350"}]}]}',
    "srv3": '<timedtext format="3"><body><p t="1000" d="2000"><s>Sauté</s><s t="300"> the jalapeño'
    '</s></p><p t="2900" a="1">\n</p><p t="4500" d="1500">350</p></body></timedtext>',
    "srv1": '<transcript><text start="1" dur="2">Saut&amp;#233; the jalapeño</text>'
    '<text start="4.5" dur="1.5">350</text></transcript>',
}


@pytest.mark.parametrize("name", STRUCTURED)
def test_ttml_and_youtubes_formats(name, read):
    assert read(STRUCTURED[name]) == BOTH_LINES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_subtitle_file_is_known_by_its_content(encoding, tmp_path):
    path = tmp_path / "nameless"
    for text in (FORMATS | STRUCTURED).values():
        path.write_text(text, encoding)
        assert is_subtitle_file(path), text
    for text in ("0:00 Intro\n0:45 Glue", "1. e4 e5", "<html><tt>a</tt></html>", "{}"):
        path.write_text(text, encoding)
        assert not is_subtitle_file(path), text


@pytest.mark.parametrize(
    ("shown", "said"),
    [
        ("CHEF: Chop the onion.", "Chop the onion."),
        ("- MAN 2: Ready?\n-Yes.", "Ready? Yes."),
        ("(oil sizzling)\nFry it (laughs) gently.", "Fry it gently."),
        ("[upbeat music\ncontinues] Stir.", "Stir."),
        ("♪ la la,\nmy sunny day ♪\nStir.", "Stir."),
        ("♪ la la\nStir.", "Stir."),
        ("&gt;&gt; Chop it. &gt;&gt; And this?", "Chop it. And this?"),
        ("Add the flour (about a cup).", "Add the flour (about a cup)."),
        ("STEP 2: Sand it.", "STEP 2: Sand it."),
        ("Remember: sand it.", "Remember: sand it."),
        ("Set it to\n-5 degrees.", "Set it to -5 degrees."),
    ],
)
def test_only_what_is_said_is_kept(shown, said, read):
    assert read(cues((0, 2, shown))) == [(0, 2, said)]


def test_a_name_that_comes_again_is_a_speaker(read):
    text = cues((0, 2, "Ann: Sand it down."), (3, 5, "Ann: Then paint it."))
    assert [line[2] for line in read(text)] == ["Sand it down.", "Then paint it."]


ENGLISH = ["Chop the onion and the garlic.", "Fry the onion in olive oil."]
TRANSLATED = {
    "zh": ["把洋葱和大蒜切碎。", "用橄榄油把洋葱炒香。"],
    "es": ["Pica la cebolla y el ajo.", "Fríe la cebolla en aceite de oliva."],
}


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize("between", ["\n", "\n\n00:0{0}.000 --> 00:0{1}.000\n"])
def test_of_two_languages_in_a_cue_one_is_kept(language, between, tmp_path):
    pairs = zip((0, 4), ENGLISH, TRANSLATED[language], strict=True)
    rows = [(at, at + 3, upper + between.format(at, at + 3) + lower) for at, upper, lower in pairs]
    (path := tmp_path / "both.vtt").write_text(cues(*rows), "utf-8")
    assert [line.text for line in read_subtitles(path)] == ENGLISH
    assert [line.text for line in read_subtitles(path, language)] == TRANSLATED[language]


@pytest.mark.parametrize(
    "rows",
    [
        ["Corta la cebolla\nem juliana", "Añade el aceite\ncom cuidado"],
        ["Now we add the\npasta e fagioli con pancetta"],
        ["Añade el aceite de oliva\nal dente"],
    ],
)
def test_a_wrapped_sentence_is_not_two_languages(rows, read):
    text = cues(*((3 * n, 3 * n + 2, row) for n, row in enumerate(rows)))
    assert [line[2] for line in read(text)] == [row.replace("\n", " ") for row in rows]


def test_a_line_ends_where_the_next_starts(read):
    text = cues(
        (0, 10, "first we chop it"), (5, 15, "and then we fry it"), (10, 20, "now we eat it")
    )
    assert [line[:2] for line in read(text)] == [(0, 5), (5, 10), (10, 20)]


def test_readings_and_signs_are_not_speech(read):
    readings = [(n, n + 1, f"F/2.8, ISO 1{n}0, GPS (10.00{n}, 20.5)") for n in range(5)]
    assert read(cues(*readings)) == []
    sign = "Dialogue: 0,0:00:07.00,0:00:09.00,Signs,,0,0,0,,{\\pos(9,9)}Bakery\n"
    assert read(FORMATS["substation"] + sign) == BOTH_LINES
