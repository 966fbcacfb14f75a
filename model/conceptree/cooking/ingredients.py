"""What goes into the dish: as a recipe lists it, or as the video says and shows it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conceptree.cooking.amounts import Amount, ingredient_of, leading_amount, trailing_amount
from conceptree.cooking.facts import servings_in
from conceptree.cooking.kitchen import things
from conceptree.cooking.pantry import foods_in, singular
from conceptree.core.hierarchy import Concept, Ingredient, TimedText
from conceptree.language.english import stems
from conceptree.language.numbers import is_unit
from conceptree.language.terms import terms
from conceptree.language.tokens import tokens
from conceptree.reading.instructions import Instructions, ToldAction

_FEW_THINGS = 2
_ENOUGH_TOLD = 3  # records, for the speech to say better than the picture what a video is about
_MANY_TOLD, _BRIEF = 5, 80  # actions; words to an action
_WITH_FOOD = 0.25  # of a cook's actions, at least
_MOST_COUNTED = 100  # of anything that has no unit
_MOST_BETWEEN = 3  # words between an amount and its name: "two cups of finely chopped onion"


class _Mention(NamedTuple):
    name: str
    text: str  # with its amount
    amount: Amount | None
    start: float
    dish: int
    used: bool  # false in a list that is only read out
    printed: bool

    @property
    def key(self) -> tuple[str, ...]:
        """Peppers are no pepper."""
        words = tokens(self.name)
        return tuple(x if x == "peppers" and len(words) == 1 else singular(x) for x in words)


def is_cooking(instructions: Instructions, looks_so: bool) -> bool:
    """By its actions' ingredients, unless too little is told."""
    actions = instructions.actions if instructions.is_written else []
    names = {terms(name) for action in actions for name in action.names}
    # A review or a lecture mentions a food now and then.
    in_passing = len(actions) < _MANY_TOLD and len(instructions.script.words) > _BRIEF * len(
        actions
    )
    if not actions or len(actions) + len(instructions.cautions) < _ENOUGH_TOLD:
        return looks_so or (bool(names) and not in_passing)
    with_food = sum(bool(action.names) for action in actions) / len(actions)
    return len(names) > 1 and (looks_so or (with_food >= _WITH_FOOD and not in_passing))


def listed_ingredients(
    lines: Sequence[str], steps: Sequence[Concept], said: Sequence[TimedText]
) -> list[Ingredient]:
    """A recipe's own, each at the first step that names it; there, where it is first said."""
    found = [ingredient_of(line) for line in lines]
    for ingredient in found:
        food = next(foods_in(ingredient.name), None)
        name = tokens(food.name if food else ingredient.name)
        whole = {singular(word) for word in name if len(word) > 2 or not word.isascii()}
        ways = [whole, {*food.head}] if food else [whole, *({word} for word in sorted(whole))]
        for wanted in filter(None, ways):
            if step := next((x for x in steps if _names(x.caption, wanted)), None):
                during = (x for x in said if step.start <= x.start < step.end)
                ingredient.start = next((x for x in during if _names(x.text, wanted)), step).start
                break
    return found


def found_ingredients(instructions: Instructions) -> list[Ingredient]:
    """Once for each dish, in the order of their first mention."""
    needed = {action.start for action in instructions.needed}
    told = [
        *instructions.needed,
        *(
            x
            for x in instructions.actions
            if x.start not in needed and x not in instructions.printed
        ),
    ]
    mentions = [x for action in told for x in _mentions(action, action.start not in needed)]
    mentions.sort(key=lambda mention: mention.start)
    groups: list[list[_Mention]] = []
    for mention in [
        *mentions,
        *(x for line in instructions.printed for x in _mentions(line, True)),
    ]:
        own = [group for group in groups if group[0].dish == mention.dish]
        same = [group for group in own if any(x.key == mention.key for x in group)]
        if same := same or [group for group in own if _is_short_for(mention, group)]:
            same[-1].append(mention)
        else:
            groups.append([mention])
    return [_ingredient(group) for group in sorted(groups, key=lambda group: group[0].start)]


def main_things(step: str) -> frozenset[str]:
    """Of a wordy step only its foods: no cook says all of "over medium heat, 3 to 4 minutes"."""
    foods = stems(" ".join(food.name for food in foods_in(step)))
    return foods if len(foods) > 1 and len(things(step) - foods) > _FEW_THINGS else things(step)


