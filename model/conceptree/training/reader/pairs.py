"""What the writer learns from: prompts with their answers. None uses a step's true times."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from conceptree.activities.types import type_of
from conceptree.cooking.kitchen import things
from conceptree.language.english import stems
from conceptree.language.scripts import ends_sentence
from conceptree.language.terms import terms
from conceptree.reading.own import prompts
from conceptree.training.reader.labels import (
    Chaptered,
    Labelled,
    Outlined,
    unpunctuated,
)

_PASSAGE_WORDS, _LONGEST_PASSAGE = (8, 40), 72
_UNPUNCTUATED = 0.15  # the share of transcripts that lose their punctuation, as machines' often do
_ASIDES = 0.1  # the share of sentences with nothing in them that are shown
_WITH_WORDS_TO_KEEP, _MOST_TO_KEEP = 0.5, 6  # the share of passages, and their words
_STEP_WORDS = (15, 60)  # said during a step
_OFTEN = 5  # transcripts


class Pair(NamedTuple):
    prompt: str
    answer: str


def supplied_stems(transcripts: Sequence[Labelled]) -> list[str]:
    """The verbs that labels often begin with, though the speaker did not say them."""
    counts: Counter[str] = Counter()
    for transcript in transcripts:
        own: set[str] = set()
        for _, label in transcript.records():
            said = transcript.words[max(label.start - prompts.CONTEXT_WORDS, 0) : label.end]
            own |= stems(label.plain.split()[0]) - stems(" ".join(said))
        counts.update(own)
    return sorted(stem for stem, count in counts.items() if count >= _OFTEN)


def general_terms(outlines: Sequence[Outlined]) -> list[str]:
    """The words that titles often have though no action has them, and that name no food."""
    unsaid, foods = Counter[str](), Counter[str]()
    for subject, steps in outlines:
        actions = " ".join(action for _, own in steps for action in own)
        unsaid.update(terms(" ".join(x for x, _ in steps)) - terms(f"{subject} {actions}"))
        foods.update(terms(" ".join(re.findall(r"\[(\w+)\]", actions))))
    return sorted(x for x, count in unsaid.items() if count >= max(_OFTEN, foods[x]))


def usual_types(outlines: Sequence[Outlined]) -> list[str]:
    counts = Counter(x for _, steps in outlines for x in {type_of(y, "high") for y, _ in steps})
    return sorted(x for x, count in counts.items() if x and count >= _OFTEN)


def loss_rates(transcripts: Sequence[Labelled]) -> dict[str, float]:
    """For each term, how often a record leaves it out of the words that it rests on."""
    said, lost = Counter[str](), Counter[str]()
    for transcript in transcripts:
        for _, label in transcript.records():
            own = terms(" ".join(transcript.words[label.start : label.end]))
            said.update(own)
            lost.update(own - terms(label.plain))
    return {term: (lost[term] + 1) / (count + 2) for term, count in said.items()}


def passage_pairs(
    transcript: Labelled, supplied: frozenset[str], losses: Mapping[str, float], random: Generator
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
        written = " ".join(text for _, text in records)
        prompt = prompts.passage_prompt(before, passage, _to_keep(passage, written, losses, random))
        unsaid = stems(written) - stems(" ".join([*before[-prompts.CONTEXT_WORDS :], *passage]))
        if passage and len(passage) <= _LONGEST_PASSAGE and unsaid <= supplied:
            yield Pair(prompt, prompts.answer_of(records))


def _to_keep(
    passage: Sequence[str], written: str, losses: Mapping[str, float], random: Generator
) -> list[str]:
    """Some words that the answer has, and most often those that a writer would leave out."""
    kept = [word for word in dict.fromkeys(passage) if terms(word) & terms(written)]
    if not kept or random.random() > _WITH_WORDS_TO_KEEP:
        return []
    odds = np.array([max(losses.get(x, 0.5) for x in terms(word)) for word in kept]) ** 2
    count = min(len(kept), int(random.integers(_MOST_TO_KEEP)) + 1)
    return [kept[n] for n in sorted(random.choice(len(kept), count, False, odds / odds.sum()))]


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


def heading_pairs(talk: Chaptered) -> Iterator[Pair]:
    """Each chapter whose first words have something of its title."""
    for start, end in pairwise([*talk.starts, len(talk.words)]):
        asked, title = prompts.heading_prompt(" ".join(talk.words[start:end])), talk.starts[start]
        if 2 * len(terms(title) & terms(asked)) >= len(terms(title)) > 0:
            yield Pair(asked, prompts.readable(title))


def talk_of(transcript: Labelled) -> Chaptered:
    """Its steps, as chapters."""
    return Chaptered(
        transcript.words, {x.start: x.text for x in transcript.labels if x.kind == "step"}
    )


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
