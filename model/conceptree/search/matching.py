"""How well one caption or line answers a question."""

from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from conceptree.activities.types import acts_on_things, type_of
from conceptree.language.negation import denied
from conceptree.language.numbers import is_quantity, is_unit
from conceptree.search.acts import NEAR_ACT, VAGUE_ACT, ToldAction, told_in
from conceptree.search.things import NEAR_THING, Mention, Text, read
from conceptree.search.wording import ANY_USE, Wording
from conceptree.search.words import coverage, has, searchable

# Beside 1 for the act, done to the thing.
_BESIDE_THE_VERB = (
    0.75  # "flip them", after the pancakes were named; "drain the water off the rice"
)
_IMPLIED = 0.6  # "flip them", where the pancakes were named just before, or are the dish
_PART_OF_THE_DISH = 0.4  # "fry the potatoes", where the hash browns are asked for
_USED = 0.5  # the thing, where any use of it answers
_NAMED = 0.3  # the thing, where another act is asked for
_UNDETAILED, _UNNUMBERED = (
    0.75,
    0.7,
)  # without the question's other words; "how long" with no figure


class Match(NamedTuple):
    strength: float = 0
    sure: bool = False
    place: float = 0  # how far into the text, from 0 to 1
    names_thing: bool = False


@dataclass(frozen=True)
class Matcher:
    """A question, put to one analysis."""

    wording: Wording
    title: str  # `searchable`

    @property
    def asks_of_the_dish(self) -> bool:
        things = self.wording.things
        return bool(things) and all(has(self.title, str(thing)) for thing in things)

    def names_thing(self, line: str) -> bool:
        named = any(thing.is_named_in([line], self.title) for thing in self.wording.things)
        return named and not read(line).is_a_list

    def match(self, line: str, *, implied: bool = False, caution: bool = False) -> Match:
        """`implied`: its thing was named just before. A `caution` names a thing to rule it out."""
        wording, words = self.wording, searchable(line)
        implied = implied or not wording.things or self.asks_of_the_dish
        named = any(
            x.possible_in(words + self.title) or has(words, x.words[-1]) for x in wording.things
        )
        best = self._literally(line, words)
        if not wording.foreign and (named or (implied and wording.verb)):
            best = max(best, self._by_meaning(line, implied, caution), key=_rank)
        if not best.strength:
            return best
        share = 1 - (1 - _UNDETAILED) * wording.lacking(words + self.title)
        figures = (is_quantity(term) or is_unit(term) for term in words.split())
        if wording.asks.startswith("how") and not any(figures):
            share *= _UNNUMBERED
        return best._replace(strength=best.strength * share)

    def _literally(self, line: str, words: str) -> Match:
        """Words that are no question, such as an opening's name, or those of another language."""
        wording = self.wording
        share = coverage(wording.content, words)
        if wording.foreign:
            return Match(share**2, True) if share >= 0.5 else Match()
        if wording.asks or (
            len(wording.things) == 1 and wording.things[0].food and not wording.verb
        ):
            return Match()
        # The title may have some of the words, as in "omelette cheese".
        if not share or coverage(wording.content, words + self.title) < 1:
            return Match()
        if share < 1 and coverage(wording.content, self.title) == 1:
            return Match()
        said = [word.text for word in read(line).words]
        in_a_row = f" {' '.join(wording.content)} " in f" {' '.join(said)} "
        if wording.verb and not in_a_row:
            return Match()
        at = next((n for n, x in enumerate(said) if has(searchable(x), wording.content[0])), 0)
        return Match(_USED if wording.verb or not in_a_row else 1, True, at / max(len(said), 1))

    def _by_meaning(self, line: str, implied: bool, caution: bool) -> Match:
        wording, text = self.wording, read(line)
        each = [thing.mentions(text, self.title) for thing in wording.things]
        if not caution and any(each):
            ruled_out = denied([word.text for word in text.words])
            each = [[x for x in mentions if not ruled_out[x.at]] for mentions in each]
        mentions = [mention for own in each for mention in own]
        share = fmean(map(bool, each)) if mentions else 1
        found = [Match()]
        any_use = wording.any_use
        # Where all its other words are there too, the verb is likely another word for the act.
        detailed = wording.lacking(self.title) > 0 == wording.lacking(searchable(line) + self.title)
        for at, fit in mentions:
            sure = any_use or (detailed and fit > NEAR_THING)
            strength = 1 if not wording.verb else _USED if sure and not text.is_a_list else _NAMED
            found.append(Match(strength * fit, sure, at / len(text.words)))
        for told in told_in(wording, text) if wording.verb else ():
            found += [self._done_to(text, told, mention, any_use) for mention in mentions]
            if implied and (strength := told.fit * self._implied(text, told)):
                found.append(Match(strength, told.fit > NEAR_ACT, told.at / len(text.words)))
        best = max(found, key=_rank)
        named = not text.is_a_list and any(mention.fit > NEAR_THING for mention in mentions)
        return best._replace(strength=best.strength * share, names_thing=named)

    def _implied(self, text: Text, told: ToldAction) -> float:
        """How likely a verb is about the thing, though that is not its object by name."""
        wording = self.wording
        if not wording.things:
            return 1
        by_its_place = not told.objects and "VERB" in text.words[told.at].kind  # "in the oven"
        if wording.act in ANY_USE or not (told.plain or by_its_place):
            return 0
        objects = "".join(text.stems[at] for at in told.objects)
        if any(x.possible_in(objects) and not x.possible_in(self.title) for x in wording.details):
            return 1  # "squeeze the potatoes", where the water is squeezed out of them
        # To boil water is not to boil eggs, whatever the dish.
        meant = told.objects or range(told.at)
        if any(at in text.foods for at in meant) and wording.of_ingredient:
            return 0
        return _PART_OF_THE_DISH * self.asks_of_the_dish if told.objects else _IMPLIED

    def _done_to(self, text: Text, told: ToldAction, mention: Mention, any_use: bool) -> Match:
        if mention.at in told.objects or (any_use and mention.at == told.at):
            strength = 1.0
        elif mention.at in told.clause:
            # Potatoes are not added where salt is added to them.
            strength = 0 if any_use and told.objects else _BESIDE_THE_VERB
        else:
            strength = 0 if told.objects or mention.at > told.at else _BESIDE_THE_VERB
        plain = told.plain or strength == 1
        exact = mention.fit > NEAR_THING and told.fit > VAGUE_ACT and plain
        sure = bool(strength) and (any_use or exact)
        return Match(strength * told.fit * mention.fit, sure, told.at / len(text.words))


def only_gathers(caption: str) -> bool:
    acts = {act for act, _ in acts_on_things(type_of(caption, "low"))}
    return acts == {"gather"} or caption.startswith("get ")


def _rank(match: Match) -> tuple[bool, float]:
    return match.sure, match.strength
