"""What a question asks for, as the act and the things of a type.

"When does the cheese go in the omelette?" has the act "add", the thing "cheese" and the setting
"omelette".
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from conceptree.activities.choices import Word, words_of
from conceptree.activities.tagger import shipped_tagger
from conceptree.cooking.foods import FOODS, PLACES, UTENSILS
from conceptree.cooking.kitchen import VESSELS
from conceptree.search.grammar import (
    WH,
    Order,
    Phrase,
    as_order,
    lemma,
    names_something,
    phrases_of,
)
from conceptree.search.things import Thing, is_bought, read
from conceptree.search.words import coverage

Asks = Literal["when", "how much", "how long", ""]

# Whatever is done with a thing is one of these acts too.
ANY_USE = ("add", "use", "gather", "place", "put", "insert", "transfer")
_PREAMBLE = re.compile(
    r"^\W*(?:(?:please|can you|could you) )*"
    r"(?:(?:show|tell) me|find(?: me)?(?= (?:the|a|where|when))|(?:skip|jump|take me) to"
    r"|i (?:want|need) to (?:see|know))?\s*"
    r"(?:(?:where is )?(?:the|a) (?:part|moment|bit|step|scene|clip|video) (?=wh|of|with|about))?"
)
_WHEN = re.compile(r"^(?:(?:at|in) )?(?:what|which) (?:point|time|stage|step)\b")
_MEASURE = re.compile(
    r"\b(?:how (?:long|hot|often|many (?:second|minute|hour|degree|time)s)|what temperature)\b"
)
_BY_A_COOK = {"go": "put", "come": "take"}  # what goes in is put in
_PLACING = ("in", "into", "on", "onto", "to", "from")
_EQUIPMENT = VESSELS | {name.rpartition(" ")[2] for name in (*UTENSILS, *PLACES)}
_NO_SETTING = _EQUIPMENT | {"top", "side", "end"}  # which any video may have, and never name
_ITSELF = re.compile(r"(?<=\w) (?:(?:in|of|for) th(?:e|is) )?(?:recipe|video|clip|game)s?\b")


@dataclass(frozen=True)
class Wording:
    verb: str  # its dictionary form, or "" where only a thing is asked for
    particle: str
    act: str  # in a type
    things: tuple[Thing, ...]  # that it is done to
    settings: tuple[Thing, ...]  # what it is done in or for, which the video must have
    details: tuple[Thing, ...]  # all else that it names, which ranks the hits
    content: tuple[str, ...]  # all its words but those of grammar
    order: str  # what follows its verb
    asks: Asks
    foreign: bool

    @property
    def any_use(self) -> bool:
        """Whether it is answered wherever its thing is used, whatever verb tells that."""
        makes = self.verb == "make" and not any(x.food and is_bought(x.food) for x in self.things)
        return not self.verb or self.act in ANY_USE or self.verb == "put" or makes

    @property
    def of_food(self) -> bool:
        return any(read(str(thing)).foods or str(thing) in FOODS for thing in self.things)

    @property
    def of_ingredient(self) -> bool:
        """Whether a cook who shows its thing would name it, as with shrimp, but not the dough."""
        return any(thing.food and thing.food.bought for thing in self.things)

    def lacking(self, words: str) -> float:
        """The share of its details that a `searchable` text does not have."""
        return sum(not x.possible_in(words) for x in self.details) / max(len(self.details), 1)

    def possible_in(self, words: str) -> bool:
        """Whether all the `searchable` words of an analysis, with its title, could answer."""
        if self.foreign:
            return coverage(self.content, words) >= 0.5
        if self.things:
            return all(thing.possible_in(words) for thing in self.things)
        return bool(self.verb)


def wording_of(question: str) -> Wording:
    text = re.sub(r"\b(when|where|what|how)['’]s\b", r"\1 is", question.casefold())
    text = _WHEN.sub("when", _ITSELF.sub("", _PREAMBLE.sub("", text, count=1))) or text
    asked = [word for word in words_of(_MEASURE.sub("how", text)) if word.kind != "stop"]
    content = [word for word in asked if names_something(word)] or asked
    unknown = sum(word.kind.startswith("unknown") for word in asked)
    foreign = len(asked) > 2 and 2 * unknown >= len(asked) and asked[0].text not in WH

    told, rest = Order(None, asked) if foreign else as_order(asked)
    verb = _BY_A_COOK.get(told.verb, lemma(told)) if told else ""
    phrases = list(phrases_of(rest))
    act = _act(verb, rest, phrases) if verb else ""
    # "Bring it to a boil" is done to no thing that is named.
    unnamed = rest and rest[0].kind == "pronoun" and act not in ("", *ANY_USE)
    things, settings = _things_and_settings(phrases, act, named=not unnamed)
    verb = act if unnamed and verb == "put" else verb
    if not verb and not things and content:
        things = [Thing.of(content)]
    named = {word for thing in things for word in thing.words}
    others = [word for phrase in phrases for word in phrase.words if word.text not in named]
    return Wording(
        verb=verb,
        particle=next((word.text for word in rest if word.kind == "particle"), ""),
        act=act,
        things=tuple(things),
        settings=tuple(settings),
        details=tuple(Thing.of([word]) for word in others),
        content=tuple(dict.fromkeys(word.text for word in content)),
        order=" ".join(word.text for word in rest),
        asks=_asks(text),
        foreign=foreign,
    )


def _asks(text: str) -> Asks:
    if _MEASURE.search(text):
        return "how long"
    if re.search(r"\bhow (much|many)\b", text):
        return "how much"
    return "when" if text.startswith("when") else ""


def _act(verb: str, rest: Sequence[Word], phrases: Sequence[Phrase]) -> str:
    tagger = shipped_tagger()
    if verb != "put":
        return tagger.act_of([*words_of(verb), *rest])
    # Where a thing goes says what is done: in the oven it is baked. In a food it is added.
    place = next((phrase.words for phrase in reversed(phrases) if phrase.opener in _PLACING), [])
    act = tagger.act_of([*words_of("put it in the"), *place])
    return act if place and place[-1].noun in _EQUIPMENT and act not in ANY_USE else "add"


def _things_and_settings(
    phrases: list[Phrase], act: str, *, named: bool
) -> tuple[list[Thing], list[Thing]]:
    things, rest = [x.words for x in phrases[:named]], phrases[named:]
    while things and rest and rest[0].opener in ("of", "and", ",", ", and"):
        opener, _, words = rest.pop(0)
        things[len(things) - (opener == "of") :] = [words]  # "a pinch of salt" is salt
    settings = []
    if things and act == "add" and rest and rest[0].opener == "with" and not phrases[0].opener:
        things, settings = [rest.pop(0).words], things  # "top the pizza with basil"
    for opener, article, words in rest:
        # "In the omelette" chooses a video. "In half" and "into a mug" only say how.
        particular = article not in ("a", "an") if act == "add" else article not in ("", "a", "an")
        if opener.endswith("for") or (opener.rpartition(" ")[2] in _PLACING and particular):
            settings.append(words)
    settings = [x for x in settings if x[-1].noun not in _NO_SETTING and x[0].kind != "number"]
    if act and act not in ANY_USE:  # to mix the ingredients is to mix
        things = [x for x in things if len(x) > 1 or x[0].noun not in ("ingredient", "mixture")]
    return list(map(Thing.of, things)), list(map(Thing.of, settings))
