"""The short phrases of an English sentence that can stand alone: "patch the tube", "screen size".

There is no parser. A dictionary says what each word can be, and its neighbours settle which.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from conceptree.language.negation import DENIALS, is_denial
from conceptree.language.word_lists import lists_beside

_LISTS = lists_beside(__file__)
_DETERMINERS = frozenset(_LISTS["determiners"])
_PRONOUNS = frozenset(_LISTS["pronouns"])
_PARTICLES = frozenset(_LISTS["particles"])
_PREPOSITIONS = frozenset(_LISTS["prepositions"])
_ADVERBS = frozenset(_LISTS["adverbs"])
_WARNINGS = frozenset(_LISTS["warnings"])
_SUBJECTS = frozenset(_LISTS["subjects"])
_MODALS = frozenset(_LISTS["modals"])
_CLOSED = _DETERMINERS | _PRONOUNS | _PARTICLES | _PREPOSITIONS | _ADVERBS | DENIALS
_CLOSED |= _WARNINGS | _SUBJECTS | _MODALS | frozenset(_LISTS["other_closed"])
_EMPTY_VERBS = frozenset(_LISTS["empty_verbs"])
_EMPTY_NOUNS = frozenset(_LISTS["empty_nouns"])
_STATES = frozenset(_LISTS["states"])
_BEFORE_A_SUBJECT = frozenset(_LISTS["before_a_subject"])
_NEEDS_MORE = frozenset(_LISTS["needs_more"])
_ANNOUNCING = re.compile(
    r"(?:let's(?: go(?: and)?)?|let us|time to|(?:how|ways?) to|how (?:you|we) can|is to|need to|"
    r"have to|want to|like to)$"
)
_INTENDING = re.compile(r"(?:let me|going to|gonna|(?:we|i|you)(?:'ll| will)|go ahead and)$")
_TOPIC = re.compile(
    r"(?:talk(?:ing)? about|look(?:ing)? at|(?:start|begin)(?:ing)?(?: off)? (?:with|by)|"
    r"(?:mov|go)\w* (?:on to|onto)|"
    r"com(?:es|ing) to|as for|about|discuss|explain|(?:next|first|last)(?: up| one)? is|"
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
    if kinds := dict(getAllLemmas(word)):
        return kinds
    if (root := re.sub("^(?:un|re|de|pre)-?", "", word)) in getAllLemmas(root).get("VERB", ()):
        return {"VERB": (word,)}  # "unclip"
    return {"ADV" if word.endswith("ly") else "ADJ" if word.endswith("ed") else "NOUN": (word,)}


class _Sentence:
    def __init__(self, said: list[str]) -> None:
        self.said = said
        self.words = [word.lower() for word in said] + ["."] * 3

    def phrases(self) -> Iterator[Phrase]:
        before: list[str] = []  # in this clause, less its adverbs
        noun_end = 0
        for at, word in enumerate(self.words[: len(self.said)]):
            context = " ".join(before[-4:])
            if not any(is_denial(x) or x in _WARNINGS for x in before[-8:]):
                if actions := list(self._actions(at, before, context)):
                    yield from actions
                elif at >= noun_end and (end := self._noun(at)):
                    noun_end = end
                    yield from self._things(at, end, context)
            if word in (",", ";", ":", "but") or (word == "so" and before):
                before = []
            elif word in ("next", "first") or not _is_adverb(word):
                before.append(word)

    def _actions(self, at: int, before: list[str], context: str) -> Iterator[Phrase]:
        word, kinds = self.words[at], _kinds(self.words[at])
        if not (lemmas := kinds.get("VERB")) or lemmas[0] in _EMPTY_VERBS:
            return
        if self._ends_a_description(at):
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
            if self.words[end] in _PREPOSITIONS and _kinds(self.words[end + 1]):
                break
            if self.words[end + 1] in _DETERMINERS | _PRONOUNS and self.words[end] != "back":
                break
            end += 1
        verb = word if word in lemmas else lemmas[0]
        ends = [end, *filter(None, [self._with_and(end)])]
        if self.words[end] in _PREPOSITIONS and self.words[end + 1] not in ("this", "that"):
            infinitive = self.words[end] == "to" and "VERB" in _kinds(self.words[end + 1])
            further = 0 if infinitive else self._with_of(self._noun(end + 1))
            ends += [further] if further and self.words[further - 1] not in _EMPTY_NOUNS else []
        # "Put the wheel" and "make the text" are half of a thought.
        if verb in _NEEDS_MORE and self.words[end - 1] not in _PARTICLES and start == at + 1:
            whole = verb in ("make", "take", "set") and not self.words[end][0].isalnum()
            if not (whole or (verb == "make" and self.words[start] in ("a", "an", "another"))):
                ends = [stop for stop in ends if stop > end and self.words[end] != "and"]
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
        if self._ends_a_description(first):
            return
        lead: Lead = "announced" if _TOPIC.search(context) else "plain"
        stop = self._with_of(end)
        for last in (stop, self._with_and(stop)):
            if last and last - first <= MOST_WORDS and self.words[last - 1] not in _EMPTY_NOUNS:
                yield Phrase(" ".join(self.said[first:last]), False, lead)

    def _ends_a_description(self, at: int) -> bool:
        """ "Sour pork" is not whole after "sweet and"."""
        pair = (_kinds(self.words[n]) for n in (at - 2, at))
        return self.words[at - 1] == "and" and all("ADJ" in kinds for kinds in pair)

    def _with_and(self, end: int) -> int:
        """Where a second thing ends, as in "the nut and the bolt"; 0 if it may be a clause."""
        if not end or self.words[end] != "and":
            return 0
        further = self._with_of(self._noun(end + 1))
        kinds = _kinds(self.words[end + 1])
        ends_clause = not self.words[further][0].isalnum() or self.words[further] in _PREPOSITIONS
        return further if ends_clause and self.words[end + 1] not in kinds.get("VERB", ()) else 0

    def _with_of(self, end: int) -> int:
        """ "A layer" is not whole before "of glue", nor "the gap" before "between the tiles"."""
        if end and self.words[end] == "between":
            return self._with_and(self._noun(end + 1))
        return self._noun(end + 1) if end and self.words[end] == "of" else end

    def _noun(self, at: int) -> int:
        """Where the noun phrase that starts here ends; 0 if none does."""
        if self.words[at] == "that" and self.words[at + 1] in _DETERMINERS:
            return 0  # "check that the lid fits"
        while self.words[at] in _DETERMINERS:
            at += 1
        end = 0
        for n in range(at, len(self.said)):
            word, kinds = self.words[n], _kinds(self.words[n])
            inflected = "VERB" in kinds and word not in kinds["VERB"]
            if self._is_name(n):
                end = n + 1
            elif end and "VERB" in kinds and self._is_verb_after_noun(n, at):
                break
            elif self._is_noun(n, inside=n > at):
                end = n + 1
            elif not ("ADJ" in kinds or (inflected and word.endswith(("ed", "ing", "en")))):
                break
        return end if end - at <= _LONGEST_NOUN_PHRASE else 0

    def _is_name(self, n: int) -> bool:
        return bool(_kinds(self.words[n])) and n > 0 and self.said[n][0].isupper()

    def _is_noun(self, n: int, inside: bool) -> bool:
        word, kinds = self.words[n], _kinds(self.words[n])
        after_article = self.words[n - 1] in ("a", "an", "the")
        if word in _STATES or "ADJ" in kinds:
            return "NOUN" in kinds and word not in _STATES and (inside or after_article)
        # The dictionary lacks many nouns, but "the tin" and "the options bar" can be nothing else.
        last = after_article and not _kinds(self.words[n + 1])
        unlisted = last or ((inside or after_article) and word in kinds.get("VERB", ()))
        return "NOUN" in kinds or (bool(kinds) and unlisted)

    def _is_verb_after_noun(self, n: int, first: int) -> bool:
        """As in "the screws hold", "the tab engages the slot" or "the bolt removed"."""
        word, following = self.words[n : n + 2]
        kinds = _kinds(word)
        takes_object = following in (_DETERMINERS | _PRONOUNS | {"you", "me", "us"}) - {"that"}
        earlier = (x for x in self.words[:first][::-1] if x == "that" or x not in _DETERMINERS)
        is_subject = next(earlier, ",") in _BEFORE_A_SUBJECT
        if kinds["VERB"][0] in _EMPTY_VERBS and word not in ("cover", "covers", "watch", "show"):
            return True
        if word in kinds["VERB"]:
            plural = _is_plural(self.words[n - 1]) and not self._is_name(n - 1)
            return (plural and is_subject) or (takes_object and (plural or "NOUN" not in kinds))
        if word.endswith("s"):
            goes_on = following[0].isalpha() and following not in ("are", "were", "of", "have")
            return takes_object or (is_subject and goes_on)
        compound = word.endswith("ing") and not _is_plural(self.words[n - 1])  # "a wiring harness"
        return takes_object or not ("NOUN" in kinds or (compound and "NOUN" in _kinds(following)))


def _is_adverb(word: str) -> bool:
    return word in _ADVERBS or set(_kinds(word)) == {"ADV"}


def _is_plural(word: str) -> bool:
    return word not in _kinds(word).get("NOUN", (word,))
