"""Our own reader, for English. The marker finds what is told, and the writer words it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, compress, groupby, pairwise, starmap
from typing import NamedTuple, Self

import numpy as np
from better_profanity import profanity

from conceptree.core.hierarchy import Notice
from conceptree.language.negation import is_denial
from conceptree.language.numbers import is_quantity, is_unit
from conceptree.reading.own import prompts
from conceptree.reading.own.marker import Chances, Marker
from conceptree.reading.own.marks import Marks
from conceptree.reading.own.weights import ReaderWeights
from conceptree.reading.own.writer import Answer, Writer
from conceptree.reading.records import Notes, Outline, Passage, Written
from conceptree.reading.script import Script


class Thresholds(NamedTuple):
    """On the marker's probabilities, but for the last two."""

    told: float = 0.5  # for a sentence to go to the writer, which may still find nothing in it
    kept: float = 0.9  # for a word to be owed: a quote reads worse than a record, so this is high
    kept_name: float = 0.6  # the same for an ingredient
    kept_caution: float = 0.3  # and for a word of a caution
    kept_number: float = 0.3  # and for a number or a unit, whose loss does most harm
    idle: float = 0.1  # below it, a word tells nothing
    forbids: float = 0.5  # for a sentence with a "not" to be a caution
    warns: float = 0.85  # for any other, since "if it is bad, call for help" is something to do
    void: float = 0.5
    parts: float = 0.5  # for a sentence to be read apart from the one before it
    new_name: float = 0.75  # for an ingredient to start with no comma before it
    title: float = 0.4
    another_title: float = 0.7  # of a second dish, since people name the first again and again
    particular: float = 0.85  # times the confidence of a title that rests on the subject
    longest: int = 56  # words, above which a run-on sentence is cut


THRESHOLDS = Thresholds()
_SUREST = 4  # words, by which a sentence is judged to tell something
_BEAMS, _TITLES, _SUMMARIES = 4, 4, 8


