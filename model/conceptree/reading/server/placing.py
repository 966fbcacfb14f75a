"""Where in the speech each part of a server's answer belongs: by its words, never by its say-so."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from text_to_num import alpha2digit

from conceptree.language.negation import is_denial
from conceptree.language.numbers import is_quantity
from conceptree.language.scripts import COMMAS, FULL_STOPS
from conceptree.language.terms import terms
from conceptree.language.tokens import tokens
from conceptree.reading.check import LIMITS, is_said
from conceptree.reading.records import Written
from conceptree.reading.script import Script
from conceptree.reading.server.forms import Account, Instruction

CONFIDENCE = 0.8  # a server gives none, and what passes the check is mostly right
# Beside 1 for each of a record's terms that a line has.
_FOR_A_NUMBER, _FOR_SAID_BEFORE = 0.5, 0.7
_FOR_A_SMALL_WORD, _FOR_GOING_BACK, _FOR_A_REPEAT, _FOR_EACH_LINE = 0.1, -0.6, -0.6, -0.01
_MOST_LINES = 3  # that one record rests on
_OPENING = 3  # words, by which a mark may stand for its whole line
_LONGEST_NUMBER = 7  # words
_SPELLED_IN = ("en", "es", "pt", "fr", "it", "de", "nl")  # the languages that text2num reads


class Placed(NamedTuple):
    words: range  # whole lines
    written: Written
    new_step: bool
    true: bool  # whether those words, with what came just before, bear it out


@dataclass
class Findings:
    """What answers have said of a script. Each set is of its words."""

    records: list[Placed] = field(default_factory=list)
    void: set[int] = field(default_factory=set)
    asides: set[int] = field(default_factory=set)
    foods: list[str] = field(default_factory=list)
    names: list[range] = field(default_factory=list)
    unplaced: int = 0  # records that have no word of the speech

    def add(self, other: "Findings") -> None:
        self.records += other.records
        self.void |= other.void
        self.asides |= other.asides
        self.foods += other.foods
        self.names += other.names
        self.unplaced += other.unplaced


def findings(
    script: Script, lines: Sequence[range], before: range, answer: Account, supplied: frozenset[str]
) -> Findings:
    """A mark that the answer's own records contradict is ignored: a hole is the worse fault."""
    whole = range(lines[0].start, lines[-1].stop)
    adverts, asides = (_marked(script, lines, x) for x in (answer.adverts, answer.asides))
    records = placed(script, lines, answer.instructions, supplied)
    true = [record for record in records if record.true]
    told = {n for x in true for n in x.words if script.terms[n] & terms(x.written.text)}

    def standing(marks: Sequence[tuple[range, range]]) -> Iterator[int]:
        for words, line in marks:
            opens = words.start == line.start and len(words) >= _OPENING
            if opens and told.isdisjoint(line):
                yield from line
            if told.isdisjoint(words):
                yield from words

    found = Findings(records, {*standing(adverts)}, {*standing(asides)}, answer.ingredients)
    found.unplaced = len({x.text for x in answer.instructions}) - len(records)
    for text in answer.withdrawn:
        matches = list(_matches(script, range(before.start, whole.stop), text))
        if len(matches) == 1:
            found.void |= _withdrawn(script, matches[0], true)
    found.names = sorted(
        (name for text in answer.making for name in list(_matches(script, whole, text))[:1]),
        key=lambda name: name.start,
    )
    return found


def placed(
    script: Script,
    lines: Sequence[range],
    instructions: Sequence[Instruction],
    supplied: frozenset[str],
) -> list[Placed]:
    """Each on the line that has most of its words, and on any next one that has the rest."""
    said = [_terms(script, line) for line in lines]
    earlier = [_before(script, line) - own for line, own in zip(lines, said, strict=True)]
    small = [set(tokens(script.text(line))) for line in lines]
    spelled = _spelled_numbers(script, lines)
    found: dict[tuple[int, str], Placed] = {}
    last = 0
    for instruction in instructions:
        text = _tidy(instruction.text, spelled)
        wanted, own = terms(text), set(tokens(text))
        scores = {
            number: sum(1 + _FOR_A_NUMBER * is_quantity(term) for term in shared)
            + _FOR_SAID_BEFORE * len(wanted & earlier[number])
            + _FOR_A_SMALL_WORD * len(own & small[number])
            + _FOR_GOING_BACK * (number < last)
            + _FOR_A_REPEAT * ((number, text) in found)
            + _FOR_EACH_LINE * abs(number - last)
            for number in range(len(lines))
            if (shared := wanted & said[number])
        }
        if not scores:
            continue
        last = max(scores, key=scores.__getitem__)
        words = _reach(script, lines, last, wanted - supplied)
        true = _is_true(script, words, text, supplied)
        written = Written(instruction.kind, text, CONFIDENCE)
        found[last, text] = Placed(
            words if true else lines[last], written, instruction.new_step, true
        )
    return sorted(found.values(), key=lambda record: record.words.start)


