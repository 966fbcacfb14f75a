"""The check that follows every reader, in both directions. It knows numbers and words alone.

A record with anything that was not said is taken out. A passage that then lacks something told is
asked for again with those words, and what is still owed is given in the speaker's own.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import compress, pairwise, product, starmap
from typing import NamedTuple

from conceptree.language.negation import asserted, denied, is_denial
from conceptree.language.numbers import counted, is_quantity, is_unit, measured
from conceptree.language.scripts import COMMAS, FULL_STOPS
from conceptree.language.terms import terms, terms_in_order
from conceptree.reading.citing import as_said, cited
from conceptree.reading.quoting import quote_of
from conceptree.reading.records import Notes, Passage, Reader, Record, Written
from conceptree.reading.script import Script


class Limits(NamedTuple):
    context: int = 40  # words before a passage, from which a record may take a noun for "it"
    near: int = 40  # words: a passage does not lack what a record this near to it has
    counts: int = 3  # terms after a number, that it may count: "two large ripe pears"
    shortest_quote: int = 4  # words: a shorter clause says too little by itself
    unsure: float = 0.15  # the doubt of an answer with no record
    # A word that the best new answer still leaves out may well not belong.
    lesser: float = 1.1  # wanted words, that any other answer must have beyond it
    doubt: float = 6.0  # wanted words, that a sure answer is worth beside one of no confidence


LIMITS = Limits()


class _Verdict(NamedTuple):
    records: list[Record]
    untrue: int  # records that were taken out
    missing: list[int]  # words that are owed
    lacking: list[int]  # those, and the words that are only wanted
    handicap: float = 0.0

    @property
    def faults(self) -> tuple[int, int, float]:
        doubt = max((1 - record.confidence for record in self.records), default=LIMITS.unsure)
        return (
            len(self.missing),
            self.untrue,
            len(self.lacking) + LIMITS.doubt * doubt + self.handicap,
        )


def checked(script: Script, notes: Notes, reader: Reader) -> list[Record]:
    """In the order of the speech."""
    passages = notes.passages
    # A number is never borrowed: the one that was said before has its own record.
    numbers = (n for x in passages for n in x.owed if any(map(is_quantity, script.terms[n])))
    borne_out = partial(_borne_out, script, notes.void, notes.void.union(numbers), reader.supplied)
    kept = [borne_out(x, x.written) for x in passages]

    def judged(number: int, written: Sequence[Written]) -> _Verdict:
        passage = passages[number]
        records = kept[number] if written is passage.written else borne_out(passage, written)
        around = [
            record
            for n in range(max(number - 3, 0), min(number + 4, len(passages)))
            for record in kept[n]
            if n != number and _apart(record.words, passage.words) <= LIMITS.near
        ]
        without = partial(_missing, script, passage.words, records, around)
        lacking = without(passage.owed | passage.wanted)
        return _Verdict(records, len(written) - len(records), without(passage.owed), lacking)

    first = (judged(number, passage.written) for number, passage in enumerate(passages))
    failed = {number: x for number, x in enumerate(first) if x.untrue or x.lacking or x.missing}
    others = reader.read_again(
        script, notes, {passages[n].words: verdict.lacking for n, verdict in failed.items()}
    )
    for number, answers in zip(failed, others, strict=True):
        written, again = passages[number].written, answers[:1]
        likely = (written, *again, *(_together(written, x) for x in again))
        lesser = (*answers[1:], *starmap(_together, product([written, *answers], answers)))
        # Most pairs come to one of their own answers, which is judged only once.
        handicaps = dict.fromkeys(map(tuple, likely), 0.0)
        for answer in lesser:
            handicaps.setdefault(tuple(answer), LIMITS.lesser)
        verdicts = (judged(number, x)._replace(handicap=cost) for x, cost in handicaps.items())
        best = min(verdicts, key=lambda verdict: verdict.faults)
        kept[number] = _with_quotes(script, notes, passages[number], best)
    return _without_repeats([record for records in kept for record in records])


def _together(first: Sequence[Written], second: Sequence[Written]) -> list[Written]:
    """With what the second answer tells beside it: another action, or an action's caution."""
    kinds = {record.kind == "caution" for record in first}
    told = terms(" ".join(record.text for record in first))
    new = (x for x in second if (x.kind == "caution") not in kinds or not terms(x.text) & told)
    return [*first, *(x for x in new if x not in first)]


