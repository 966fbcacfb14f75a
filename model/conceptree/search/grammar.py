"""An English question as an order: its verb, and the noun phrases that follow that.

"When is the bread cut into slices?" is "cut the bread into slices". Only grammar is known here.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from conceptree.activities.choices import Word, is_grammar
from conceptree.activities.tagger import shipped_tagger
from conceptree.cooking.pantry import singular
from conceptree.language.word_lists import lists_beside
from conceptree.search.things import read

_LISTS = lists_beside(__file__)
SUBJECTS = frozenset(_LISTS["subjects"])
WH = frozenset(_LISTS["wh"])
BE = frozenset(_LISTS["be"])
_DO = frozenset(_LISTS["do"])
_EMPTY = SUBJECTS | WH | _DO | BE | frozenset(_LISTS["empty"])
_IN_A_SUBJECT = ("determiner", "pronoun", "join", "of", "number")


class Order(NamedTuple):
    verb: Word | None
    rest: list[Word]


class Phrase(NamedTuple):
    opener: str  # its preposition, or what joins it to the phrase before
    article: str
    words: list[Word]


def names_something(word: Word) -> bool:
    adverb = word.kind in ("ADV ly", "ADJ ADV ly")
    return not (is_grammar(word) or word.text in _EMPTY or adverb)


def lemma(verb: Word) -> str:
    """Also of a verb that the dictionary lacks, such as "zesting"."""
    from lemminflect import getLemma

    return str(getLemma(verb.text, "VERB")[0]) if verb.kind.startswith("unknown ") else verb.verb


def as_order(asked: list[Word]) -> Order:
    verb, rest = _main_clause(asked)
    inner = next((n for n, x in enumerate(rest) if x.kind == "clause" and x.text != "that"), None)
    # "How do I know when it boils?" and "what happens after it boils?" both ask when it boils.
    if inner is not None and not any(map(names_something, rest[:inner])):
        within = _after_subject([], rest[inner + 1 :])
        if within.verb or not verb or verb.verb in ("know", "tell"):
            verb, rest = within
    if verb and verb.verb == "let" and (at := _verb_in(rest, passive=False)):
        return Order(rest[at], rest[:at] + rest[at + 1 :])
    if not verb or verb.verb == "leave":  # "when is it ready to flip?"
        for at in range(1, len(rest)):
            if rest[at - 1].text == "to" and _is_usual_verb(rest[at]):
                return Order(rest[at], rest[: at - 1] + rest[at + 1 :])
    return Order(verb, rest)


def phrases_of(words: Sequence[Word]) -> Iterator[Phrase]:
    opener = article = ""
    for named, run in groupby(words, names_something):
        part = list(run)
        if named:
            nouns = [n for n, x in enumerate(part) if re.search("NOUN|unknown|number", x.kind)]
            end = nouns[-1] + 1 if nouns else len(part)
            yield Phrase(opener, article, part[:end])
            if part[end:]:
                yield Phrase("is", "", part[end:])
        else:
            links = (x for x in part if x.kind not in ("determiner", "pronoun", "number"))
            opener = " ".join(x.text for x in links if is_grammar(x) or x.text in BE)
            article = part[-1].text if part[-1].kind == "determiner" else ""


def _main_clause(asked: list[Word]) -> Order:
    texts = [word.text for word in asked]
    end = next((n for n, x in enumerate(asked) if n > 1 and x.kind == "clause"), len(asked))
    wh = next((n for n, text in enumerate(texts[:3]) if text in WH), None)
    helper = next((n for n, text in enumerate(texts[:end]) if text in _DO | BE), None)
    doer = next((n for n, text in enumerate(texts[:end]) if text in SUBJECTS), None)
    if wh is not None and texts[wh + 1 : wh + 2] == ["to"]:  # "how to"
        doer = wh + 1
    if wh is None and doer is None and helper != 0:
        return _without_question(asked)
    last = next(n for n in (helper, doer, wh) if n is not None)
    fronted = asked[wh + 1 : last] if wh is not None else []  # "what kind of flour"
    if doer is not None:
        return _after_doer(fronted, asked[doer + 1 :])
    if texts[:1] == ["what"] and asked[1:] and asked[1].verb == "go":  # "what goes in the sauce?"
        return Order(asked[1], asked[2:])
    if helper is not None and texts[helper] in BE:
        return _after_subject([*fronted], asked[helper:], passive=True)
    return _after_subject(fronted, asked[last + 1 :])


def _after_doer(fronted: list[Word], clause: list[Word]) -> Order:
    at = next((n for n, word in enumerate(clause) if names_something(word)), None)
    if at is None or (at and is_grammar(clause[at - 1]) and clause[at - 1].text != "to"):
        return Order(None, fronted + clause)  # "do I need the flour?"
    verb, *rest = clause[at:]
    if rest and verb.verb in ("start", "begin", "stop", "finish", "keep"):
        leads = rest[0].kind.endswith("ing")
    else:  # "stir fry the chicken"
        leads = len(rest) > 1 and _is_usual_verb(rest[0]) and rest[1].kind == "determiner"
    return Order(rest[0], fronted + rest[1:]) if leads else Order(verb, fronted + rest)


def _after_subject(fronted: list[Word], clause: list[Word], *, passive: bool = False) -> Order:
    """The subject of "the butter melts" is what is melted. That of "the cook melts it" is not."""
    if clause and clause[0].text in SUBJECTS:
        return _after_doer(fronted, clause[1:])
    clause = fronted + clause
    passive = passive or any(word.text in BE for word in clause)
    if (at := _verb_in(clause, passive=passive)) is None:
        return Order(None, clause)
    after = clause[at + 1 :]
    has_object = after and (after[0].kind in ("determiner", "pronoun") or "NOUN" in after[0].kind)
    has_object = has_object and not passive and after[0].text not in _EMPTY
    return Order(clause[at], after if has_object else clause[:at] + after)


def _verb_in(clause: Sequence[Word], *, passive: bool) -> int | None:
    """The verb that ends a clause's subject."""
    found: list[int] = []
    has_subject = False
    for at, word in enumerate(clause):
        if is_grammar(word) and word.kind not in (("join",) if found else _IN_A_SUBJECT):
            break
        follows = has_subject and clause[at - 1].kind not in ("determiner", "of", "join", "number")
        if follows and names_something(word) and _is_verb(word, passive=passive):
            found.append(at)
        has_subject |= names_something(word) or word.kind == "pronoun"
    surely = [at for at in found if "NOUN" not in clause[at].kind or clause[at].verb == "go"]
    return surely[0] if surely else found[-1] if found else None


