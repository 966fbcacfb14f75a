"""Copies of a game, the oldest first, become one with the notes of them all."""

import pytest

from conceptree.games.merging import merged
from conceptree.games.writing import standard_pgn
from tests.pgns import WITH_NOTES

SITE = '[Annotator "lichess.org"]\n\n'
CASES = {
    "the most moves": (["e4 {Best.} e5", "e4 e5 f4"], "1. e4 { Best. } 1... e5 2. f4"),
    "a rewritten comment": (["e4 {Best.} e5", "e4 {Dull.} e5"], "1. e4 { Dull. } 1... e5"),
    "written back": (["e4 {Best.}", "e4 {Dull.}", "e4 {Best.}"], "1. e4 { Best. }"),
    "two annotators": ([f"{SITE}e4 {{Best.}}", "e4 {Mine.}"], "1. e4 { Best. Mine. }"),
    "two people's notes": (
        ["e4 {A.} e5 {B.} f4 {C.}", "e4 {Mine.} e5 f4"],
        "1. e4 { A. Mine. } 1... e5 { B. } 2. f4 { C. }",
    ),
    "a word changed": (
        [f"{SITE}e4 {{Look at f7 first.}}", "e4 {Look at f2 first.}"],
        "1. e4 { Look at f2 first. }",
    ),
    "clocks": (["e4?! {Why?}", "e4 {[%clk 0:01:00]}"], "1. e4 $6 { [%clk 0:01:00] Why? }"),
    "a changed mark": (["e4?? $18 $146", "e4! $14"], "1. e4 $1 $14 $146"),
    "arrows": (["e4 {[%cal Ga1a2]}", "e4 {[%cal Rb1b2]}"], "1. e4 { [%cal Ga1a2,Rb1b2] }"),
    "a longer side line": (["e4 (d4 d5)", "e4 (d4 d5 c4)"], "1. e4 ( 1. d4 d5 2. c4 )"),
    "a side line with a note": (["e4 (d4 {Old})", "e4 (d4 {New})"], "1. e4 ( 1. d4 { New } )"),
    "a side line that forks": (["e4 (d4 d5)", "e4 (d4 f5)"], "1. e4 ( 1. d4 f5 ( 1... d5 ) )"),
    "a note before a side line": (["e4 ({Or} d4)", "e4!"], "1. e4 $1 ( { Or } 1. d4 )"),
    "a line after the end": (["e4 (e4 e5)", "e4!"], "1. e4 $1 ( 1. e4 e5 )"),
    "a mended side line": (
        ["e4 (d4 Nf7 {Why})", "e4 (d4 Nf6 {Why})"],
        "1. e4 ( 1. d4 Nf6 { Why } )",
    ),
    "a mended first move of one": (["e4 (d5)", "e4 (d4)"], "1. e4 ( 1. d4 )"),
    "a typo that stays": (["e4 (d4 Nf7)", "e4!"], "1. e4 $1 ( 1. d4 { Not read: Nf7 } )"),
    "a mended game": (["e4 {Good} e5 Ke3", "e4 e5 Ke2"], "1. e4 { Good } 1... e5 2. Ke2"),
    "a slip before the bad move": (["e4 e6 Nf3 e4", "e4 d6 Nf3 e5"], "1. e4 d6 2. Nf3 e5"),
    "comments after a bad move": (
        ["e4 e5 Ke3 {Bold.}", "e4 e5 Ke2"],
        "1. e4 e5 { Not read: Ke3 (Bold.) } 2. Ke2",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_what_copies_become(case):
    copies, moves = CASES[case]
    assert standard_pgn(copies, None).split("\n\n")[1] == f"{moves} *"


def test_a_game_merged_with_its_own_export_stays_as_it_is():
    again = standard_pgn([WITH_NOTES, "e4"], None)
    assert merged([WITH_NOTES, again]).annotations == merged([WITH_NOTES]).annotations


def test_a_tag_comes_from_the_copy_that_knows_it():
    tags = merged(['[Site "Oslo"]\n[Event "Old"]\ne4', '[Site "?"]\n[Event "New"]\ne4']).tags
    assert tags == {"Site": "Oslo", "Event": "New"}