def is_said(text: str, said: Sequence[str], supplied: frozenset[str]) -> bool:
    """Whether these words bear out its terms, what each number counts, and what it asserts."""
    source, own = " ".join(said), text.split()
    unsaid = terms(text) - terms(source) - supplied
    # A number may not move to a thing or a unit that has another number.
    taken = {term for _, term in counted(source, 1)}
    changed = {
        x
        for x in counted(text, 1) - counted(source, LIMITS.counts)
        if x[1] in taken or is_unit(x[1])
    }
    written, spoken = (Counter(filter(is_quantity, terms_in_order(x))) for x in (text, source))
    repeated = written - spoken
    amounts = measured(source)
    moved = [x for x, thing in measured(text).items() if not thing & amounts.get(x, thing)]
    return not (
        unsaid or changed or repeated or moved or (asserted(own) - supplied) - asserted(said)
    )


def _denies_another(text: str, said: Sequence[str]) -> bool:
    """Whether all that it rules out is said, and none of it is ruled out there."""
    ruled_out = terms(text) - asserted(text.split())
    denied_there = terms(" ".join(compress(said, denied(said))))
    return bool(ruled_out) and ruled_out <= asserted(said) and not ruled_out & denied_there


def _borne_out(
    script: Script,
    void: frozenset[int],
    unborrowed: frozenset[int],
    supplied: frozenset[str],
    passage: Passage,
    written: Sequence[Written],
) -> list[Record]:
    own = [place for place in passage.words if place not in void]
    earlier = range(max(passage.words.start - LIMITS.context, 0), passage.words.start)
    context = [place for place in earlier if place not in unborrowed]
    said, records = script.texts([*context, *own]), []
    denies = any(map(is_denial, script.texts(own)))
    for (kind, text, confidence), words in zip(written, cited(script, own, written), strict=True):
        forbids = kind == "caution" or not denies or not _only_denied(script, own, text)
        invents_denial = not (denies or passage.warns) and any(map(is_denial, text.split()))
        # "If you have no mixer, use a whisk" is not "if you have no whisk".
        moves_denial = kind != "caution" and _denies_another(text, script.texts(own))
        tells = any(place not in passage.idle for place in words if script.terms[place])
        tells |= bool(words) and not terms(text)
        if (
            (tells or (words and not passage.idle))
            and forbids
            and not (invents_denial or moves_denial)
            and is_said(text, said, supplied)
        ):
            records.append(Record(kind, as_said(text, said), confidence, words))
    return records


def _only_denied(script: Script, own: Sequence[int], text: str) -> bool:
    """Whether all that it takes from the passage is ruled out there: "cover" of "do not cover"."""
    said = script.texts(own)
    taken = asserted(text.split()) & terms(" ".join(said))
    return bool(taken) and not taken & asserted(said)


def _missing(
    script: Script,
    passage: range,
    records: Sequence[Record],
    around: Sequence[Record],
    words: frozenset[int],
) -> list[int]:
    """A sentence that only repeats one record nearby lacks nothing. Each number counts apart."""
    have = Counter(term for record in records for term in terms_in_order(record.text))
    spans = [record.words for record in records]
    missing = []
    for sentence in script.sentences_of(passage):
        owed = [place for place in sentence if place in words]
        said = frozenset[str]().union(*(script.terms[place] for place in owed))
        if any(_repeats(said, x.text) for x in around):
            continue
        missing += [place for place in owed if not script.terms[place] <= have.keys()]
    numbers = [(x, place) for place in words for x in script.terms[place] if is_quantity(x)]
    counts = Counter(number for number, _ in numbers)
    short = [place for number, place in numbers if 0 < have[number] < counts[number]]
    # Of a number that is said more often than it is written, those that no record rests on.
    uncited = [place for place in short if not any(place in span for span in spans)]
    return sorted({*missing, *(uncited or short)})


