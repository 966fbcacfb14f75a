"""What the check may demand of a server: all that it neither marked nor put in a record."""

from collections.abc import Iterator, Sequence

from conceptree.language.negation import denied, is_denial
from conceptree.language.numbers import is_quantity, is_unit
from conceptree.language.terms import terms
from conceptree.language.vocabulary import vocabulary_of
from conceptree.reading.records import Notes, Passage
from conceptree.reading.script import Script
from conceptree.reading.server.placing import Findings, Placed

_ENOUGH_TERMS, _ENOUGH_SHARE = 3, 0.4  # of a line: records with less of both do not cite it
_DISH = 3  # records: with fewer before or after it, a name is of a part and no second dish


def notes_of(script: Script, lines: Sequence[range], found: Findings) -> Notes:
    marked, foods = found.void | found.asides, terms(" ".join(found.foods))
    passages = []
    for own, records in _groups(lines, found.records):
        cited = terms(" ".join(record.written.text for record in records))
        owed, warns = set[int](), set[int]()
        for line in own:
            standing = [place for place in line if place not in marked]
            words = script.texts(standing)
            pairs = zip(standing, words, denied(words), strict=True)
            warns |= {place for place, word, ruled_out in pairs if ruled_out or is_denial(word)}
            owed |= {*_owed(script, standing, cited, foods)}
        if any(script.terms[place] for place in owed):
            span = range(own[0].start, own[-1].stop)
            written = [record.written for record in records if record.true]
            passages.append(Passage(span, written, frozenset(owed | warns), frozenset(warns)))
    return Notes(passages, frozenset(found.void), _dishes(found))


def _owed(
    script: Script, line: Sequence[int], cited: frozenset[str], foods: frozenset[str]
) -> Iterator[int]:
    """Of a cited line its numbers, units and foods, and what its records took, true or not.

    Of a language whose numbers and denials are not known, every word is owed.
    """
    telling = [place for place in line if script.terms[place]]
    taken = sum(bool(script.terms[place] & cited) for place in telling)
    vocabulary = vocabulary_of(script.language)
    unknown = vocabulary and not vocabulary.denials
    if unknown or taken < min(_ENOUGH_TERMS, _ENOUGH_SHARE * len(telling)):
        yield from telling
        return
    counted = False
    for place in telling:
        said = script.terms[place]
        counts = any(map(is_quantity, said))
        if counts or said & (cited | foods) or (counted if vocabulary else any(map(is_unit, said))):
            yield place
        counted = counts


def _groups(
    lines: Sequence[range], records: Sequence[Placed]
) -> Iterator[tuple[list[range], list[Placed]]]:
    """Each line by itself, but for those that one record spans."""
    starting: dict[int, list[Placed]] = {}
    for record in records:
        starting.setdefault(record.words.start, []).append(record)
    own: list[range] = []
    held: list[Placed] = []
    for line in lines:
        own.append(line)
        held += starting.get(line.start, [])
        if all(record.words.stop <= line.stop for record in held):
            yield own, held
            own, held = [], []


def _dishes(found: Findings) -> list[range]:
    names, since = found.names[:1], 0
    for name in found.names[1:]:
        done = sum(record.words.stop <= name.start for record in found.records)
        if min(done - since, len(found.records) - done) >= _DISH:
            names.append(name)
            since = done
    return names