def _is_verb(word: Word, *, passive: bool) -> bool:
    from lemminflect import getInflection

    if "VERB" not in word.kind and word.kind not in ("unknown ed", "unknown ing"):
        return False
    if not passive:
        return word.text == word.verb or not word.kind.endswith("ing")
    return word.kind.endswith(("ed", "ing")) or word.text in getInflection(word.verb, "VBN")


def _is_usual_verb(word: Word) -> bool:
    return word.text in shipped_tagger().lexicon.acts and not read(word.text).foods


def _without_question(asked: list[Word]) -> Order:
    """Of such as "whip the cream", "a man slicing onions" or "baking powder"."""
    foods = read(" ".join(word.text for word in asked)).foods
    for at, word in enumerate(asked):
        rest = asked[at + 1 :]
        span, food = foods.get(at, (range(0), None))
        if word.kind.endswith("ing") and word.text != lemma(word):
            described = at and asked[at - 1].kind == "determiner"
            in_a_name = food and (at == span[-1] or singular(word.text) in food.head)
            if not described and not in_a_name:
                has_object = rest and (rest[0].kind == "determiner" or not is_grammar(rest[0]))
                return Order(word, rest if has_object else asked[:at] + rest)
        elif at == 0 and word.text == word.verb and names_something(word):
            ordered = rest and rest[0].kind in ("determiner", "pronoun", "particle")
            if ordered or (_is_usual_verb(word) and not food and (rest or word.verb != "go")):
                return Order(word, rest)
    return Order(None, asked)
