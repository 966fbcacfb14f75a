"""Where a text tells the act that a question asks for, and what that is done to."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conceptree.activities.choices import Word, is_denied, is_grammar
from conceptree.activities.relations import acts_of, covers, usual_act
from conceptree.activities.tagger import shipped_tagger
from conceptree.search.grammar import BE, SUBJECTS
from conceptree.search.things import Text
from conceptree.search.wording import Wording

# Beside 1 for the very verb: "sear" for "fry", "fry" for "cook", and "cook" for "fry".
_OTHER_VERB, NEAR_ACT, VAGUE_ACT = 0.9, 0.7, 0.5
_PAST = 0.15  # less for "now that we have boiled it"
_LONGEST_CLAUSE = 16  # words


class ToldAction(NamedTuple):
    """A verb, by the numbers of the text's words."""

    at: int
    fit: float
    plain: bool  # the verb tells the act by itself, as "chop" does and "bring" does not
    objects: range  # empty for "flip them" and "season with salt"
    clause: range  # all that follows the verb


def told_in(wording: Wording, text: Text) -> Iterator[ToldAction]:
    meant = acts_of(wording.act)
    for at, word in enumerate(text.words):
        possible = acts_of(word.verb)
        if word.verb != wording.verb and not (wording.act in possible or possible & meant):
            continue
        if not _is_verb(text, at) or is_denied(text.words, at):
            continue
        clause = _clause(text, at)
        told = [word._replace(text=word.verb), *text.words[clause.start : clause.stop]]
        if fit := _fit(wording, told):
            usual = usual_act(word.verb) == wording.act
            plain = word.verb == wording.verb or ("VERB" in word.kind and usual)
            looks_back = word.kind.endswith("ed") and word.text != word.verb
            fit -= _PAST * (looks_back and fit > NEAR_ACT)
            yield ToldAction(at, fit, plain, _objects(text.words, clause), clause)


def _fit(wording: Wording, clause: Sequence[Word]) -> float:
    verb, act = clause[0].verb, shipped_tagger().act_of(clause)
    if act == wording.act:
        return 1 if verb == wording.verb or wording.any_use else _OTHER_VERB
    if verb == wording.verb:
        particles = [word.text for word in clause if word.kind == "particle"]
        # With a particle a verb may be another act: to turn the heat down is not to turn it up.
        return 1 if verb in (act, wording.act) or wording.particle in ("", *particles) else 0
    return NEAR_ACT if covers(wording.act, act) else VAGUE_ACT if covers(act, wording.act) else 0


def _is_verb(text: Text, at: int) -> bool:
    """Nothing is crushed in "the crushed tomatoes", and nothing baked in "baking powder"."""
    words, word = text.words, text.words[at]
    before = words[at - 1] if at else None
    after = words[at + 1] if at + 1 < len(words) else None
    # Cream is not creamed. Only a text's first word may be a verb, as in "brown sausage".
    if is_grammar(word) or (at in text.foods and (at > 0 or len(text.foods[at][0]) == 1)):
        return False
    if before and before.kind in ("determiner", "number", "of") and before.text != "this":
        # "Give it a stir" is told by its noun.
        return any(x.verb == "give" for x in words[max(at - 4, 0) : at])
    if word.text == word.verb:
        return True
    if word.kind.endswith(" s") and "NOUN" in word.kind:  # "pepperoni slices"
        return bool(before and before.text in SUBJECTS)
    participle = word.kind.endswith("ed")
    return not (participle and after and not is_grammar(after) and after.text not in SUBJECTS)


def _clause(text: Text, verb: int) -> range:
    words = text.words
    end = min(verb + 1 + _LONGEST_CLAUSE, len(words))
    for at in range(verb + 1, end):
        word = words[at]
        ends = word.kind in ("clause", "stop") and word.text != "that"
        # The first verb of "peel and dice the potatoes" shares the second's object.
        another = at > verb + 2 and words[at - 1].kind == "join" and _leads(text, at)
        if ends or another or word.text.partition("'")[0] in SUBJECTS:
            return range(verb + 1, at - another)
    return range(verb + 1, end)


def _leads(text: Text, at: int) -> bool:
    word = text.words[at]
    return word.verb in shipped_tagger().lexicon.acts and at not in text.foods


def _objects(words: Sequence[Word], clause: range) -> range:
    """The words up to the first preposition, unless they name nothing."""
    start = clause.start + bool(clause and words[clause.start].kind == "particle")
    ends = (n for n in range(start, clause.stop) if words[n].kind in ("preposition", "particle"))
    objects = range(start, next(ends, clause.stop))
    named = [words[n] for n in objects if words[n].kind not in ("determiner", "join", "number")]
    vague = not named or named[0].kind in ("pronoun", "clause") or named[0].text in BE
    nouns = any(re.match("(ADJ )?NOUN|unknown", word.kind) for word in named[:3])
    return objects if nouns and not vague else range(start, start)
