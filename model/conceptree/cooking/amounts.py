"""How much, read whole: "1 cup plus 2 tbsp" is one amount, and so is "250g/9oz"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from conceptree.cooking.measures import Measure, measure_at
from conceptree.cooking.units import LETTER, WORDS, any_of, converted
from conceptree.core.hierarchy import Ingredient

_ABOUT = re.compile(
    r"(?:(?:about|approx\.?|approximately|roughly|around|ca\.?|etwa|environ) |~ ?|約)?", re.I
)
_PLUS = re.compile(r"\.?(?:,? (?:plus|and|und|et|y) | ?\+ ?|( minus | less )| ?)", re.I)
_SAID_AGAIN = re.compile(r"\.?(?: ?([(\[（]) ?| ?[/|=] ?|,? or )", re.I)
_TAIL = re.compile(r"(?:(?<=[^\W\d])\.)?(?: ?x\b)?(?: ?of\b)?", re.I)
# Where a word or a number begins. Scripts without spaces have one at every character.
_BEGINNING = re.compile(rf"(?<!{LETTER})(?<![\d⁄'’#$€£])(?<!\d[/.,:])(?:\w|[.,](?=\d))")
_GOES_ON = re.compile(
    rf"(?!x\b){LETTER}|-{LETTER}| ?%|[/:]\d|(?<=half) (?:and|&) half|(?<=half and half)", re.I
)
_TO_TASTE = re.compile(
    rf"^{any_of(WORDS['to_taste'])}\.?|(?<!{LETTER}){any_of(WORDS['to_taste'])}\.?$", re.I
)
_ADDED_UP = ("volume", "mass", "time")
_NOT_OF_FOOD = ("time", "temperature")
_CLEARER = {"T": "tbsp", "t": "tsp"}
_REACH = 60  # characters, of the longest amount


class Amount(NamedTuple):
    """Where it stands in a text, and what it says."""

    start: int
    end: int
    measure: Measure  # of a sum: the total, in the unit of its first part
    others: tuple[Measure, ...] = ()  # the same in other units
    closed: int = 0  # where the last of those ends, with its bracket

    @property
    def number(self) -> float | None:
        """A range has no one number."""
        if len(self.measure.figures) != 1:
            return None
        number = self.measure.figures[0] * (12 if self.measure.kind == "dozen" else 1)
        return int(number) if number == int(number) else round(number, 3)

    @property
    def unit(self) -> str | None:
        written = "" if self.measure.kind == "dozen" else self.measure.written
        return _CLEARER.get(written, written) or None


def amount_at(text: str, start: int) -> Amount | None:
    """Of anything, times and temperatures too."""
    measure = _sum_at(text, start)
    if not measure or _is_part_of_a_word(text, measure):
        return None
    end, others = measure.end, list[Measure]()
    bracket = None
    while measure.unit and measure.kind != "time" and (gap := _SAID_AGAIN.match(text, end)):
        other = _sum_at(text, _after(_ABOUT, text, gap.end()))
        if not other or not _says_the_same(measure, other, bool(gap[1])):
            break
        bracket = bracket or (gap[1] and (end, len(others)))
        end, others = other.end, [*others, other]
    if bracket and (closed := re.compile(r"\.? ?[)\]）]").match(text, end)):
        end = closed.end()
    elif bracket:  # it goes on: "(8 oz each)"
        end, others = bracket[0], others[: bracket[1]]
    return Amount(start, _after(_TAIL, text, end), measure, tuple(others), end)


def amounts_in(text: str) -> Iterator[Amount]:
    end = 0
    for beginning in _BEGINNING.finditer(text):
        if beginning.start() >= end and (amount := amount_at(text, beginning.start())):
            end = amount.end
            yield amount


def leading_amount(text: str) -> Amount | None:
    """Of food: "5 minutes later" starts with none."""
    amount = amount_at(text, _after(_ABOUT, text, 0))
    return amount._replace(start=0) if amount and _is_of_food(amount) else None


def trailing_amount(text: str) -> Amount | None:
    end = len(text.rstrip())
    for beginning in _BEGINNING.finditer(text, max(0, end - _REACH)):
        amount = amount_at(text, beginning.start())
        if amount and amount.end >= end:
            return amount if _is_of_food(amount) else None
    return None


def ingredient_of(line: str, start: float | None = None) -> Ingredient:
    """A line such as "2 cups flour, sifted" or "Flour: 200 g", in its parts."""
    rest = " ".join(line.split())
    if amount := leading_amount(rest):
        rest = re.sub(r"^ ?(?:de |di |d['’])", "", rest[amount.end :])
    elif amount := trailing_amount(rest):
        rest = rest[: amount.start]
    bare = re.sub(r"[(（][^()（）]*[)）]|(?<=\w)/e?n\b", " ", _TO_TASTE.sub("", rest))
    name = re.split(r"(?<!less)[,;] | [-–—] | (?:to taste|for (?:the )?\w+)\b", bare)[0]
    return Ingredient(
        name=" ".join(name.split()).strip(" .:：…–—-*") or (amount and amount.unit) or line,
        text=line,
        start=start,
        amount=amount.number if amount else None,
        unit=amount.unit if amount else None,
    )


def _after(optional: re.Pattern[str], text: str, start: int) -> int:
    found = optional.match(text, start)
    return found.end() if found else start


def _is_of_food(amount: Amount) -> bool:
    return amount.measure.kind not in _NOT_OF_FOOD


def _is_part_of_a_word(text: str, measure: Measure) -> bool:
    """As in "7up", "5-spice", "2% milk", "80/20 beef", "00 flour" and "half and half"."""
    if measure.unit or measure.size:
        return False
    return measure.figures == (0,) or bool(_GOES_ON.match(text, measure.end))


def _sum_at(text: str, start: int) -> Measure | None:
    """Each further part is less than one of the unit before it, as in "1 lb 4 oz"."""
    total = last = measure_at(text, start)
    while total and total.unit and last and last.unit and total.kind in _ADDED_UP:
        gap = _PLUS.match(text, total.end)
        part = measure_at(text, gap.end()) if gap else None
        if part and not part.unit and last.written == "h" and gap and not gap[0].strip():
            part = measure_at(f"{text[: part.end]} min", part.start)  # "1h30"
            part = part and part._replace(end=part.end - len(" min"))
        if not (gap and part and part.unit and part.kind == total.kind and not part.size):
            break
        if len(total.figures) != 1 or len(part.figures) != 1:
            break
        alike = (part.unit.system == "metric") == (total.unit.system == "metric")
        smaller = converted(part.figures[0], part.unit.size, last.unit.size) < 1
        if not (re.search(r"plus|\+", gap[0], re.I) or (alike and smaller)):
            break
        more = converted(part.figures[0], part.unit.size, total.unit.size) * (-1 if gap[1] else 1)
        total, last = total._replace(end=part.end, figures=(total.figures[0] + more,)), part
    return total


def _says_the_same(first: Measure, other: Measure, bracketed: bool) -> bool:
    """In "1 can (14 oz)" it is the size of one, and in "1 cup or 2 cups" a choice."""
    if not (first.figures and other.figures and first.unit and other.unit):
        return False
    if "temperature" in (first.kind, other.kind) or "length" in (first.kind, other.kind):
        return first.kind == other.kind and first.unit.size != other.unit.size
    sized = other.kind in ("mass", "volume") or (bracketed and other.kind == "piece")
    return sized and first.kind != "package" and first.unit.size != other.unit.size
