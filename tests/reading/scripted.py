"""A reader that answers as a test tells it to."""

import re

import numpy as np

from conceptree.core.hierarchy import TimedText
from conceptree.language.terms import terms
from conceptree.observations.record import Observations
from conceptree.reading.chooser import instructions_by
from conceptree.reading.own.prompts import records_in
from conceptree.reading.records import Notes, Outline, Passage, Written
from conceptree.reading.script import Script


def heard(*said, **more):
    """Five seconds to a line."""
    lines = [TimedText(start=5 * n, end=5 * n + 4, text=text) for n, text in enumerate(said)]
    nothing = np.zeros(0), np.zeros((0, 0), np.float32), None
    return Observations(5.0 * len(said), *nothing, transcript=lines, language="en", **more)


class Scripted:
    """Each sentence has None for an aside, or its answers: the first, and those when asked again.

    A word in the speech is owed if it ends in "*", wanted if in "+", and void if in "~".
    `foods` are names.
    """

    supplied = terms("stir cook")
    general = terms("sauce prepare")
    usual = frozenset()

    def __init__(self, answers, foods=(), titles=(), names=()):
        self.answers = [[x] if isinstance(x, str) else x for x in answers.values()]
        self.marked = " ".join(answers).split()
        self.said = [re.sub("[*+~]", "", x) for x in answers]
        self.foods, self.offers, self.names, self.warnings = foods, titles, names, []

    def tell(self):
        seen = heard(*self.said)
        return instructions_by(self, Script.of(seen), seen.length)

    def read(self, script):
        def having(mark, words):
            return frozenset(n for n in words if mark in self.marked[n])

        passages = [
            Passage(
                words,
                _written(answers[0]),
                having("*", words),
                frozenset(words if having("not", words) else ()),
                wanted=having("+", words),
            )
            for words, answers in zip(script.sentences, self.answers, strict=True)
            if answers
        ]
        every = range(len(self.marked))
        names = [range(n, n + 1) for n in every if self.marked[n].strip(".") in self.names]
        return Notes(passages, having("~", every), names)

    def read_again(self, script, notes, lacking):
        self.asked_for = [script.texts(words) for words in lacking.values()]
        return [[*map(_written, self.answers[script.sentences.index(x)][1:])] for x in lacking]

    def outline(self, actions):
        return [Outline(0.5, list(self._foods_in(action))) for action in actions]

    def titles(self, subject, steps):
        return [[Written("action", text, 0.9) for text in self.offers] for _ in steps]

    def summaries(self, said):
        return self.titles("", said)

    def headings(self, said):
        return self.titles("", [said])[0]

    def _foods_in(self, action):
        words, at = action.replace(",", "").split(), 0
        while at < len(words):
            names = (x.split() for x in self.foods)
            size = max((len(x) for x in names if words[at : at + len(x)] == x), default=0)
            if size:
                yield range(at, at + size)
            at += size or 1


def _written(answer):
    return [Written(kind, text, 0.9) for kind, text in records_in(answer)]
