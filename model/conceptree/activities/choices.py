"""The four choices by which a caption is read: its verbs, their things, and the names of both.

A choice has options, and an option has features. The tagger takes the option whose features weigh
most, and training asks the same questions of labelled captions.
"""

import re
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Generic, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from conceptree.language.tokens import without_accents
from conceptree.language.word_lists import lists_beside

Option = TypeVar("Option")
Tag = Literal["outside", "begins", "continues"]  # a word's place in the name of a thing
TAGS: tuple[Tag, ...] = ("outside", "begins", "continues")

_LONGEST = 64  # words of a caption that are read
_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)?|[,;:.()]")
_CLOSED = {word: kind for kind, words in lists_beside(__file__).items() for word in words}
_STARTS_PHRASE = ("particle", "preposition", "clause", "stop")
_ENDS_CLAUSE = ("join", "clause", "stop")


class Word(NamedTuple):
    text: str
    kind: str  # its closed class; else every part of speech that it can be, and its ending
    verb: str  # its lemma as a verb
    noun: str  # and as a noun


class Choice(NamedTuple, Generic[Option]):
    options: Sequence[Option]
    features: NDArray[np.uint32]  # (options, features), hashed


class Lexicon(NamedTuple):
    """The names that the labels gave to each verb and thing, beside its own."""

    acts: Mapping[str, Sequence[str]]
    things: Mapping[str, Sequence[str]]
    need_a_thing: Sequence[str]  # acts, such as "add", that say nothing alone


_EDGE = Word("", "edge", "", "")


def words_of(caption: str, longest: int | None = _LONGEST) -> list[Word]:
    plain = without_accents(caption.casefold()).replace("’", "'")
    return [_word(text) for text in _TOKEN.findall(plain)[:longest]]


@lru_cache(maxsize=2**14)
def _word(text: str) -> Word:
    from lemminflect import getAllLemmas

    if kind := "number" if text[0].isdigit() else _CLOSED.get(text):
        return Word(text, kind, text, text)
    lemmas = getAllLemmas(text)
    verb, noun = (lemmas.get(part, (text,))[0] for part in ("VERB", "NOUN"))
    if "NOUN" not in lemmas:
        noun = re.sub(r"(?<=\w\w[^\Wsui])s$", "", text)
    if text in lemmas.get("VERB", ()):  # "lay" and "saw" are orders, and not the past
        verb = text
    ending = re.findall(r"(?:ed|ing|ly|s)$", text)
    return Word(text, " ".join([*(sorted(lemmas) or ["unknown"]), *ending]), verb, noun)


def verb_choice(words: Sequence[Word], previous: int | None) -> Choice[int | None]:
    """Which word after the `previous` verb tells what the caption is for, or None."""
    turn = "first" if previous is None else "further"
    lead = words[0] if previous is None else words[previous]
    start = 0 if previous is None else previous + 1
    rows = [_hashed(f"verb {turn} none", _without_verb(words, lead))]
    for at in range(start, len(words)):
        before, word, after, next_after = (_at(words, at + step) for step in (-1, 0, 1, 2))
        place = "leads" if at == 0 else before.text if before.kind in _ENDS_CLAUSE else "inside"
        features = (
            place,
            word.verb,
            word.kind,
            f"{place} {word.kind}",
            f"{place} {word.verb}",
            f"{place} {after.kind}",
            f"{word.kind} {after.kind}",
            f"{word.verb} {after.text}",
            f"{word.verb} {after.kind}",
            f"{before.text} {word.kind}",
            f"{before.kind} {word.kind}",
            f"{place} {after.text} {next_after.kind}",
            f"{lead.verb} {place}",
            f"{lead.kind} {place}",
            f"{lead.verb} {word.verb}",
            f"{lead.verb} {before.text}",
        )
        rows.append(_hashed(f"verb {turn}", features))
    width = max(map(len, rows))
    padded = [row + [0] * (width - len(row)) for row in rows]
    return Choice([None, *range(start, len(words))], np.array(padded, np.uint32))


def _without_verb(words: Sequence[Word], lead: Word) -> list[str]:
    foreign = sum(word.kind.startswith("unknown") for word in words)
    grammar = sum(map(is_grammar, words))
    second = _at(words, 1)
    return [
        "",
        lead.text,
        lead.kind,
        second.text,
        f"{lead.kind} {second.kind}",
        f"{lead.text} {second.kind}",
        f"{4 * foreign // len(words)} {min(grammar, 2)}",
        f"{min(len(words), 4)} {words[-1].kind}",
    ]


