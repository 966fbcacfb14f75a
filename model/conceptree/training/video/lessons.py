"""What the writer learns from: speech, paired with the instructions that it tells.

No pair uses a step's true start or end. model/narrations/README.md gives the narrations' format.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from numpy.random import Generator

from conceptree.captions.prompts import (
    NEEDED,
    NOTHING,
    SEPARATOR,
    action_prompt,
    readable,
    step_prompt,
    title_prompt,
)
from conceptree.core.hierarchy import TimedText
from conceptree.core.text import read_text
from conceptree.language.english import topics
from conceptree.language.kitchen import things

_LONGEST_SENTENCE = 40  # words
_JOINED, _UNPUNCTUATED = 0.3, 0.2  # the shares of lines that a retelling changes so
_STEP_WORDS = (15, 60)  # said during a step
_PLAIN_ACTION = re.compile(r"\b(add|adding|pour|sprinkle|season)\b")


class Pair(NamedTuple):
    prompt: str
    answer: str


class Line(NamedTuple):
    said: str
    instructions: list[str]
    step: str  # the title of the step that it is in, if any


def read_narrations(path: Path) -> list[list[Line]]:
    narrations: list[list[Line]] = [[]]
    step = ""
    for row in read_text(path, path.stat().st_size).splitlines():
        if row.startswith("##"):
            step = row[2:].strip()
        elif row.startswith("#"):
            narrations.append([])
            step = ""
        elif row.strip():
            said, _, told = row.partition("|")
            instructions = [each.strip() for each in told.split(";") if each.strip()]
            narrations[-1].append(Line(said.strip(), instructions, step))
    return [lines for lines in narrations if lines]


def narration_pairs(lines: Sequence[Line], random: Generator | None = None) -> Iterator[Pair]:
    """Each line's instructions. With `random`, lines run together as in machine subtitles."""
    bare = random is not None and random.random() < _UNPUNCTUATED
    before, place = "", 0
    while place < len(lines):
        run = lines[place : place + 2]
        short = sum(len(line.said.split()) for line in run) <= _LONGEST_SENTENCE
        run = run if random and short and random.random() < _JOINED else run[:1]
        said = " ".join([*(line.said.rstrip(".") for line in run[:-1]), run[-1].said])
        said = re.sub(r"[,.?!](?!\d)", "", said) if bare else said
        told = [each for line in run for each in line.instructions]
        yield Pair(action_prompt(before, said), readable(SEPARATOR.join(told)) or NOTHING)
        before, place = f"{before} {said}", place + len(run)


def title_pairs(lines: Sequence[Line]) -> Iterator[Pair]:
    """Each step's title, from its actions."""
    for title, run in groupby(lines, lambda line: line.step):
        told = [x for line in run for x in line.instructions if not x.startswith(NEEDED)]
        if title and len(told) > 1:
            yield Pair(title_prompt(told), readable(title))


def summary_pairs(lines: Sequence[Line]) -> Iterator[Pair]:
    """Each step's title, from its speech."""
    for title, run in groupby(lines, lambda line: line.step):
        if title:
            yield Pair(step_prompt(" ".join(line.said for line in run)), readable(title))


def marked_pairs(
    lines: Sequence[TimedText], actions: Sequence[TimedText], random: Generator
) -> Iterator[Pair]:
    """A real transcript's sentences with their marked actions, and as many with none.

    Markers saw the picture too, and passed over some actions. A pair that would teach the writer
    to name what was not said, to drop an amount, or to miss a plain "add" is left out.
    """
    marked, unmarked, before = [], [], ""
    for line in lines:
        middle = (line.start + line.end) / 2
        texts = [each.text for each in actions if each.start <= middle < each.end]
        told = re.sub(",(?=[a-z])", ", ", readable(SEPARATOR.join(texts)))
        pair = Pair(action_prompt(before, line.text), told or NOTHING)
        before += f" {line.text}"
        if len(line.text.split()) > _LONGEST_SENTENCE:
            continue
        timed = re.search("minute|hour|degree|cup|spoon", line.text)
        if told and things(told) <= topics(pair.prompt) and (not timed or timed[0] in told):
            marked.append(pair)
        elif not told and not _PLAIN_ACTION.search(line.text):
            unmarked.append(pair)
    yield from marked
    yield from (unmarked[n] for n in random.permutation(len(unmarked))[: len(marked) + 1])


def matched_pairs(said: Sequence[str], steps: Sequence[str], random: Generator) -> Iterator[Pair]:
    """Each step with the stretch of an untimed transcript that names all its things."""
    about, sizes = [topics(each) for each in said], [len(each.split()) for each in said]
    for step in steps:
        wanted, found = topics(step), []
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
            yield Pair(step_prompt(" ".join(said[first:last])), readable(step))
