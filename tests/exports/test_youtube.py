import io
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conceptree.core.errors import ConceptreeError
from conceptree.exports import export
from tests.trees import pasta, step, video


def chapters(analysis):
    out = io.BytesIO()
    export(analysis, "youtube", out)
    return out.getvalue().decode().splitlines()


def test_an_intro_comes_before_the_first_step():
    assert chapters(pasta()) == [
        "0:00 Intro",
        "0:12 boil the pasta",
        "0:25 fry the ham",
        "0:42 serve",
    ]


def test_short_steps_are_merged_and_keep_their_captions():
    edges = [3, 6, 20, 24, 40, 57, 60]
    steps = [step(str(n), span, "abcdef"[n]) for n, span in enumerate(pairwise(edges))]
    assert chapters(video(steps)) == ["0:00 a; b", "0:20 c; d", "0:40 e; f"]


def test_too_few_steps_are_cut_at_their_actions():
    steps = [step("1", [0, 15, 45, 60], "make soup", ["chop", "boil", "blend"])]
    assert chapters(video(steps)) == ["0:00 make soup", "0:15 boil", "0:45 blend"]


def test_thirty_seconds_are_enough_and_less_is_not():
    lines = chapters(video([step("1", [0, 30], "stir")], length=30))
    assert lines == ["0:00 stir", "0:10 stir (continued)", "0:20 stir (continued)"]
    with pytest.raises(ConceptreeError) as refusal:
        chapters(video([step("1", [0, 29.9], "stir")], length=29.9))
    assert refusal.value.code == "too_short"


def test_titles_are_short_single_lines_without_brackets():
    steps = [step("1", [0, 3600], "<b>\n0:05 x"), step("2", [3661, 4000], "word " * 50)]
    first, outside, last = chapters(video(steps, length=4000))
    assert (first, outside) == ("0:00 ‹b› 0:05 x", "1:00:00 Break")
    assert last.startswith("1:01:01 word")
    assert len(last.split(" ", 1)[1]) <= 100


@settings(max_examples=300)
@given(st.floats(30, 200), st.sets(st.integers(0, 999), min_size=2, max_size=20), st.randoms())
def test_any_long_enough_video_meets_youtubes_rules(length, places, random):
    spans = list(pairwise(length * place / 1000 for place in sorted(places)))
    kept = [span for span in spans if random.random() < 0.7] or spans
    lines = chapters(video([step(str(n), span, f"s{n}") for n, span in enumerate(kept)], length))
    clocks, titles = zip(*(line.split(" ", 1) for line in lines), strict=True)
    starts = [60 * int(clock.split(":")[0]) + int(clock.split(":")[1]) for clock in clocks]
    assert starts[0] == 0
    assert len(starts) >= 3
    assert all(end - start >= 10 for start, end in pairwise([*starts, length]))
    assert all(f"s{n}" in " ".join(titles) for n in range(len(kept)))


def test_what_follows_the_last_step_is_the_outro():
    steps = [step("1", [0, 20], "Sand it"), step("2", [20, 45], "Paint it")]
    assert chapters(video(steps)) == ["0:00 Sand it", "0:20 Paint it", "0:45 Outro"]


def test_sentences_are_joined_without_their_full_stops():
    edges = [0, 5, 20, 40, 60]
    steps = [step(str(n), span, f"Do {n}.") for n, span in enumerate(pairwise(edges))]
    assert chapters(video(steps)) == ["0:00 Do 0; Do 1", "0:20 Do 2", "0:40 Do 3"]


@pytest.mark.parametrize("count", [70, 1000])
def test_the_text_fits_a_description(count):
    steps = [step(str(n), [12 * n, 12 * n + 12], "πολύ " * 30) for n in range(count)]
    lines = chapters(video(steps, length=12 * count))
    assert len("\n".join(lines).encode()) <= 5000
    assert len(lines) >= 70
    assert all("πολύ πολύ" in line for line in lines)
