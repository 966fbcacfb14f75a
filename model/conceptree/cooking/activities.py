"""What a caption says is done, and to what. A concept's type is made of that and nothing else."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from conceptree.cooking.foods import ACTS
from conceptree.core.hierarchy import Level
from conceptree.language.english import is_number, topics
from conceptree.language.kitchen import VERBS
from conceptree.language.tokens import stem, tokens


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


# Verbs that tell one act. A picture cannot part frying from boiling, as ACTS has it, but words can.
_SAME_ACT = [
    [*ACTS["add"], "put", "place", "drop", "throw", "lay"],
    [*ACTS["cut"], "cube"],
    ["fry", "saute", "sear", "brown"],
    ["boil", "simmer"],
    ["heat", "warm", "preheat"],
    ["crack", "break"],
    *(ACTS[name] for name in ("mix", "bake", "wash", "drain", "coat")),
]
ACT_OF = {stem(verb): stem(verb) for verb in VERBS} | {
    stem(verb): stem(verbs[0]) for verbs in _SAME_ACT for verb in verbs
}
# Words that say how much there is of a thing, or what state it is in, and not what it is.
INCIDENTAL = _stems(
    """cup tablespoon tbsp tbs teaspoon tsp pound lb ounce oz gram g kg ml liter litre quart inch
    pinch dash splash handful piece block bunch can jar half quarter whole rest remaining few couple
    another other extra lot large small medium big thin thick fine finely thinly roughly gently
    lightly evenly slowly fresh freshly raw cold good beautiful back aside down again first next
    everything ingredients mixture minutes seconds hours degrees"""
)
PREPOSITIONS = frozenset(
    """in into on onto to with for from at over under until till through inside around by
    while when before after so""".split()  # noqa: SIM905
)
_ARTICLES = frozenset({"the", "a", "an", "your", "some"})
_JOINS = frozenset({"and", "then", ",", "or"})
_REVERSALS = frozenset({"off", "out", "not", "no", "without"})
_LONGEST_TYPE = 80
_PLACEHOLDER = re.compile(r"(part \d+(\.\d+)?|new step)?")


class Activity(NamedTuple):
    """In stems. `thing` keeps its kind: ("soy", "sauc") is not ("tomato", "sauc")."""

    act: str
    thing: tuple[str, ...]


def name_key(caption: str) -> str:
    """The same for one name, however it is capitalised or spaced."""
    return " ".join(caption.casefold().split()).rstrip(".")


def mostly_among(captions: Iterable[str], names: Iterable[str]) -> bool:
    keys = set(map(name_key, captions))
    return 2 * len(keys & set(map(name_key, names))) > len(keys)


def is_placeholder(caption: str) -> bool:
    """Whether it is "Part 3", the editor's "New step", or nothing."""
    return bool(_PLACEHOLDER.fullmatch(name_key(caption)))


@lru_cache(maxsize=2**14)
def activities(caption: str) -> frozenset[Activity]:
    """ "dice 2 onions and add salt" is (cut, onion) and (add, salt). None without both parts."""
    first, *others = re.split(r"[,;.](?!\d)", re.sub(r"\(.*?\)", "", caption))
    words = [*tokens(first), *(word for part in others for word in (",", *tokens(part)))]
    return frozenset(found for clause in _clauses(words) for found in _activities_of(clause))


def type_of(caption: str, level: Level, *, stated: bool = False) -> str:
    """Such as "h:cut-bread". A name that a person `stated` has a type whatever its words are."""
    told = sorted("-".join((act, *thing)) for act, thing in activities(caption))
    if stated and not told and not is_placeholder(caption):
        told = [f"={'-'.join(tokens(caption)) or caption.encode(errors='replace').hex()}"]
    if not told:
        return ""
    text = "_".join(told)
    if len(text) > _LONGEST_TYPE:
        text = f"{text[:_LONGEST_TYPE]}~{hashlib.sha256(text.encode()).hexdigest()[:8]}"
    return f"{level[0]}:{text}"


def is_worded(concept_type: str) -> bool:
    """Whether `type_of` made it. Such a type means the same under every checkpoint."""
    return concept_type[1:2] == ":"


def shared_activity(caption: str, other: str) -> float:
    """From 0 to 1: how much of both captions is one activity. "oil" may be "olive oil"."""
    ours, theirs = activities(caption), activities(other)
    same = [
        (a, b)
        for a in ours
        for b in theirs
        if a.act == b.act and all(x == y for x, y in zip(a.thing[::-1], b.thing[::-1]))  # noqa: B905
    ]
    return sum(len(set(side)) for side in zip(*same, strict=True)) / max(len(ours) + len(theirs), 1)


def _clauses(words: list[str]) -> Iterator[list[str]]:
    clause: list[str] = []
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        # In "salt and brown sugar", "brown" starts nothing.
        noun = word in ("brown", "top", "dry", "roast", "dip", "wrap") and after not in (
            _ARTICLES | PREPOSITIONS | {"it", "them"}
        )
        if before in _JOINS and word in VERBS and not noun:
            yield clause
            clause = []
        clause.append(word)
    yield clause


def _activities_of(clause: list[str]) -> Iterator[Activity]:
    while clause and (clause[0] in _JOINS or clause[0].endswith("ly") or clause[0].isdigit()):
        if stem(clause[0]) in ACT_OF:
            break
        clause = clause[1:]
    if len(clause) < 2 or (stem(clause[0]) not in ACT_OF and clause[1] not in _ARTICLES):
        return
    verb, *rest = clause
    if verb.endswith("ed") and verb not in VERBS:  # "sliced onions" does nothing
        return
    act = "add" if (verb, rest[0]) == ("top", "with") else ACT_OF.get(stem(verb), stem(verb))
    things: list[list[str]] = [[]]
    for word in rest:
        if word in PREPOSITIONS and (any(things) or word in ("until", "till", "for", "at")):
            break
        if word in _REVERSALS:
            act += f".{word}"
        elif word in _JOINS:
            things.append([])
        elif _names_a_thing(word):
            things[-1].append(stem(word))
    yield from (Activity(act, tuple(thing)) for thing in things if thing)


def _names_a_thing(word: str) -> bool:
    done_to_it = word.endswith("ed") and stem(word) in ACT_OF
    grammar = word in PREPOSITIONS or (word.isascii() and not topics(word))
    return not (grammar or done_to_it or is_number(word) or stem(word) in INCIDENTAL)