@dataclass
class OwnReader:
    marker: Marker
    writer: Writer
    supplied: frozenset[str]
    general: frozenset[str] | None
    thresholds: Thresholds = field(default_factory=lambda: THRESHOLDS)
    warnings: list[Notice] = field(default_factory=list)

    @classmethod
    def of(cls, weights: ReaderWeights) -> Self:
        unsaid = frozenset(weights.config.supplied), frozenset(weights.config.general)
        return cls(Marker(weights.marker), Writer(weights.writer), *unsaid)

    def read(self, script: Script) -> Notes:
        marks = self.marker.marks("Speech:", script.texts(range(len(script.words))))
        void = marks.withdrawn > self.thresholds.void
        # An amount is withdrawn whole, lest "a hundred and thirty grams" leave "thirty" behind.
        for place in np.flatnonzero(void[1:])[::-1]:
            counts = any(is_quantity(x) or is_unit(x) for x in script.terms[place + 1])
            goes_on = script.words[place].text[-1].isalnum()
            void[place] |= counts and goes_on and any(map(is_quantity, script.terms[place]))
        for sentence in script.sentences:
            void[sentence] |= marks.advert[sentence].mean() > self.thresholds.void
        notes = Notes([], frozenset(np.flatnonzero(void).tolist()))
        owed = (marks.kept > self._least_kept(script, marks)) & ~void
        owed &= [bool(terms) for terms in script.terms]
        spans = list(self._passages(script, marks, void, owed))
        warns = np.zeros(len(void), bool)
        for sentence in script.sentences:
            if any(map(is_denial, script.texts(sentence))):
                warns[sentence] = marks.caution[sentence] > self.thresholds.forbids
            else:
                warns[sentence] = marks.caution[sentence].mean() > self.thresholds.warns
        kinds = owed, warns, marks.kept < self.thresholds.idle
        for span, (answer,) in zip(spans, self._answers(script, notes, spans, 1), strict=True):
            passage = Passage(span, [], *(frozenset(compress(span, x[span])) for x in kinds))
            notes.passages.append(passage._replace(written=_written(answer, passage)))
        # An obscenity by itself is a dish's name misheard, and must not head the page.
        names = self._names(script, marks, void, spans)
        names = [x for x in names if len(x) > 1 or not profanity.contains_profanity(script.text(x))]
        return notes._replace(names=names)

    def read_again(
        self, script: Script, notes: Notes, passages: Sequence[range]
    ) -> list[list[list[Written]]]:
        """By a wider search, and then with each sentence by itself."""
        parts = [
            [range(max(x.start, span.start), min(x.stop, span.stop)) for x in sentences]
            for span in passages
            for sentences in [script.sentences_of(span)]
        ]
        parts = [own if len(own) > 1 else [] for own in parts]
        alone = iter(self._answers(script, notes, [x for own in parts for x in own], 1))
        known, found = {passage.words: passage for passage in notes.passages}, []
        wider = self._answers(script, notes, passages, _BEAMS)
        for span, answers, own in zip(passages, wider, parts, strict=True):
            apart = [x for _ in own for x in _written(next(alone)[0], known[span])]
            found.append([*(_written(answer, known[span]) for answer in answers), apart])
        return found

    def outline(self, actions: Sequence[str]) -> list[Outline]:
        each = [f"{action}.".split() for action in actions]
        marks = self.marker.marks("Actions:", [word for words in each for word in words])
        listed = np.array([True, *(not word[-1].isalnum() for words in each for word in words)])
        begins = listed[:-1] | (marks.new_ingredient > self.thresholds.new_name)
        return [
            Outline(float(marks.step[own][0]), _runs(marks.ingredient[own] > 0.5, begins[own]))
            for own in starmap(slice, pairwise([0, *accumulate(map(len, each))]))
        ]

    def titles(self, subject: str, steps: Sequence[Sequence[str]]) -> list[list[Written]]:
        """Asked with the subject and without, since a plain title recurs in other videos."""
        pairs = list(pairwise([(), *steps]))
        plain, own = (
            self._phrases([prompts.title_prompt(topic, *pair) for pair in pairs], _TITLES)
            for topic in ("", subject)
        )
        share = self.thresholds.particular
        return [
            [*first, *(x._replace(confidence=x.confidence * share) for x in second)]
            for first, second in zip(plain, own, strict=True)
        ]

    def summaries(self, said: Sequence[str]) -> list[list[Written]]:
        return self._phrases([prompts.summary_prompt(text) for text in said], _SUMMARIES)

    def _phrases(self, asked: Sequence[str], count: int) -> list[list[Written]]:
        return [
            [written for answer in answers for written in _written(answer)[:1]]
            for answers in self.writer.answers(asked, count)
        ]

    def _answers(
        self, script: Script, notes: Notes, spans: Sequence[range], count: int
    ) -> list[list[Answer]]:
        def standing(places: range) -> list[str]:
            return script.texts(place for place in places if place not in notes.void)

        before = (range(max(x.start - 2 * prompts.CONTEXT_WORDS, 0), x.start) for x in spans)
        asked = map(prompts.passage_prompt, map(standing, before), map(standing, spans))
        return self.writer.answers(list(asked), count)

    def _least_kept(self, script: Script, marks: Marks[Chances]) -> Chances:
        limits = self.thresholds
        counts = [any(is_quantity(x) or is_unit(x) for x in terms) for terms in script.terms]
        least = np.where(marks.ingredient > 0.5, limits.kept_name, limits.kept)
        least = np.where(marks.caution > limits.forbids, limits.kept_caution, least)
        return np.where(counts, limits.kept_number, least)

    def _passages(
        self, script: Script, marks: Marks[Chances], void: Chances, owed: Chances
    ) -> Iterator[range]:
        """Sentences that tell something, each with the next if a record seems to go on there.

        Given more at once, the writer joins what does not belong together.
        """
        limits = self.thresholds
        starts = [x.start for x in script.sentences[1:] if marks.opens[x.start] > limits.parts]
        for run in pairwise([0, *starts, len(script.words)]):
            for span in self._cut(range(*run), marks.opens):
                told = np.sort(np.minimum(marks.told[span], 1 - void[span]))[-_SUREST:]
                if told.mean() > limits.told or owed[span].any():
                    yield span

    def _cut(self, words: range, opens: Chances) -> Iterator[range]:
        longest = self.thresholds.longest
        while len(words) > longest:
            allowed = words[longest // 4 : min(longest, len(words) - longest // 4)]
            cut = allowed[int(opens[allowed].argmax())]
            yield range(words.start, cut)
            words = range(cut, words.stop)
        yield words

    def _names(
        self, script: Script, marks: Marks[Chances], void: Chances, told: Sequence[range]
    ) -> list[range]:
        """The likeliest name before the work, and any sure one that more work lies around."""
        found: list[range] = []
        runs = _runs((marks.title > self.thresholds.title) & ~void, np.zeros(len(void)))
        for done, group in groupby(runs, lambda x: sum(span.stop <= x.start for span in told)):
            name = max(group, key=lambda x: marks.title[x].sum())
            while len(name) > 1 and not script.terms[name[-1]]:
                name = name[:-1]
            while len(name) > 1 and not script.terms[name[0]]:
                name = name[1:]
            sure = marks.title[name].mean() > self.thresholds.another_title
            if not found or (sure and done < len(told) - 1):
                found.append(name)
        return found


def _runs(inside: Chances, begins: Chances) -> list[range]:
    found: list[range] = []
    for place in np.flatnonzero(inside).tolist():
        if found and found[-1].stop == place and not begins[place]:
            found[-1] = range(found[-1].start, place + 1)
        else:
            found.append(range(place, place + 1))
    return found


def _written(answer: Answer, passage: Passage | None = None) -> list[Written]:
    """A caution is one only if the marker agrees, or if it opens with a denial."""
    warns = bool(passage and passage.warns)
    return [
        Written("action" if kind == "caution" and not warns else kind, text, answer.likelihood)
        for kind, text in prompts.records_in(answer.text)
    ]
