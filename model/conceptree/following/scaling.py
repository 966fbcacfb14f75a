"""Which numbers of a line grow with the recipe, and which are times, sizes or shares."""

import re
from collections.abc import Collection, Iterator
from typing import Literal

from pydantic import Field

from conceptree.cooking.amounts import Amount, amounts_in, leading_amount, trailing_amount
from conceptree.cooking.kitchen import VERBS
from conceptree.cooking.measures import Measure
from conceptree.cooking.pantry import Food, foods_in, singular
from conceptree.cooking.units import WORDS, converted
from conceptree.core.hierarchy import Record
from conceptree.following.wording import Scale, is_one, reworded
from conceptree.language.english import is_filler
from conceptree.language.tokens import tokens

Role = Literal["words", "amount", "fixed", "time"]

_LONGEST_TIMER = 48 * 3600
_MOST_COUNTED = 100  # of anything that has no unit: "bake at 350" counts nothing
_REACH = 80  # characters around an amount that say what it is of
_MOST_BETWEEN = 3  # words between an amount and its food: "2 large ripe red tomatoes"
_CLAUSE = re.compile(r"[.,;:!?](?!\d)|[()]| (?:and|then) ")
_EACH = re.compile(
    r"\b(?:(?:each|every|per)\b(?! side)|apiece|at a time|je|pro|chaque|cada)\b|ずつ", re.I
)
_NO_COUNT_AFTER = re.compile(
    r"\b(?:into|at|by|step|mark|speed|level|number|first|second|next) $", re.I
)
_VESSEL = re.compile(
    rf"[^\s,;]*((?: [\w-]+){{0,2}}?) (?:{'|'.join(WORDS['vessels'])})(?:e?s)?\b", re.I
)
_NO_THINGS = frozenset({"times", "part", "parts", "portion", "portions"})


class Phrase(Record):
    """Part of a line. A line's phrases, joined with nothing between, are its text."""

    text: str
    role: Role = Field(
        description="`amount` has been scaled. `fixed` is an amount that was not, such as that for "
        "each portion. `time` can be a timer."
    )
    seconds: int | None = Field(None, description="Of a time; of a range, the shorter.")


def step_phrases(text: str, scale: Scale, names: Collection[str]) -> list[Phrase]:
    """`names` holds the words of the ingredients' names, as `name_words` gives them."""
    return _phrases(text, scale, [(x, _role(text, x, names)) for x in amounts_in(text)])


def ingredient_phrases(line: str, scale: Scale) -> list[Phrase]:
    """Its own amount scales whatever it is of. Any other in it is judged as a step's is."""
    phrases: list[Phrase] = []
    for part in re.split("(?<=; )", line):
        found = [
            (x, _role(part, x, ()) if x.measure.figures else "fixed") for x in amounts_in(part)
        ]
        own = leading_amount(part)
        if not own and all(role != "amount" for _, role in found):
            own = _amount_after_name(part)
        if own:
            fits = own.measure.figures and own.measure.kind != "length"
            fits = fits and not _is_a_name(part, own)
            found = [
                (x, ("amount" if fits else "fixed") if x.measure == own.measure else role)
                for x, role in found
            ]
        elif (one := re.match(r"(?i)an?(?= )", part)) and _food_after(part, one.end()):
            measure = Measure(0, one.end(), (1,), counted=False)
            found.insert(0, (Amount(0, one.end(), measure, closed=one.end()), "amount"))
        phrases += _phrases(
            part, scale, [(x, y) for x, y in _sizes_fixed(part, found) if y != "time"]
        )
    return phrases


def name_words(name: str) -> set[str]:
    return {singular(word) for word in tokens(name) if not is_filler(word)}


def _amount_after_name(line: str) -> Amount | None:
    """As in "Eggs: 2", but not in "chicken, cut into 8 pieces" or "flour type 405"."""
    amount = trailing_amount(line)
    if not amount or _NO_COUNT_AFTER.search(line, 0, amount.start):
        return None
    return amount if amount.unit or (amount.number or 0) < _MOST_COUNTED else None


def _sizes_fixed(line: str, found: list[tuple[Amount, Role]]) -> Iterator[tuple[Amount, Role]]:
    """In "2 cans of beans (14 oz)" the weight is that of one, unless it is called the total."""
    packaged = bool(found) and found[0][0].measure.kind == "package" and "total" not in line
    for place, (amount, role) in enumerate(found):
        bracketed = line.rfind("(", 0, amount.start) > line.rfind(")", 0, amount.start)
        size = role == "fixed" or (packaged and amount.measure.kind in ("mass", "volume"))
        yield amount, "words" if place and bracketed and size else role


def _phrases(text: str, scale: Scale, found: list[tuple[Amount, Role]]) -> list[Phrase]:
    phrases: list[Phrase] = []
    done = 0

    def add(words: str, role: Role = "words", seconds: int | None = None) -> None:
        if role == "words" and phrases and phrases[-1].role == "words":
            phrases[-1].text += words
        elif words:
            phrases.append(Phrase(text=words, role=role, seconds=seconds))

    for amount, role in found:
        measure = amount.measure
        if measure.start < done:
            continue
        add(text[done : measure.start])
        factor = scale.factor if role == "amount" else 1
        words, done = reworded(text, amount, scale._replace(factor=factor))
        add(words, role, _seconds(amount) if role == "time" else None)
        counts = role == "amount" and measure.kind == "count"
        crosses = counts and is_one(measure, 1) != is_one(measure, factor)
        if crosses and (noun := _counted_noun(text, done)):
            add(_inflected(noun, is_one(measure, factor)))
            done += len(noun)
    add(text[done:])
    return phrases