def tag_choice(words: Sequence[Word], verb: int, tags: Sequence[Tag]) -> Choice[Tag]:
    """Whether the word after those with `tags` names what the `verb` is done to."""
    at = len(tags)
    far, before, word, after, next_after = (_at(words, at + step) for step in range(-2, 3))
    act, last = words[verb].verb, tags[-1] if tags else "outside"
    between = range(verb + 1 if verb < at else 0, at)
    opener = next((n for n in reversed(between) if words[n].kind in _STARTS_PHRASE), None)
    # "Pour in the milk" is not "pour the milk in the pan".
    phrase = "object" if opener is None else f"{words[opener].text} {opener == verb + 1}"
    found = [n for n in between if tags[n] != "outside"]
    since = words[found[-1] + 1 : at] if found else ()
    state = "none"
    if found:
        parted = any(other.kind in _STARTS_PHRASE for other in since)
        joined = any(other.kind == "join" for other in since)
        state = f"{parted} {joined} {not since}"
    join = next((n for n in reversed(between) if words[n].kind == "join"), None)
    after_join = "" if join is None else words[join + 1].text
    side = f"{at > verb}"
    features = (
        last,
        word.text,
        word.noun,
        word.kind,
        word.text[-3:],
        before.text,
        far.text,
        after.text,
        f"{last} {word.noun}",
        f"{last} {word.kind}",
        f"{last} {before.noun}",
        f"{last} {before.kind} {word.kind}",
        f"{word.kind} {after.kind}",
        f"{before.noun} {word.noun}",
        f"{word.noun} {after.noun}",
        f"{word.noun} {after.kind}",
        f"{after.text} {next_after.kind}",
        f"{state} {after.kind}",
        f"{state} {word.kind}",
        f"{side} {state} {phrase}",
        f"{side} {bool(found)} {phrase} {after.kind}",
        f"{side} {act}",
        f"{act} {bool(found)} {phrase}",
        f"{act} {word.noun}",
        f"{phrase} {word.noun}",
        f"{side} {words[0].verb if verb else ''}",
        after_join,
        f"{before.text} {after.text} {next_after.kind}",
        f"{join is not None and join + 1 == at} {after.kind}",
    )
    options = TAGS[:2] if last == "outside" else TAGS
    return Choice(options, _crossed(_hashed("tag", features), options))


def act_choice(
    words: Sequence[Word], verb: int, things: Sequence[range], lexicon: Lexicon
) -> Choice[str]:
    """What is done: the verb itself, with or without its particle, or an act that it can mean."""
    own = words[verb].verb
    end = next((n for n in range(verb + 1, len(words)) if words[n].kind in _ENDS_CLAUSE), None)
    clause = range(verb + 1, end or len(words))
    at = next((n for n in clause if words[n].kind == "particle"), None)
    particle = "" if at is None else words[at].text
    # A particle that nothing follows, or that comes before the thing, belongs to the verb.
    bound = "" if at is None else f"{at + 1 not in clause} {at == verb + 1} {bool(things)}"
    head = words[things[0][-1]].noun if things else ""
    forms = dict.fromkeys(lexicon.acts.get(own, ()), "other") | {own: "own"}
    if particle:
        forms[f"{own} {particle}"] = "phrasal"
    context = _hashed(
        "act",
        (
            "",
            own,
            head,
            f"{own} {head}",
            f"{own} {particle}",
            f"{own} {particle} {bound}",
            f"{particle} {bound}",
            f"{own} {_at(words, verb + 1).text}",
            f"{own} {_at(words, verb - 1).text}",
            f"{own} {min(len(things), 2)}",
            f"{own} {_at(words, things[-1].stop).text if things else ''}",
        ),
    )
    others = sorted({word.noun for n, word in enumerate(words) if n != verb})
    context += [_hash(f"act near {word}") for word in others]
    context += [_hash(f"act {own} near {word}") for word in others]
    known = own in lexicon.acts
    general = ("", f"{known}", bound, f"{particle} {bound}")
    by_form = _crossed(_hashed("form", general), list(forms.values()))
    return Choice(list(forms), np.hstack([_crossed(context, list(forms)), by_form]))


def thing_choice(words: Sequence[Word], thing: range, act: str, lexicon: Lexicon) -> Choice[str]:
    """What it is done to: the thing's own words, or another name for it."""
    own, said = own_name(words, thing), " ".join(words[at].text for at in thing)
    options = list(dict.fromkeys([own, *lexicon.things.get(own, ())]))
    features = (own, said, f"{said} {act}", f"{own} {_at(words, thing.start - 1).text}")
    return Choice(options, _crossed(_hashed("thing", features), options))


def is_grammar(word: Word) -> bool:
    return word.text in _CLOSED


def is_denied(words: Sequence[Word], verb: int) -> bool:
    return "denial" in (_at(words, verb - 1).kind, _at(words, verb - 2).kind)


def own_name(words: Sequence[Word], thing: range) -> str:
    return " ".join([*(words[at].text for at in thing[:-1]), words[thing[-1]].noun])


def verb_of(at: int, verbs: Sequence[int]) -> int:
    """The verb whose thing a word may be: the last one before it, or else the first."""
    return max((verb for verb in verbs if verb < at), default=verbs[0])


def _at(words: Sequence[Word], at: int) -> Word:
    return words[at] if 0 <= at < len(words) else _EDGE


def _hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def _hashed(choice: str, features: Sequence[str]) -> list[int]:
    return [_hash(f"{choice} {number} {feature}") for number, feature in enumerate(features)]


def _crossed(features: Sequence[int], options: Sequence[str]) -> NDArray[np.uint32]:
    """Each feature with each option, as a hash of the two."""
    odd = np.array([_hash(option) | 1 for option in options], np.uint32)
    return odd[:, None] * np.array(features, np.uint32)
