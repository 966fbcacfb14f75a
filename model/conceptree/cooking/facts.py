"""What a recipe says of itself: how much it makes, and how long it takes."""

import re
from collections.abc import Sequence
from itertools import pairwise

from conceptree.cooking.amounts import amount_at, leading_amount
from conceptree.cooking.units import any_of, converted
from conceptree.core.hierarchy import RecipeTimes

_PEOPLE = (
    r"(?:servings?|portions?|people|persons?|portionen|personen|personnes|parts|personas|porciones"
    r"|raciones|persone|porzioni|porções|pessoas|porties|portioner|porcj\w+|порци\w+|kişilik)\b"
)
_HOW_MANY = r"\d{1,3}(?: ?(?:-|–|to|～|〜) ?\d{1,3})?"
_MAKES = re.compile(r"\b(?:yields?|makes|ergibt|ausbeute|donne|rinde|rende)\b ?:? ?", re.I)
_SERVES = re.compile(rf"\b(?:serves|feeds|{_PEOPLE})\b ?:? ?", re.I)
_SERVED = re.compile(rf"({_HOW_MANY}) ?(?:{_PEOPLE}|人分|人前|人份|인분)", re.I)
_TIMES = {
    "prep": r"prep(?:aration)?|active|hands.on|arbeits|vorbereitungs?|zubereitungs?|préparation"
    r"|preparación|preparazione|preparo|準備",
    "cook": r"cook(?:ing)?|bak(?:e|ing)|koch-?/?(?:back)?|back|gar|cuisson|cocción|cottura",
    "total": r"total|ready in|gesamt|(?<![^\W\d] )time|temps|tiempo|tempo totale|調理時間",
}
_TIME_LABEL = re.compile(
    "(?:^|(?<=[\\W\\d])|(?<=mins )|(?<=minuten ))(?:"
    + "|".join(f"(?P<{name}>{labels})" for name, labels in _TIMES.items())
    + r")(?: ?(?:time|zeit|時間))?[ :：]*(?:(?:about|approx\.?|ca\.|environ) |約)?(?=[\d¼-¾])",
    re.I,
)
_WHAT = re.compile(r"(?:[ -]?[^\W_][\w'’/-]*){0,5}")
_NEXT_FACT = re.compile(
    rf" (?:{any_of(['prep', 'cook', 'total', 'calories', 'course', 'author', 'serves'])}"
    r"|(?:and|as|if|for|depending|or so)\b)",
    re.I,
)
_LONGEST_LINE = 100  # characters


def servings_in(line: str) -> str | None:
    """A number of people, such as "4" or "4-6", or a yield with its unit: "3 dozen cookies"."""
    if len(line) >= _LONGEST_LINE:
        return None
    served = _SERVED.search(line)
    for label in (_MAKES, _SERVES):
        for found in label.finditer(line, 0, served.end(1) if served else len(line)):
            rest = line[found.end() :]
            amount = leading_amount(rest)
            # "It makes one wonder" gives no yield.
            stated = not re.search(r"\w", line[: found.start()]) or ":" in found[0]
            if not (amount and amount.measure.figures):
                continue
            if not (stated or rest[amount.measure.start].isnumeric()):
                continue
            number = rest[amount.measure.start : amount.closed]
            what = _WHAT.match(_NEXT_FACT.split(rest[amount.closed :])[0])
            thing = what[0] if what else ""
            # "Servings: 12 muffins" has a unit, and "Serves 4 as a main" has none.
            one_word = stated and re.fullmatch(" [a-z]+", rest[amount.closed :])
            if re.match(f" ?{_PEOPLE}", thing, re.I) or (label is _SERVES and not one_word):
                thing = ""
            return f"{amount.number}" if number.isalpha() and not thing else number + thing
    return served[1] if served else None


def times_in(lines: Sequence[str]) -> RecipeTimes | None:
    """From lines such as "Prep: 10 min | Cook: 1 hr 5 min". A time may be on the next line."""
    times: dict[str, int] = {}
    for line, following in pairwise([*lines, ""]):
        line = line if re.search(r"\d", line) else f"{line} {following}"
        labels = list(_TIME_LABEL.finditer(line)) if len(line) < 2 * _LONGEST_LINE else []
        # In a remark, "bake 5 minutes longer" is no time of the recipe's.
        if not labels or re.search(r"[^\W\d] [^\W\d]+ [^\W\d]+ ", line[: labels[0].start()]):
            continue
        for label in labels:
            named = re.search(r"(?i)[:：]|time|zeit|時間|ready|prep|total", label[0])
            seconds = _seconds_at(line, label.end())
            if seconds and (named or len(line.split()) < 5 or len(labels) > 1):
                times.setdefault(label.lastgroup or "total", seconds)
    return RecipeTimes(**times) if times else None


def _seconds_at(line: str, start: int) -> int | None:
    """Of a range, the longer. Some sites say each unit twice: "1 hour hr 5 minutes mins"."""
    rest = re.sub(r"(?i)\b(hours?) hrs?\b", r"\1", line[start:])
    rest = re.sub(r"(?i)(?<=\d) ?m\b", " min", rest)
    amount = amount_at(rest, 0)
    if not (amount and amount.measure.unit and amount.measure.kind == "time"):
        return None
    figure = max(amount.measure.figures, default=0)
    return round(converted(figure, amount.measure.unit.size, "second"))