def _repeats(said: frozenset[str], text: str) -> bool:
    """Whether the text has these terms in the same sense: "chicken stock" has no chicken.

    A number is never a repeat, since a second spoonful is told in the same words as the first.
    """
    words = [*text.split(), ""]
    named = [
        terms(word)
        for word, following in pairwise(words)
        if word == words[0] or not word[-1].isalpha() or not terms(following) - said
    ]
    return not any(map(is_quantity, said)) and said <= frozenset[str]().union(*named)


def _with_quotes(script: Script, notes: Notes, passage: Passage, best: _Verdict) -> list[Record]:
    """Each clause with a missing word is quoted, in place of the records that rest on it."""
    clauses, records = list(_clauses(script, passage.words)), best.records
    quoted = [any(place in clause for place in best.missing) for clause in clauses]
    while replaced := [
        record
        for record in records
        if any(_apart(record.words, clause) < 0 for clause in compress(clauses, quoted))
    ]:
        records = [record for record in records if record not in replaced]
        for number, clause in enumerate(clauses):
            quoted[number] |= any(_apart(record.words, clause) < 0 for record in replaced)
    spans: list[range] = []
    for clause in compress(clauses, quoted):
        goes_on = spans and spans[-1].stop == clause.start != script.sentences_of(clause)[0].start
        if goes_on and not _turns_to_a_caution(script.texts(spans[-1]), script.texts(clause)):
            clause = range(spans.pop().start, clause.stop)
        spans.append(clause)
    quotes = [quote_of(script, notes, passage, span) for span in spans]
    return sorted([*records, *(x for x in quotes if x.text)], key=lambda x: x.words.start)


def _turns_to_a_caution(before: Sequence[str], clause: Sequence[str]) -> bool:
    """As "add the honey, but don't let it burn" does, and "if it is stuck, don't pull" does not."""
    stands_alone = not any(is_denial(word) or word.lower() == "if" for word in before)
    return stands_alone and any(map(is_denial, clause))


def _clauses(script: Script, words: range) -> Iterator[range]:
    """They tile the words. A short one stays with its neighbour in the sentence."""
    for sentence in script.sentences_of(words):
        start, stop = max(sentence.start, words.start), min(sentence.stop, words.stop)
        edges = [start]
        for place in range(start + 1, stop - LIMITS.shortest_quote + 1):
            pauses = script.words[place - 1].text.endswith((*COMMAS, *FULL_STOPS))
            if pauses and place - edges[-1] >= LIMITS.shortest_quote:
                edges.append(place)
        yield from (range(*pair) for pair in pairwise([*edges, stop]))


def _apart(one: range, other: range) -> int:
    """The words between them; negative if they overlap."""
    return max(one.start - other.stop, other.start - one.stop)


def _without_repeats(records: Sequence[Record]) -> list[Record]:
    """People say what they will do, and again as they do it. The fuller wording is kept."""
    found: list[Record] = []
    for record in records:
        last = found[-1] if found else None
        if last and last.kind == record.kind and _apart(last.words, record.words) <= LIMITS.near:
            old, new = (terms(x.text) | {x.text.split()[0].lower()} for x in (last, record))
            if new <= old and _repeats(terms(record.text), last.text):
                continue
            if old < new and _repeats(terms(last.text), record.text):
                found.pop()
                record = record._replace(words=range(last.words.start, record.words.stop))
        found.append(record)
    return found
