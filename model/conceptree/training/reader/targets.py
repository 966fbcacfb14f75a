"""What the marker learns from: words, with the marks that their labels imply."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptree.language.scripts import ends_sentence
from conceptree.language.terms import terms
from conceptree.language.tokens import stem, tokens
from conceptree.reading.own.marks import Marks, Subject
from conceptree.training.reader.labels import Chaptered, Label, Labelled, Outlined


class Marked(NamedTuple):
    subject: Subject
    words: list[str]
    marks: NDArray[np.float32]  # (words, marks), with NaN where nothing is known


def marked_speech(transcript: Labelled) -> Marked:
    words = transcript.words
    table = np.zeros((len(words), len(Marks._fields)), np.float32)
    marks = Marks(*table.T)
    for column in (marks.opens, marks.ingredient, marks.new_ingredient, marks.step):
        column[:] = np.nan
    records = [label for _, label in transcript.records()]
    for label in records:
        own, about = slice(label.start, label.end), terms(label.plain)
        marks.told[own] = 1
        marks.caution[own] += label.kind == "caution"
        marks.kept[own] += [bool(terms(word) & about) for word in words[own]]
        marks.opens[label.start : label.end + 1] = 1
        marks.ingredient[own] = marks.new_ingredient[own] = 0
    for label in records:
        marks.opens[label.start + 1 : label.end] = 0
        for first, last in _names(label, words):
            marks.ingredient[first:last] = marks.new_ingredient[first] = 1
    for label in transcript.labels:
        if label.kind in ("withdrawn", "advert", "title"):
            getattr(marks, label.kind)[label.start : label.end] = 1
    marks.kept[marks.withdrawn > 0] = 0
    return Marked("Speech:", words, table.clip(0, 1))


def marked_talk(talk: Chaptered) -> Marked:
    """Only where its chapters start is known."""
    table = np.full((len(talk.words), len(Marks._fields)), np.nan, np.float32)
    steps = Marks(*table.T).step
    steps[[n for n, word in enumerate(talk.words[:-1], 1) if ends_sentence(word)]] = 0
    steps[[start for start in talk.starts if start]] = 1
    return Marked("Speech:", talk.words, table)


def marked_actions(outline: Outlined) -> Marked:
    """The actions and what is needed, one after another."""
    words, rows = [], []
    for _, actions in outline.steps:
        for number, action in enumerate(actions):
            for place, (word, inside, first) in enumerate(_bracketed(f"{action}.")):
                known = {"ingredient": inside, "new_ingredient": first}
                known |= {} if place else {"step": not number}
                words.append(word)
                rows.append([known.get(name, np.nan) for name in Marks._fields])
    return Marked("Actions:", words, np.array(rows, np.float32).reshape(-1, len(Marks._fields)))


def _bracketed(text: str) -> Iterator[tuple[str, bool, bool]]:
    """Each word, whether it is in brackets, and whether they open with it."""
    inside = False
    for word in text.split():
        inside |= "[" in word
        yield word.replace("[", "").replace("]", ""), inside, "[" in word
        inside &= "]" not in word


def _names(label: Label, words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Where the speaker says each of a record's ingredients."""
    said = [list(map(stem, tokens(word))) for word in words[label.start : label.end]]
    for part in label.text.split("[")[1:]:
        name = [list(map(stem, tokens(word))) for word in part.partition("]")[0].split()]
        for at in range(len(said)):
            if name and said[at : at + len(name)] == name:
                yield label.start + at, label.start + at + len(name)
