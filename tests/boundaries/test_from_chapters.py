"""Chapters that people paste."""

import pytest

from conceptree.boundaries.from_chapters import pasted_chapters
from conceptree.core.errors import ConceptreeError


@pytest.mark.parametrize(
    "text",
    [
        "0:00 Intro\n0:30 Drill 2 holes",
        "My shelf!\nhttps://example.com\n\n00:00 - Intro\r\n00:30 – Drill 2 holes\n#diy",
        "▶ (0:00) Intro\n▶ (0:30) Drill 2 holes",
        "1. 0:00:00 | Intro\n2. 0:00:30 | Drill 2 holes",
        "- Intro: 0:00\n- Drill 2 holes 0:30",
        "0:00-0:30 Intro\n0:30-1:20 Drill 2 holes",
        "0:00\nIntro\n0:30\nDrill 2 holes",
        "0:30 Drill 2 holes\n0:00 Intro",
    ],
)
def test_chapters_as_people_paste_them(text):
    found = [(x.start, x.end, x.text) for x in pasted_chapters(text, 80)]
    assert found == [(0, 30, "Intro"), (30, 80, "Drill 2 holes")]


@pytest.mark.parametrize(
    "text",
    [
        "Boil for 0:45\nBake for 1:10",
        "8:00 Mix\n12:30 Shape",
        "1:00 pm Mix\n1:10 pm Fold",
        "0:00 a",
    ],
)
def test_a_recipes_times_are_no_chapters(text):
    assert pasted_chapters(text, 80) == []


def test_chapters_of_a_longer_video_are_refused():
    with pytest.raises(ConceptreeError, match="2:30"):
        pasted_chapters("0:00 Intro\n2:30 Drill", 80)
