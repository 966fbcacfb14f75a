"""The short phrases of an English sentence that can stand alone: "patch the tube", "screen size".

There is no parser. A dictionary says what each word can be, and its neighbours settle which.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_DETERMINERS = _set(
    "a an the this that these those your my our his her their its some any each all both another"
)
_PRONOUNS = _set("it them everything")
_PARTICLES = _set("off on up down out in back away apart together over")
_PREPOSITIONS = _set("of to in on at for with from into onto as between off around through behind")
_ADVERBS = _set(
    """just also then now first next simply actually really quickly gently carefully slowly always
    basically finally only still even easily definitely probably usually please so well okay ok
    alright again very quite too pretty here there today already ahead often sometimes maybe"""
)
_DENIALS = _set(
    """no not never without cannot avoid instead rather than nor stop unless dont mistake wrong
    dangerous tempting tempted"""
)
_SUBJECTS = _set("i we you")
_MODALS = _set("can could should will must may might would gonna wanna gotta")
_CLOSED = (
    _DETERMINERS | _PRONOUNS | _PARTICLES | _PREPOSITIONS | _ADVERBS | _DENIALS | _SUBJECTS
    | _MODALS
    | _set(
        """he she they him me us itself yourself themselves one ones something anything nothing
        someone everyone everybody anyone somebody who whom whose which what when where why how
        whether whatever wherever whenever and or but if because while until till although though
        since before after once about above below under across along against inside outside within
        by like near per via upon during towards toward using including is are was were be been
        being am has have had having do does did doing done um uh oh yeah yes hey hi hello let
        myself yours mine ours beneath kinda bye more most much many less such else
        either ever every enough yet plus however"""
    )
)  # fmt: skip
# Verbs and nouns that are about the talk, and name nothing in it.
_EMPTY_VERBS = _set(
    """want need go see know think like talk show look try say mean tell hope love thank feel
    notice guess believe come seem happen watch subscribe remember forget hear give keep call allow
    help learn cover discuss explain begin continue wish ask welcome"""
)
_EMPTY_NOUNS = _set(
    """thing things way ways lot lots bit kind sort time times guys video videos tutorial lesson
    stuff example case course fact look moment second seconds minute minutes today right left sure
    part step people channel couple little place point end number reason idea top bottom side day
    thanks bunch rest chance order mind try"""
)
# Nouns too, in the dictionary, but after a noun they nearly always say how it is.
_STATES = _set(
    """active open clean dry flat hard tight last right left free good better best ready straight
    smooth round close short long high low full clear cool warm wet soft fine great nice other
    bigger smaller lighter darker prior overall real same"""
)
_NEEDS_MORE = _set("put get make take set bring leave")
_ANNOUNCING = re.compile(
    r"(?:let's(?: go(?: and)?)?|let us|time to|(?:how|ways?) to|how (?:you|we) can|is to|need to|"
    r"have to|want to|like to)$"
)
_INTENDING = re.compile(r"(?:let me|going to|gonna|(?:we|i|you)(?:'ll| will)|go ahead and)$")
_TOPIC = re.compile(
    r"(?:talk(?:ing)? about|look(?:ing)? at|(?:start|begin)(?:ing)?(?: off)? (?:with|by)|"
    r"(?:mov|go)\w* (?:on to|onto)|"
    r"comes to|as for|about|discuss|explain|(?:next|first|last)(?: up| one)? is|"
    r"(?:number|step|tip) \w+(?: is)?|we have|called)$"
)
_TOKEN = re.compile(r"\w+(?:['’&./+-]\w+)*%?|[^\w\s\"“”]")
_LONGEST_NOUN_PHRASE = 4  # words after its determiner
MOST_WORDS = 8

Lead = Literal["announced", "purpose", "command", "plain"]


class Phrase(NamedTuple):
    text: str
    is_action: bool
    lead: Lead  # how the speaker brought it up


def phrases(sentence: str) -> list[Phrase]:
    """In order. What follows a denial in its clause is left out, since it may be what not to do."""
    said = _TOKEN.findall(sentence.replace("’", "'"))
    said = [word.lower() for word in said] if sentence.isupper() else said
    return list(_Sentence(said).phrases())


@lru_cache(maxsize=2**14)
def _kinds(word: str) -> dict[str, tuple[str, ...]]:
    """The parts of speech that a word can be, each with its lemmas. A name or number is a noun."""
    from lemminflect import getAllLemmas

    if (
        word in _CLOSED
        or not word[0].isalnum()
        or re.search(r"'(?!s$)|^(?:let|it|that|here)'", word)
    ):
        return {}
    if word.endswith("'s"):
        return {} if word[:-2] in _CLOSED else {"ADJ": (word,)}
    return dict(getAllLemmas(word)) or {"ADV" if word.endswith("ly") else "NOUN": (word,)}


class _Sentence:
    def __init__(self, said: list[str]) -> None:
        self.said = said
        self.words = [word.lower() for word in said] + ["."] * 3

    def phrases(self) -> Iterator[Phrase]:
        before: list[str] = []  # in this clause, less its adverbs
        noun_end = 0
        for at, word in enumerate(self.words[: len(self.said)]):
            context = " ".join(before[-4:])
            if not any(x in _DENIALS or x.endswith("n't") for x in before[-8:]):
                if actions := list(self._actions(at, before, context)):
                    yield from actions
                elif at >= noun_end and (end := self._noun(at)):
                    noun_end = end
                    yield from self._things(at, end, context)
            if word in (",", ";", ":", "but") or (word == "so" and before):
                before = []
            elif word not in _ADVERBS or word in ("next", "first"):
                before.append(word)

    def _actions(self, at: int, before: list[str], context: str) -> Iterator[Phrase]:
        word, kinds = self.words[at], _kinds(self.words[at])
        if not (lemmas := kinds.get("VERB")) or lemmas[0] in _EMPTY_VERBS:
            return
        before = [x for x in before if x not in ("next", "first")]
        last = before[-1] if before else "and"
        lead: Lead
        if word.endswith("ing") and word not in lemmas:
            if last not in ("by", "about", "for", "is", "at", "be", "we're", "i'm"):
                return
            lead = "announced" if _TOPIC.search(context) else "plain"
        elif word not in lemmas:
            return
        elif _ANNOUNCING.search(context):
            lead = "announced"
        elif _INTENDING.search(context):
            lead = "command"
        elif last in _SUBJECTS and len(lemmas) > 1:
            return  # "I found"
        elif last == "to":
            lead = "purpose" if before in (["to"], ["and", "to"]) else "plain"
        elif last == "and" or last in _SUBJECTS or last in _MODALS:
            lead = "command"
        else:
            return
        start = at + 1 + (self.words[at + 1] in _PARTICLES)
        # With no article, "paint samples" may be a thing, unless only a verb can stand here.
        surely_verb = "NOUN" not in kinds or last not in ("and", "to") or lead != "plain"
        bare = self.words[start] not in _DETERMINERS | _PRONOUNS
        if bare and (not surely_verb or (last == "and" and "NOUN" in kinds)):
            return
        end = start + 1 if self.words[start] in _PRONOUNS else self._with_of(self._noun(start))
        if not end or self.words[end - 1] in _EMPTY_NOUNS:
            return
        while self.words[end] in _PARTICLES and not self._noun(end + 1):
            if self.words[end + 1] in _STATES and self.words[end] in _PREPOSITIONS:
                break
            if self.words[end + 1] in _DETERMINERS | _PRONOUNS and self.words[end] != "back":
                break
            end += 1
        verb = word if word in lemmas else lemmas[0]
        ends = [end]
        if self.words[end] in _PREPOSITIONS and self.words[end + 1] not in ("this", "that"):
            infinitive = self.words[end] == "to" and "VERB" in _kinds(self.words[end + 1])
            further = 0 if infinitive else self._with_of(self._noun(end + 1))
            ends += [further] if further and self.words[further - 1] not in _EMPTY_NOUNS else []
        # "Put the wheel" and "make the text" are half of a thought.
        if verb in _NEEDS_MORE and self.words[end - 1] not in _PARTICLES and start == at + 1:
            whole = verb in ("make", "take", "set") and not self.words[end][0].isalnum()
            ends = ends if whole or (verb == "make" and self.words[start] == "a") else ends[1:]
        for stop in ends:
            if stop - at <= MOST_WORDS:
                yield Phrase(" ".join([verb, *self.said[at + 1 : stop]]), True, lead)

    def _things(self, at: int, end: int, context: str) -> Iterator[Phrase]:
        first = next(n for n in range(at, end) if self.words[n] not in _DETERMINERS)
        introduced = first > at or self.words[at - 1] in (_PREPOSITIONS | {"about"}) - {"to"}
        kinds = [_kinds(word) for word in self.words[first:end]]
        if self.words[first] in _EMPTY_NOUNS or not any(map(str.isalpha, self.said[end - 1])):
            return
        if "VERB" in kinds[0] and not introduced and not _TOPIC.search(context):
            return
        if end - first > 1 and "VERB" in kinds[-1] and self.words[end] in _STATES | _PARTICLES:
            return  # "this part comes off"
        lead: Lead = "announced" if _TOPIC.search(context) else "plain"
        stop = self._with_of(end)
        if stop and stop - first <= MOST_WORDS and self.words[stop - 1] not in _EMPTY_NOUNS:
            yield Phrase(" ".join(self.said[first:stop]), False, lead)

    def _with_of(self, end: int) -> int:
        """ "A layer" is not whole before "of glue"."""
        return self._noun(end + 1) if end and self.words[end] == "of" else end

    def _noun(self, at: int) -> int:
        """Where the noun phrase that starts here ends; 0 if none does."""
        while self.words[at] in _DETERMINERS:
            at += 1
        end = 0
        for n in range(at, len(self.said)):
            word, following = self.words[n : n + 2]
            kinds = _kinds(word)
            is_name = bool(kinds) and n > 0 and self.said[n][0].isupper()
            inflected = "VERB" in kinds and word not in kinds["VERB"]
            takes_object = following in _DETERMINERS | _PRONOUNS | {"you", "me", "us"}
            plural_before = end == n > at and _is_plural(self.words[n - 1])
            if not is_name and "VERB" in kinds and end:
                participle = inflected and not word.endswith("s") and "NOUN" not in kinds
                if participle or plural_before or (inflected and takes_object):
                    break
            # The dictionary lacks some nouns, but "the tin" can be nothing else.
            alone = (
                bool(kinds) and self.words[n - 1] in ("a", "an", "the") and not _kinds(following)
            )
            if is_name or "NOUN" in kinds or (alone and "ADJ" not in kinds):
                if is_name or word not in _STATES:
                    end = n + 1
            elif not ("ADJ" in kinds or (inflected and word.endswith(("ed", "ing", "en")))):
                break
        return end if end - at <= _LONGEST_NOUN_PHRASE else 0


def _is_plural(word: str) -> bool:
    return word not in _kinds(word).get("NOUN", (word,))