def servings_said(lines: Sequence[TimedText]) -> str | None:
    said = re.search(r"\b(?:serves|feeds) (\w+)(?: people)?[.,!]", " ".join(x.text for x in lines))
    amount = leading_amount(said[1]) if said else None
    return servings_in(f"serves {amount.number}") if amount else None


def _names(text: str, wanted: set[str]) -> bool:
    have = set(map(singular, tokens(text)))
    return all(word in have or (not word.isascii() and word in text) for word in wanted)


def _mentions(action: ToldAction, used: bool) -> Iterator[_Mention]:
    words, free = action.caption.text.split(), 0
    for place, name in zip(action.ingredients, action.names, strict=False):
        before, after = words[free : place.start], " ".join(words[place.stop :])
        amount, text, free = None, name, place.stop
        if found := _amount_before(before, action.caption.source == "speech"):
            amount, text = found, f"{' '.join(before)[found.start :]} {name}"
        elif (found := leading_amount(after)) and found.unit and not after[found.end :].strip():
            amount, text = found, f"{name}, {after}"
        elif before and before[-1].endswith("ed") and terms(before[-1]):  # "crushed tomatoes"
            text = f"{before[-1]} {name}"
        if terms(name):
            printed = action.caption.source == "screen"
            yield _Mention(name, text, amount, action.start, action.dish, used, printed)
    for name in action.unspaced:
        yield _Mention(name, name, None, action.start, action.dish, used, False)


def _amount_before(words: Sequence[str], quoted: bool) -> Amount | None:
    """A quote may run one thing into the next, so there only "finely chopped" may come between."""
    for count in range(len(words), max(len(words) - _MOST_BETWEEN - 1, 0), -1):
        text = " ".join(words[:count])
        if amount := trailing_amount(text):
            # "Cut in half" and "bake at 350" count nothing.
            counts = amount.unit or amount.number is None or 1 <= amount.number < _MOST_COUNTED
            return amount if counts or text.endswith((" a", " an")) else None
        last = terms(words[count - 1])
        if quoted and not words[count - 1].endswith(("ed", "ly")):
            break
        if _parts_two_sizes(words, count - 1):
            continue
        if not last or any(map(is_unit, last)) or not words[count - 1][-1].isalpha():
            break
    return None


def _parts_two_sizes(words: Sequence[str], at: int) -> bool:
    """As in "one medium to large onion", and not in "two cups to the flour"."""
    if words[at] not in ("to", "or") or not 0 < at < len(words) - 1:
        return False
    return all(terms(x) and not any(map(is_unit, terms(x))) for x in (words[at - 1], words[at + 1]))


def _is_short_for(mention: _Mention, group: Sequence[_Mention]) -> bool:
    """As "the oil" is for olive oil, and "the chicken" for chicken thighs but not for its stock.

    What is printed gives its amount to what was said at about that time, by either name.
    """
    short, long = mention, max(group, key=lambda each: len(each.key))
    if mention.printed:
        short, long = sorted((short, long), key=lambda each: len(each.key))
    elif mention.amount:
        return False
    heads = [[food.head for food in foods_in(each.name)][-1:] for each in (short, long)]
    alike = bool(heads[0]) and heads[0] == heads[1] and {*short.key} <= {*long.key}
    return long.key[-len(short.key) :] == short.key or alike


def _ingredient(group: list[_Mention]) -> Ingredient:
    """Amounts that differ may be parts, or one amount said two ways, so none is added up."""
    fullest = max(group, key=lambda each: len(each.key))
    measured: dict[tuple[float | None, str], _Mention] = {}
    for mention in group:
        if (amount := mention.amount) and (amount.unit or not measured):
            unit = re.sub("[aeiou]|l(?=e)|n?s?$", "", (amount.unit or "").lower())[:3]
            measured.setdefault((amount.number, unit), mention)
    parts = list(measured.values())
    only = parts[0].amount if len(parts) == 1 else None
    first = next((each for each in group if each.used), group[0])
    return Ingredient(
        name=fullest.name,
        text="; ".join(part.text for part in parts) or fullest.text,
        start=round(first.start, 3),
        amount=only.number if only else None,
        unit=only.unit if only else None,
    )
