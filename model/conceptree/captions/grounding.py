"""The check on what the writer wrote: a phrase stays only if the speech bears it out."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from conceptree.captions.prompts import NEEDED, readable
from conceptree.language.english import is_number, topics, words
from conceptree.language.kitchen import HEATING, IMPLIED, clauses, out_of_place, things
from conceptree.language.tokens import stem

_UNITS = {
    stem(word): names[0]
    for names in map(
        str.split,
        [
            "second",
            "minute min mins",
            "hour hr hrs",
            "day",
            "week",
            "degree",
            "cup",
            "tablespoon tbsp",
            "teaspoon tsp",
            "gram g",
            "kilo kg kilogram",
            "pound lb lbs",
            "ounce oz",
            "liter litre",
            "ml milliliter",
            "inch",
            "cm",
            "quart",
        ],
    )
    for word in names
}
_UNIT_REACH = 4  # words after its number: "10 to 12 more minutes"
_JOINT = re.compile(
    r"(,? (?:and|then|or|to|in|into|with|on|onto|for|at|until|over|from|of) |, )(?<!\d to )"
)
_PREPOSITION = re.compile(r" (?!and |then |or |of )\w")
_METHOD = re.compile(r"\b(air|deep|pressure|slow)[ -](fry|cook)\b")
_FATS = topics("oil lard butter ghee fat")
_PUT_ASIDE = re.compile(r"\b(?:aside|(?:on|to) the side)\b")
_DENIAL = re.compile(
    r"(?:\b(?:no|not|never|without|skip|skipping|omit|instead of|rather than)|n't)\b"
    r"(?! (?:forget|be |more than|longer|wait|only|too|worry))"
    r"((?: (?!(?:but|just|so|then|because|until|now|i|we|you|it's|and (?:then|add|now))\b)"
    r"[\w'/-]+){1,7})"
)


def grounded(caption: str, said: str, before: str, cooking: bool = True) -> str:
    """The caption less each phrase that names what was not said, or was denied.

    Empty if that leaves no instruction. `before` was said just before. In `cooking`, a phrase also
    goes if it seems misheard.
    """
    heard = readable(f"{before} {said}")
    known = (topics(heard) - _denied(heard, caption)) | IMPLIED | {NEEDED.strip()}
    amounts = _quantities(heard)
    caption = _with_method(caption, readable(said))
    verb, _, rest = caption.partition(" ")
    parts = _JOINT.split(f" {rest}") if rest else []

    def borne_out(phrase: str) -> bool:
        said = topics(phrase) <= known and _quantities(phrase) <= amounts
        return said and not (cooking and out_of_place(phrase))

    if not borne_out(verb):
        return ""
    kept, lost = "", ""  # `lost` is the joint of a dropped phrase, which the next may take over
    for joint, phrase in zip(["", *parts[1::2]], parts[::2], strict=False):
        echo = _PREPOSITION.search(joint) and frozenset() < topics(phrase) <= topics(verb + kept)
        if echo or not borne_out(phrase) or (lost and joint == " of "):
            lost = lost or joint or " "
        elif lost == " " and _PREPOSITION.search(joint):
            return ""  # "add to the pan" has lost its object
        else:
            inherits = lost and not _PREPOSITION.search(joint) and _lists(phrase)
            kept, lost = kept + (lost if inherits else joint) + phrase, ""
    if lost == " " or not _quantities(verb + kept) <= amounts:
        return ""
    return re.sub(r"^(\w+),? (?:and|then|the) (?=\1\b)", "", " ".join((verb + kept).split()))


def _with_method(caption: str, said: str) -> str:
    """To air fry is not to fry, nor to pressure cook to cook."""
    for method, verb in _METHOD.findall(said):
        bare = re.compile(rf"(?<!{method}[ -])\b{verb}\b")
        if not bare.search(said):
            caption = bare.sub(f"{method} {verb}", caption)
    return caption


def sums_up(title: str, actions: Sequence[str]) -> bool:
    """Whether it joins their words only as they do: no new compound, and no object swapped."""
    stems = [each for word in words(title) for each in topics(word)]
    if len(stems) > len(set(stems)):
        return False
    known = {pair for action in actions for pair in _compounds(action)}
    for verb, *rest in clauses(words(title)):
        objects = [_object(x) for action in actions for x in clauses(words(action)) if x[0] == verb]
        own = _object([verb, *rest])
        if own and objects and all(each and not each & own for each in objects):
            return False
        if verb in HEATING and own.difference(*objects) & _not_heated(verb, actions):
            return False
    return _compounds(title) <= known


def _not_heated(verb: str, actions: Sequence[str]) -> frozenset[str]:
    """The fat that food is cooked in, and what is put aside before `verb` first comes."""
    before = takewhile(lambda action: verb not in words(action), actions)
    return _FATS | things(" ".join(action for action in before if _PUT_ASIDE.search(action)))


def _object(clause: Sequence[str]) -> frozenset[str]:
    """The things that its verb acts on."""
    direct = re.split(r"\b(?:to|into|with|on|onto|for|at|until|over|from)\b", " ".join(clause[1:]))
    return things(direct[0])


def _compounds(text: str) -> set[frozenset[str]]:
    pairs = (things(" ".join(x)) for part in text.split(",") for x in pairwise(words(part)))
    return {pair for pair in pairs if len(pair) == 2}


def _lists(phrase: str) -> bool:
    """Whether it is one more thing of a list, and not a clause with a verb of its own."""
    return not {stem(word) for word in words(phrase)[:1]} & IMPLIED


def _denied(heard: str, caption: str) -> frozenset[str]:
    """What is named only to be ruled out, unless the caption rules it out too."""
    denied = topics(" ".join(_DENIAL.findall(heard))) - topics(_DENIAL.sub(" ", heard))
    return denied - topics(" ".join(_DENIAL.findall(caption)))


def _quantities(text: str) -> set[tuple[str, str]]:
    """Each number, alone and with the unit that follows it."""
    tokens = re.findall(r"\d+(?:[./]\d+)?|[a-z]+", text)
    found = set()
    for place, token in enumerate(tokens):
        if is_number(token) or token in ("half", "quarter"):
            following = map(stem, tokens[place + 1 : place + 1 + _UNIT_REACH])
            unit = next((_UNITS[each] for each in following if each in _UNITS), "")
            found |= {(token, ""), (token, unit)}
    return found
