"""What the writer learns from: prompts with their answers. None uses a step's true times."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from numpy.random import Generator

from conceptree.cooking.kitchen import things
from conceptree.language.english import stems
from conceptree.language.scripts import ends_sentence
from conceptree.language.terms import terms
from conceptree.reading.own import prompts
from conceptree.training.reader.labels import Labelled

_PASSAGE_WORDS, _LONGEST_PASSAGE = (8, 40), 72
_UNPUNCTUATED = 0.15  # the share of transcripts that lose their punctuation, as machines' often do
_ASIDES = 0.1  # the share of sentences with nothing in them that are shown
_UNNAMED = 0.2  # the share of steps that are titled without their video's subject
_STEP_WORDS = (15, 60)  # said during a step
_OFTEN_SUPPLIED = 5  # transcripts


class Pair(NamedTuple):
    prompt: str
    answer: str


def unpunctuated(words: Sequence[str]) -> list[str]:
    return [word.rstrip(",.?!;:") or word for word in words]


def supplied_stems(transcripts: Sequence[Labelled]) -> list[str]:
    """The verbs that labels often begin with, though the speaker did not say them."""
    counts: Counter[str] = Counter()
    for transcript in transcripts:
        own: set[str] = set()
        for _, label in transcript.records():
            said = transcript.words[max(label.start - prompts.CONTEXT_WORDS, 0) : label.end]
            own |= stems(label.plain.split()[0]) - stems(" ".join(said))
        counts.update(own)
    return sorted(stem for stem, count in counts.items() if count >= _OFTEN_SUPPLIED)


def general_terms(transcripts: Sequence[Labelled]) -> list[str]:
    """The words that titles often have though nobody says them, and that name no food."""
    unsaid: Counter[str] = Counter()
    foods: Counter[str] = Counter()
    for transcript in transcripts:
        titles = " ".join(title for title, _ in transcript.steps())
        unsaid.update(terms(titles) - terms(" ".join(transcript.words)))
        names = re.findall(r"\[(\w+)\]", " ".join(label.text for label in transcript.labels))
        foods.update(terms(" ".join(names)))
    return sorted(x for x, count in unsaid.items() if count >= max(_OFTEN_SUPPLIED, foods[x]))


def passage_pairs(
    transcript: Labelled, supplied: frozenset[str], random: Generator
) -> Iterator[Pair]:
    """Passages, cut differently on every call. One whose labels name what it lacks is left out."""
    words = transcript.words
    shown = unpunctuated(words) if random.random() < _UNPUNCTUATED else words
    hidden = {  # the marker may miss a correction, so half of them are left in
        place
        for label in transcript.labels
        if label.kind == "advert" or (label.kind == "withdrawn" and random.random() < 0.5)
        for place in range(label.start, label.end)
    }
    for start, end in _passages(transcript, random):
        before, passage = (
            [shown[n] for n in part if n not in hidden]
            for part in (range(start), range(start, end))
        )
        records = [(kind, x.plain) for kind, x in transcript.records() if start <= x.start < end]
        prompt = prompts.passage_prompt(before, passage)
        unsaid = stems(" ".join(text for _, text in records)) - stems(prompt) - supplied
        if passage and len(passage) <= _LONGEST_PASSAGE and not unsaid:
            yield Pair(prompt, prompts.answer_of(records))


def _passages(transcript: Labelled, random: Generator) -> Iterator[tuple[int, int]]:
    words, records = transcript.words, [label for _, label in transcript.records()]
    inside = {place for label in records for place in range(label.start + 1, label.end)}
    cuts = {n for n, word in enumerate(words, 1) if ends_sentence(word)} | {len(words)}
    cuts |= {edge for label in records for edge in (label.start, label.end)}
    edges = sorted({0, *cuts} - inside)
    starts = {label.start for label in records}
    at = 0
    while at + 1 < len(edges):
        first, most = at, random.integers(*_PASSAGE_WORDS)
        at += 1
        while (
            edges[first] in starts and edges[at] in starts and edges[at + 1] - edges[first] < most
        ):
            at += 1
        if edges[first] in starts or random.random() < _ASIDES:
            yield edges[first], edges[at]


def title_pairs(transcript: Labelled, random: Generator) -> Iterator[Pair]:
    names = (transcript.words[x.start : x.end] for x in transcript.labels if x.kind == "title")
    subject = " and ".join(" ".join(unpunctuated(name)) for name in names)
    before: list[str] = []
    for title, labels in transcript.steps():
        actions = [label.plain for label in labels]
        if title:
            prompt = prompts.title_prompt(subject * (random.random() > _UNNAMED), before, actions)
            yield Pair(prompt, prompts.readable(title))
        before = actions


def summary_pairs(said: Sequence[str], steps: Sequence[str], random: Generator) -> Iterator[Pair]:
    """Each step with the stretch of an untimed transcript that names all its things."""
    about, sizes = [stems(each) for each in said], [len(each.split()) for each in said]
    for step in steps:
        wanted, found = stems(step), []
        for first in range(len(said)):
            for last in range(first + 1, min(first + 5, len(said)) + 1):
                heard, size = frozenset().union(*about[first:last]), sum(sizes[first:last])
                if size <= _STEP_WORDS[1] and len(wanted & heard) > 1 and things(step) <= heard:
                    found.append((-len(wanted & heard), size, first, last))
        if found:
            _, size, first, last = min(found)
            aim = random.integers(*_STEP_WORDS)
            for side in random.integers(2, size=4):  # a step's span holds other talk too
                more = (max(first - 1, 0), last) if side else (first, last + 1)
                if sum(sizes[slice(*more)]) <= aim:
                    first, last = more
            yield Pair(prompts.summary_prompt(" ".join(said[first:last])), prompts.readable(step))
