"""Our own reader, for English. The marker finds what is told, the writer words it, and the titler
says what each step is for.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, compress, groupby, pairwise, starmap
from typing import NamedTuple, Self

import numpy as np
from better_profanity import profanity

from conceptree.core.hierarchy import Notice
from conceptree.language.negation import is_denial
from conceptree.language.numbers import is_quantity, is_unit
from conceptree.reading.own import prompts
from conceptree.reading.own.adapter import Adapter
from conceptree.reading.own.marker import Chances, Marker
from conceptree.reading.own.marks import Marks
from conceptree.reading.own.titler import Titler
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
    wanted: float = 0.6  # of each of those, for the writer to be asked again for a word
    idle: float = 0.1  # below it, a word tells nothing
    forbids: float = 0.5  # for a sentence with a "not" to be a caution
    warns: float = 0.85  # for any other, since "if it is bad, call for help" is something to do
    void: float = 0.5
    parts: float = 0.5  # for a sentence to be read apart from the one before it
    food: float = 0.5  # for a word of an action to be in an ingredient's name
    new_name: float = 0.75  # for an ingredient to start with no comma before it
    whole_name: float = 0.9  # and for the word before it to be one by itself
    title: float = 0.4
    another_title: float = 0.7  # of a second dish, since people name the first again and again
    doubtful: float = 0.65  # the writer's likelihood, below which an answer is taken for none
    longest: int = 56  # words, above which a run-on sentence is cut


THRESHOLDS = Thresholds()
_SUREST = 4  # words, by which a sentence is judged to tell something
_BEAMS, _HEADINGS, _SUMMARIES = 3, 6, 8


@dataclass
class OwnReader:
    marker: Marker
    writer: Writer
    titler: Titler
    supplied: frozenset[str]
    general: frozenset[str] | None
    usual: frozenset[str]
    thresholds: Thresholds = field(default_factory=lambda: THRESHOLDS)
    warnings: list[Notice] = field(default_factory=list)

    @classmethod
    def of(cls, weights: ReaderWeights, titler: Adapter) -> Self:
        config = weights.config
        known = frozenset(config.supplied), frozenset(config.general), frozenset(config.usual)
        return cls(Marker(weights.marker), Writer(weights.writer), Titler(titler), *known)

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
        standing = ~void & [bool(terms) for terms in script.terms]
        kept = marks.kept * standing / self._least_kept(script, marks)
        owed, wanted = kept > 1, kept > self.thresholds.wanted
        spans = list(self._passages(script, marks, void, wanted))
        warns = np.zeros(len(void), bool)
        for sentence in script.sentences:
            if any(map(is_denial, script.texts(sentence))):
                warns[sentence] = marks.caution[sentence] > self.thresholds.forbids
            else:
                warns[sentence] = marks.caution[sentence].mean() > self.thresholds.warns
        kinds = owed, warns, marks.kept < self.thresholds.idle, wanted
        first = self._answers(script, notes, dict.fromkeys(spans, ()), 1)
        for span, (answer,) in zip(spans, first, strict=True):
            passage = Passage(span, [], *(frozenset(compress(span, x[span])) for x in kinds))
            written = _written(answer, passage)
            notes.passages.append(passage._replace(written=written * self._is_sure(written)))
        # An obscenity by itself is a dish's name misheard, and must not head the page.
        names = self._names(script, marks, void, spans)
        names = [x for x in names if len(x) > 1 or not profanity.contains_profanity(script.text(x))]
        turns = [marks.step[sentence.start] for sentence in script.sentences]
        return notes._replace(names=names, turns=turns)

    def read_again(
        self, script: Script, notes: Notes, lacking: Mapping[range, Sequence[int]]
    ) -> list[list[list[Written]]]:
        """With the words to keep: by a wider search, and then each sentence by itself."""

        def within(span: range) -> list[range]:
            own = script.sentences_of(span)
            parts = [range(max(x.start, span.start), min(x.stop, span.stop)) for x in own]
            return parts if len(parts) > 1 else []

        parts = {x: [n for n in lacking[span] if n in x] for span in lacking for x in within(span)}
        alone = dict(zip(parts, self._answers(script, notes, parts, 1), strict=True))
        known, found = {passage.words: passage for passage in notes.passages}, []
        for span, answers in zip(
            lacking, self._answers(script, notes, lacking, _BEAMS), strict=True
        ):
            apart = [x for part in within(span) for x in _written(alone[part][0], known[span])]
            every = (*(_written(answer, known[span]) for answer in answers), apart)
            found.append([x for x in every if x and self._is_sure(x)])
        return found

    def outline(self, actions: Sequence[str]) -> list[Outline]:
        each = [f"{action}.".split() for action in actions]
        marks = self.marker.marks("Actions:", [word for words in each for word in words])
        listed = np.array([True, *(not word[-1].isalnum() for words in each for word in words)])
        after_a_name = np.roll(marks.ingredient, 1) > self.thresholds.whole_name
        begins = listed[:-1] | (after_a_name & (marks.new_ingredient > self.thresholds.new_name))
        foods = marks.ingredient > self.thresholds.food
        return [
            Outline(float(marks.step[own][0]), _runs(foods[own], begins[own]))
            for own in starmap(slice, pairwise([0, *accumulate(map(len, each))]))
        ]

    def titles(self, subject: str, steps: Sequence[Sequence[str]]) -> list[list[Written]]:
        return [
            [Written(*x, chance) for text, chance in offers for x in prompts.records_in(text)[:1]]
            for offers in self.titler.titles(subject, steps)
        ]

    def headings(self, said: str) -> list[Written]:
        """Each one's confidence is its whole probability, so that they can be added up."""
        (answers,) = self.writer.answers([prompts.heading_prompt(said)], _HEADINGS)
        return [x._replace(confidence=y.probability) for y in answers for x in _written(y)[:1]]

    def summaries(self, said: Sequence[str]) -> list[list[Written]]:
        return [
            [written for answer in answers for written in _written(answer)[:1]]
            for answers in self.writer.answers(list(map(prompts.summary_prompt, said)), _SUMMARIES)
        ]

    def _is_sure(self, answer: Sequence[Written]) -> bool:
        return all(record.confidence >= self.thresholds.doubtful for record in answer)

    def _answers(
        self, script: Script, notes: Notes, keep: Mapping[range, Sequence[int]], count: int
    ) -> list[list[Answer]]:
        """For each passage, with the words to keep."""

        def standing(places: Sequence[int]) -> list[str]:
            return script.texts(place for place in places if place not in notes.void)

        before = (range(max(x.start - 2 * prompts.CONTEXT_WORDS, 0), x.start) for x in keep)
        parts = (map(standing, each) for each in (before, keep, keep.values()))
        return self.writer.answers(list(map(prompts.passage_prompt, *parts)), count)

    def _least_kept(self, script: Script, marks: Marks[Chances]) -> Chances:
        limits = self.thresholds
        counts = [any(is_quantity(x) or is_unit(x) for x in terms) for terms in script.terms]
        least = np.where(marks.ingredient > 0.5, limits.kept_name, limits.kept)
        least = np.where(marks.caution > limits.forbids, limits.kept_caution, least)
        return np.where(counts, limits.kept_number, least)

    def _passages(
        self, script: Script, marks: Marks[Chances], void: Chances, wanted: Chances
    ) -> Iterator[range]:
        """Sentences that tell something, each with the next if a record seems to go on there.

        Given more at once, the writer joins what does not belong together.
        """
        limits = self.thresholds
        starts = [x.start for x in script.sentences[1:] if marks.opens[x.start] > limits.parts]
        for run in pairwise([0, *starts, len(script.words)]):
            for span in self._cut(range(*run), marks.opens):
                told = np.sort(np.minimum(marks.told[span], 1 - void[span]))[-_SUREST:]
                if told.mean() > limits.told or wanted[span].any():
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