def _reach(script: Script, lines: Sequence[range], best: int, wanted: frozenset[str]) -> range:
    """A noun may come from what was said before, but a number must be in a record's own lines."""
    words = lines[best]
    lacking = wanted - _terms(script, words) - _before(script, words)
    for line in [*lines[best + 1 : best + _MOST_LINES], *lines[max(best - 1, 0) : best]]:
        # Not for another line's measure: that is a number put with the wrong thing.
        has = lacking & _terms(script, line)
        runs_on = not script.words[min(line.stop, words.stop) - 1].text.endswith(FULL_STOPS)
        rival = not runs_on and all(any(map(is_quantity, x)) for x in (has, _terms(script, words)))
        if has and not rival and (line.start == words.stop or line.stop == words.start):
            words = range(min(words.start, line.start), max(words.stop, line.stop))
            lacking -= has
    return words


def _before(script: Script, words: range) -> frozenset[str]:
    """What a record of these words may take from those before them."""
    earlier = _terms(script, range(max(words.start - LIMITS.context, 0), words.start))
    return frozenset(term for term in earlier if not is_quantity(term))


def _is_true(script: Script, words: range, text: str, supplied: frozenset[str]) -> bool:
    """Stricter than the check, which lets a caution have a denial that was never said."""
    own = script.texts(words)
    said = script.texts(range(max(words.start - LIMITS.context, 0), words.stop))
    forbids_truly = any(map(is_denial, own)) or not any(map(is_denial, text.split()))
    return forbids_truly and is_said(text, said, supplied)


def _withdrawn(script: Script, words: range, records: Sequence[Placed]) -> set[int]:
    """Only if a record follows that puts something else in their place."""
    around = script.sentences_of(words)
    taken, near = (
        _terms(script, words),
        range(around[0].start, around[-1].stop + 1),
    )
    later = [x for x in records if x.words.start in near or words.start in x.words]
    kept = terms(" ".join(x.written.text for x in later))
    rest = _terms(script, [n for x in later for n in x.words if n not in words])
    needed = (kept & taken) - rest  # "crack" of "Crack in two eggs. Make that three eggs."
    follows = any(script.terms[n] & kept for x in later for n in x.words if n >= words.stop)
    if not follows or any(map(is_quantity, needed)) or taken <= kept:
        return set()
    return {place for place in words if not script.terms[place] & needed}


def _marked(
    script: Script, lines: Sequence[range], marks: Sequence[str]
) -> list[tuple[range, range]]:
    """Each mark's words, with their line. Lines that open alike need a mark each."""
    found = []
    for text, same in groupby(sorted(marks)):
        matches = list(_matches(script, range(lines[0].start, lines[-1].stop), text))
        if len(matches) <= len(list(same)):
            found += [(x, next(line for line in lines if x.start in line)) for x in matches]
    return found


def _matches(script: Script, within: range, text: str) -> Iterator[range]:
    """Where these very words are said, whatever their case, spaces and punctuation."""
    wanted = "".join(tokens(text))
    said = ["".join(tokens(word)) for word in script.texts(within)]
    for first in (n for n, word in enumerate(said) if word and wanted.startswith(word)):
        have = ""
        for last in range(first, len(said)):
            have += said[last]
            if have == wanted:
                yield range(within[first], within[last] + 1)
            if have == wanted or not wanted.startswith(have):
                break


def _spelled_numbers(script: Script, lines: Sequence[range]) -> dict[str, str]:
    """Servers like digits: "one hundred and thirty" for "130", unless digits are said too."""
    found: dict[str, str] = {}
    if script.language not in _SPELLED_IN:
        return found
    for line in lines:
        words = [word.strip(f"{COMMAS}.!?").lower() for word in script.texts(line)]
        for first in (
            n for n, place in enumerate(line) if any(map(is_quantity, script.terms[place]))
        ):
            for last in range(first, min(first + _LONGEST_NUMBER, len(words))):
                spoken = " ".join(words[first : last + 1])
                if (digits := alpha2digit(spoken, script.language, threshold=0)).isdigit():
                    found[digits] = spoken if found.get(digits) != digits else digits
    return found


def _tidy(text: str, spelled: dict[str, str]) -> str:
    """As our own reader writes: no capital first, and no full stop."""
    text = text.rstrip("".join(FULL_STOPS) + COMMAS)
    text = re.sub(r"(?<!\S)\d+(?!\S)", lambda found: spelled.get(found[0], found[0]), text)
    return text[:1].lower() + text[1:] if text[1:2].islower() else text


def _terms(script: Script, places: Sequence[int]) -> frozenset[str]:
    return frozenset().union(*(script.terms[place] for place in places))