def _role(text: str, amount: Amount, names: Collection[str]) -> Role:
    measure = amount.measure
    if measure.kind == "time":
        return "time" if _seconds(amount) else "words"
    if measure.kind in ("temperature", "length"):
        return "words"
    before = text[max(0, amount.start - _REACH) : amount.start]
    after = text[amount.closed : amount.closed + _REACH]
    hard = measure.kind in ("mass", "volume")
    if hard and (vessel := _VESSEL.match(after)) and not any(map(is_filler, tokens(vessel[1]))):
        return "words"
    food = _food_after(text, amount.closed)
    named = _is_named(_words_after(text, amount.closed), names)
    named = named or (not measure.written.isascii() and _ends_named(before, names))
    if not hard and not (food or named):
        return "fixed" if measure.kind == "rough" and measure.counted else "words"
    if not hard and (_NO_COUNT_AFTER.search(before) or _is_a_name(text, amount)):
        return "words"
    if (measure.kind == "count" and not _counts(text, amount)) or (
        measure.kind == "piece" and not measure.figures
    ):
        return "words"
    # "1 tsp each of salt and pepper" is still for the whole dish.
    following = _CLAUSE.split(re.sub(r"^\.? each (?=\w)", " ", after))[0]
    for_each = _EACH.search(_CLAUSE.split(before)[-1]) or _EACH.search(following)
    made = _is_made(after, food) and not named
    return "amount" if measure.figures and not (for_each or made) else "fixed"


def _counts(text: str, amount: Amount) -> bool:
    """ "Half a lemon" does. "Half the butter" and "quarter onions" do not."""
    figures, written = amount.measure.figures, text[amount.start : amount.closed].lower()
    if not figures or max(figures) >= _MOST_COUNTED:
        return False
    if figures[0] >= 1 or written.endswith((" a", " an")):
        return True
    return not written[-1].isalpha() and not text.startswith(" of", amount.closed)


def _is_a_name(text: str, amount: Amount) -> bool:
    """As "five spice" is."""
    return amount.measure.kind == "count" and text[amount.closed :][:6].lower() == " spice"


def _is_made(after: str, food: Food | None) -> bool:
    """So much "of the batter" is a portion, however much batter there is."""
    portioned = re.match(r"(?i)\.?(?: of)?(?: the)? (?:batter|mixture|filling|dough)\b", after)
    return bool(portioned or (food and not food.bought))


def _describes(words: list[str]) -> bool:
    """Whether only adjectives stand between an amount and its food."""
    for lead in (["each"], ["of", "the"], ["of"], ["more"]):
        words = words[len(lead) :] if words[: len(lead)] == lead else words
    parts = any(is_filler(word) or word in VERBS or word in _NO_THINGS for word in words)
    return len(words) <= _MOST_BETWEEN and not parts


def _words_after(text: str, end: int) -> str:
    """Up to the next number or mark. The stop of "tbsp." is none."""
    after = text[end : end + _REACH]
    if after.startswith(".") and text[end - 1].isalpha():
        after = f" {after[1:]}"
    return re.split(r"[.,;:!?(\d]", after)[0]


def _food_after(text: str, end: int) -> Food | None:
    after = _words_after(text, end)
    food = next(foods_in(after), None)
    return food if food and _describes(tokens(after[: food.start])) else None


def _is_named(after: str, names: Collection[str]) -> bool:
    """By an ingredient's name in any language: "Zwiebeln" is that of "Zwiebel"."""
    words = tokens(after)
    for place, word in enumerate(map(singular, words)):
        if word in names or (len(word) > 4 and (word[:-1] in names or word[:-2] in names)):
            return _describes(words[:place])
    return False


def _ends_named(before: str, names: Collection[str]) -> bool:
    """Japanese counts after the name: "卵2個"."""
    last = "".join(tokens(before)[-1:]).removesuffix("を")
    return any(last[-size:] in names for size in range(1, len(last) + 1))


def _seconds(amount: Amount) -> int | None:
    measure = amount.measure
    if not (measure.figures and measure.unit):
        return None
    seconds = round(converted(min(measure.figures), measure.unit.size, "second"))
    return seconds if 0 < seconds <= _LONGEST_TIMER else None


def _counted_noun(text: str, end: int) -> str:
    """The words after a number, up to the one that takes the plural."""
    after, food = _words_after(text, end).rstrip(), _food_after(text, end)
    if after.startswith(" of") or not text.startswith(after, end):
        return ""
    return after[: food.end] if food else after if _describes(tokens(after)) else ""


def _inflected(words: str, one: bool) -> str:
    """With its last word in the singular or the plural."""
    from lemminflect import getAllInflections, getAllLemmas

    head, gap, noun = words.rpartition(" ")
    lemma = getAllLemmas(noun, "NOUN").get("NOUN", (noun,))[0]
    plural = getAllInflections(lemma, "NOUN").get("NNS", (noun,))[0]
    return f"{head}{gap}{lemma if one else plural}"
