"""What goes into the dish: as a recipe lists it, or as the video says and shows it."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from conceptree.captions.caption import Told
from conceptree.captions.utterances import Utterance, utterances
from conceptree.cooking.amounts import Amount, ingredient_of, leading_amount, trailing_amount
from conceptree.cooking.lines import servings_in
from conceptree.core.hierarchy import Concept, Ingredient, TimedText
from conceptree.language.english import topics, words
from conceptree.language.kitchen import VERBS, instructs, names_a_dish, things
from conceptree.language.pantry import Food, foods_in, singular
from conceptree.language.tokens import tokens

# Each rules out the words after it, as far as the end of its clause.
_RULED_OUT = re.compile(
    r"""(?:\b(?:no|not|non|never|without|skip\w*|omit\w*|avoid|instead\ of|rather\ than
    |in\ place\ of|leave\ out|leaving\ out|allergic|hate|unlike|or(?!\ (?:so|\d))
    |out\ of(?!\ (?:the|a|your|my|it)\b)
    |(?:looks?|tastes?|feels?|smells?|it's|is|just)\ like|size\ of|substitute\ for
    |(?:could|can\ also|might|may\ also|can)\ (?:also\ |even\ |always\ )?(?:use|substitute|swap|try)
    |(?:some|many|most|lot\ of)\ people|last\ time|next\ (?:time|week)|other\ video)|n't)\b
    (?!\ (?:forget|be\ |more\ than|longer|wait|only|too|worry|much|a\ lot|to\ |over|burn|let|stick))
    (?:[ -](?!(?:but|just|so|then|because|until|now|i|we|you|use\ .{1,30}\ instead
      |and\ (?:then|add|now|we|i))\b)[\w'/%]+){1,7}
    |\b\w+(?:-|\ )free\b|\w+\ (?:is|are)\ (?:not\ needed|optional)
    |\b(?:leave|leaving|left)\ (?:[\w']+\ ){1,3}out\b(?!\ (?:to|for|on|at|of|overnight)\b)""",
    re.I | re.X,
)
_ADDED = re.compile(
    r"""\b(?:add|pour|season|combin|sprinkl|drizzl|garnish|chop|dic|minc|grat|saute|melt|squeez
    |carameliz|need)(?:e|e?d|p?ing)?\b""",
    re.X,
)
_IN_A_LIST = re.compile(r",? (?:and )?(?:[^\s.?!]+ ){0,2}")
_REMARK = re.compile(r"[?!]|\b(?:is|are|was|it's|that's|i|my|love|look|so|best|easy)\b", re.I)
_PAUSE = 2.0  # seconds
_REACH = 80  # characters before a food, in which its verb is looked for
_ABOUT_THE_DISH = re.compile(r"\b(?:mak(?:e|ing)|made|recipes?|welcome|today|perfect for)\b", re.I)
_FEW_THINGS = 2
_TERSE = 6  # words: "Pan, butter, in." tells what goes in with no verb
_NO_NAME = frozenset(
    """a about and at but for from here i if in into is it more of on or per so that the them then
    this to we with you each per side sides time thick long wide deep over now just there will are
    these those apart size ground fresh good hot cold""".split()  # noqa: SIM905
)
_OF_SOMETHING = re.compile(
    r"\bof ((?:[^\W\d_]{3,}\b ?){1,2}?)(?= ?(?:[,.]|(?:and|once|then|in|to)\b|$))"
)
_NOT_AMOUNTS_OF_FOOD = re.compile(r"(?:inch|cm|piece|strip|slice|sheet|head|bag|c$|g$|l$)", re.I)
_OWNED = re.compile(r"\b(?:the|that|those|our|your|my|this|these|more) $", re.I)
_BETWEEN = re.compile(r"(?:(?:the|some|our|my|this|good|nice|medium to) )*$", re.I)
_CLASSES = frozenset(  # "the cheese" is the mozzarella that was named before
    (word,)
    for word in map(
        singular,
        """oil cheese vinegar flour sugar salt stock broth wine rice noodle pasta bean mushroom
        mustard lettuce bread sausage yeast chocolate potato tomato water egg chili""".split(),  # noqa: SIM905
    )
)


class _Mention(NamedTuple):
    food: Food
    text: str  # with its amount
    amount: Amount | None
    start: float
    used: bool  # false in a list that is only read out
    known: bool  # it comes with "the"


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


def found_ingredients(
    told: Sequence[Told], transcript: Sequence[TimedText], screen: Sequence[TimedText]
) -> list[Ingredient]:
    """Once each, in the order of their first mention. `transcript` is English."""
    mentions = [*_spoken(told, utterances(transcript)), *_written(screen)]
    groups: list[list[_Mention]] = []
    for mention in sorted(mentions, key=lambda each: each.start):
        same = [group for group in groups if _same(group, mention)]
        exact = [x for x in same if any(y.food.variety == mention.food.variety for y in x)]
        if same:
            (exact or same)[-1].append(mention)
        elif mention.food.bought or (mention.amount and mention.amount.unit and not mention.known):
            groups.append([mention])
    return [_ingredient(group) for group in groups]


def main_things(step: str) -> frozenset[str]:
    """Of a wordy step only its foods: no cook says all of "over medium heat, 3 to 4 minutes"."""
    foods = topics(" ".join(food.name for food in foods_in(step)))
    return foods if len(foods) > 1 and len(things(step) - foods) > _FEW_THINGS else things(step)


def servings_said(lines: Sequence[TimedText]) -> str | None:
    said = re.search(r"\b(?:serves|feeds) (\w+)(?: people)?[.,!]", " ".join(x.text for x in lines))
    amount = leading_amount(said[1]) if said else None
    return servings_in(f"serves {amount.number}") if amount else None


def _names(text: str, wanted: set[str]) -> bool:
    have = set(map(singular, tokens(text)))
    return all(word in have or (not word.isascii() and word in text) for word in wanted)


def _spoken(told: Sequence[Told], said: Sequence[Utterance]) -> Iterator[_Mention]:
    """The speech gives the words. What is said around them shows whether they go in."""
    timed = [(word, utterance) for utterance in said for word in utterance.words]
    # A long sentence may have been cut anywhere, even in "one and a half", so only a pause counts.
    spoken = [
        word.text + "." * (after.start - word.end > _PAUSE and word.text[-1].isalnum())
        for (word, _), (after, _) in pairwise([*timed, *timed[-1:]])
    ]
    text, offsets = " ".join(spoken), [0, *accumulate(len(word) + 1 for word in spoken)]
    mentions = list(_mentions(text))
    for n, mention in enumerate(mentions):
        food = mention.food
        word, utterance = timed[bisect(offsets, food.start) - 1]
        first, last = utterance.words[0].start, utterance.words[-1].end
        actions = [x.caption.text for x in told if x.start < last and first < x.end]
        used = {singular(y) for x in actions if not x.startswith("get ") for y in words(x)}
        named = used | {singular(y) for action in actions for y in words(action)}
        before = text[max(0, food.start - _REACH) : food.start].lower()
        clause = re.split(r"[.;?!]| (?:but|because|so|that|when|until) ", before)[-1]
        near = [x.food for x in mentions[max(0, n - 2) : n + 3]]
        gaps = [bool(_IN_A_LIST.fullmatch(text, a.end, b.start)) for a, b in pairwise(near)]
        listed = any(map(all, pairwise(gaps)))
        added = (listed or _ADDED.search(clause)) and not _ABOUT_THE_DISH.search(clause)
        terse = len(utterance.words) <= _TERSE and not _REMARK.search(utterance.text)
        if {*food.head} <= named or mention.amount or added or terse:
            yield mention._replace(start=word.start, used={*food.head} <= used)


def _written(screen: Sequence[TimedText]) -> Iterator[_Mention]:
    """An instruction, or a label: not a title, and not a caption of the speech."""
    for line in screen:
        text = re.sub(r"(?<=\d)(?=[A-Za-z]{2})", " ", line.text)
        mentions = list(_mentions(text))
        others = len(text.split()) - sum(len(mention.text.split()) for mention in mentions)
        title = line.start < 1 and names_a_dish(text)
        label = others <= 2 and not (title or _REMARK.search(text) or _ABOUT_THE_DISH.search(text))
        for mention in mentions:
            if instructs(text) or mention.amount or label:
                yield mention._replace(start=line.start, used=True)


def _mentions(text: str) -> Iterator[_Mention]:
    ruled_out = [found.span() for found in _RULED_OUT.finditer(text.replace("’", "'"))]
    foods, free = list(foods_in(text)), 0
    for food in sorted([*foods, *_unknown_foods(text, foods)], key=lambda each: each.start):
        before = text[free : food.start]
        amount = trailing_amount(_BETWEEN.sub("", before, count=1))
        if amount and not amount.unit and _no_count(before[: amount.start], before[amount.start :]):
            amount = None
        start, free = free + amount.start if amount else food.start, food.end
        if not any(first <= food.start < last for first, last in ruled_out):
            known = bool(_OWNED.search(before))
            yield _Mention(food, text[start : food.end], amount, 0.0, False, known)


def _no_count(before: str, amount: str) -> bool:
    """As in "half the cheese", "at 350 garlic", "cut in half onions" and "this one"."""
    part = re.search(r"\b(?:the|our|my|this|some)\b", amount, re.I)
    led = re.search(r"\b(?:at|to|for|step|number|this|that|the|in(?= $)|other) $", before, re.I)
    return bool(
        part or (led and not re.match(r"\d\b|two|three|four", amount)) or re.match(r"\d{3}", amount)
    )


def _unknown_foods(text: str, known: Sequence[Food]) -> Iterator[Food]:
    """Whatever is measured out is an ingredient, though no list has it: "a cup of hondashi"."""
    for found in _OF_SOMETHING.finditer(text):
        amount, name = trailing_amount(text[: found.start(1)]), found[1].strip()
        if not (amount and amount.unit and amount.number) or _NOT_AMOUNTS_OF_FOOD.match(
            amount.unit
        ):
            continue
        start, end = found.start(1), found.start(1) + len(name)
        taken = any(food.start < end and start < food.end for food in known)
        if not (taken or name.endswith("ed") or {*words(name)} & (_NO_NAME | VERBS)):
            yield Food(start, end, name, tuple(map(singular, name.split())), frozenset(), True)


def _same(group: list[_Mention], mention: _Mention) -> bool:
    food = mention.food
    named = max((each.food for each in group), key=lambda each: len(each.variety))
    if named.head == ("egg",) and food.head == ("yolk",) and mention.known:
        return True
    if food.head != named.head:
        parts = named.variety | {*named.head}
        # "The mozzarella" is "mozzarella cheese", and "the soy" is "soy sauce".
        shortened = {*food.head} <= parts and not food.variety and not mention.amount
        lengthened = {*named.head} <= food.variety and food.head == ("cheese",)
        synonym = named.head in (("cheese",), ("noodle",), ("pasta",), ("mushroom",), ("bread",))
        return lengthened or (shortened and (synonym or (mention.known and len(named.head) > 1)))
    if food.variety == named.variety:
        return _plural_pepper(food) == _plural_pepper(named)
    if food.variety < named.variety:
        return not mention.amount or bool(food.variety) or food.head in _CLASSES
    return (
        named.variety < food.variety
        and not any(x.amount for x in group)
        and not _plural_pepper(named)
    )


def _plural_pepper(food: Food) -> bool:
    """Peppers are no pepper."""
    return food.head == ("pepper",) and food.name.lower().endswith("s")


def _ingredient(group: list[_Mention]) -> Ingredient:
    """Amounts that differ may be parts, or one amount said two ways, so none is added up."""
    fullest = max(group, key=lambda each: len(each.food.variety))
    measured: dict[tuple[float | None, str], _Mention] = {}
    for mention in group:
        if (amount := mention.amount) and (amount.unit or not measured):
            unit = re.sub("[aeiou]|l(?=e)|n?s?$", "", (amount.unit or "").lower())[:3]
            measured.setdefault((amount.number, unit), mention)
    parts = list(measured.values())
    only = parts[0].amount if len(parts) == 1 else None
    first = next((each for each in group if each.used), group[0])
    return Ingredient(
        name=fullest.food.name,
        text="; ".join(part.text for part in parts) or fullest.text,
        start=round(first.start, 3),
        amount=only.number if only else None,
        unit=only.unit if only else None,
    )
