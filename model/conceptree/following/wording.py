"""An amount as a cook would write it once it is scaled or turned metric."""

import math
import re
from typing import NamedTuple

from conceptree.cooking.amounts import Amount, amounts_in
from conceptree.cooking.measures import Measure
from conceptree.cooking.units import UNITS, Unit, converted, short_form

_FRACTIONS = {0: "", 1 / 8: "⅛", 1 / 4: "¼", 1 / 3: "⅓", 1 / 2: "½", 2 / 3: "⅔", 3 / 4: "¾", 1: ""}
_NEAR = 0.03  # the share by which a figure may be rounded
# For each unit, the smaller one that spoons and scales have.
_SMALLER = {
    "gallon": "quart",
    "quart": "cup",
    "pint": "cup",
    "cup": "tablespoon",
    "tablespoon": "teaspoon",
    "pound": "ounce",
    "kg": "gram",
    "liter": "ml",
}
# From how many of a unit the larger one is easier, if the amount comes out even in it.
_LARGER = {
    "teaspoon": (3, "tablespoon"),
    "tablespoon": (8, "cup"),
    "ounce": (32, "pound"),
    "gram": (1000, "kg"),
    "ml": (1000, "liter"),
}
_METRIC = {"volume": "ml", "mass": "gram", "length": "cm", "temperature": "degC"}
_STICK_OF_BUTTER = Unit("mass", "us", "4 ounce", "stick", "sticks")
_OF_BUTTER = re.compile(r"(?: of)?(?: \w+){0,2} butter\b", re.I)
_OVEN_CELSIUS = 120  # from here a dial goes in fives; under it, a degree matters
_OVEN_FAHRENHEIT = 300  # few ovens go so high in Celsius


class Scale(NamedTuple):
    factor: float = 1
    metric: bool = False


def reworded(text: str, amount: Amount, scale: Scale) -> tuple[str, int]:
    """The words for `text[amount.measure.start : end]`, and that end."""
    forms = [amount.measure, *amount.others]
    if scale.metric:
        metric = [x for x in forms if x.unit and x.unit.system == "metric"]
        pieces = [x for x in forms[:1] if x.kind in ("piece", "rough")]
        forms = pieces + (metric or [x for x in forms if x not in pieces])[:1]
        sticks = pieces and pieces[0].written.lower().startswith("stick") and not pieces[0].size
        if sticks and not metric and _OF_BUTTER.match(text, amount.closed):
            forms = [pieces[0]._replace(unit=_STICK_OF_BUTTER)]
    first, *others = (_measure(text, form, scale) for form in forms)
    end = amount.closed
    if scale.factor == 1 and [first, *others] == [
        text[x.start : x.end] for x in (amount.measure, *amount.others)
    ]:
        return text[amount.measure.start : end], end
    if others:
        return f"{first} ({', '.join(others)})", end + _has_own_stop(text, end)
    return first, end + (not first.endswith(amount.measure.written) and _has_own_stop(text, end))


def is_one(measure: Measure, factor: float) -> bool:
    """Whether what it counts is in the singular."""
    return max(measure.figures) * factor <= 1 + _NEAR


def _has_own_stop(text: str, end: int) -> bool:
    """As "oz." has in "8 oz. cheese", where it ends no sentence."""
    return text[end - 1].isalpha() and bool(re.compile(r"\. [a-z(]").match(text, end))


def _measure(text: str, measure: Measure, scale: Scale) -> str:
    written, unit = text[measure.start : measure.end], measure.unit
    figures = [figure * scale.factor for figure in measure.figures]
    if not figures:
        return written
    if scale.metric and unit and unit.system == "us":
        return _in_metric(figures, unit, measure)
    if scale.metric and unit and unit.kind == "temperature" and not unit.size:
        celsius = _in_metric(figures, short_form("degF"), measure)
        return (
            f"{written} ({celsius}, if Fahrenheit)" if figures[0] >= _OVEN_FAHRENHEIT else written
        )
    size = _size(text[measure.size], scale.metric) if measure.size else ""
    if scale.factor == 1:
        if not measure.size or size == text[measure.size]:
            return written
        count = re.sub(r"(?<=\d) $", " × ", text[measure.start : measure.size.start])
        count = count if size[0].isdigit() else text[measure.start : measure.size.start]
        return count + size + text[measure.size.stop : measure.end].removeprefix(".")
    if unit and not size:
        figures, unit = _handy(figures, unit)
    comma = bool(re.search(r"\d,\d\d?(?!\d)", written))
    decimal = comma or bool(unit and unit.system == "metric")
    number = _joined([_decimal(x) if decimal else _fraction(x) for x in figures], measure)
    number = number.replace(".", ",") if comma else number
    if size:
        number += f" × {size}" if size[0].isdigit() else f" {size}"
    if not unit:
        return number
    name = unit.one if figures[-1] <= 1 + _NEAR else unit.several
    if unit == measure.unit and unit.one == unit.several:
        name = measure.written
    if written.startswith(measure.written) and measure.counted:  # 大さじ2
        return name + number
    gap = "" if not size and re.search(rf"\d{re.escape(measure.written)}$", written) else " "
    return f"{number}{gap}{measure.fullness}{' ' if measure.fullness else ''}{name}"


def _size(text: str, metric: bool) -> str:
    """That of one can never scales."""
    if metric and (amount := next(amounts_in(text), None)):
        words, end = reworded(text, amount, Scale(1, metric))
        return text[: amount.start] + words + re.sub(r"^\.(?=\)|$)", "", text[end:])
    return text


def _in_metric(figures: list[float], unit: Unit, measure: Measure) -> str:
    to = short_form(_METRIC[unit.kind])
    figures = [converted(figure, unit.size, to.size) for figure in figures]
    if unit.kind == "temperature":
        figures = [5 * round(x / 5) if x >= _OVEN_CELSIUS else round(x) for x in figures]
        return _joined([str(figure) for figure in figures], measure) + to.one
    if unit.kind == "length" and max(figures) < 1:
        figures, to = [converted(figure, "cm", "mm") for figure in figures], short_form("mm")
    figures, to = _handy([*map(_round, figures)], to)
    fullness = f" ({measure.fullness})" if measure.fullness else ""
    return f"{_joined([*map(_decimal, figures)], measure)} {to.one}{fullness}"


def _round(figure: float) -> float:
    """A pound is 450 g, and a cup 240 ml: the roundest figure that is near enough."""
    steps = (100, 50, 25, 10, 5, 1, 0.5, 0.1)
    rounded = (step * round(figure / step) for step in steps)
    return next((x for x in rounded if abs(x - figure) <= _NEAR * 2 / 3 * figure), figure)


def _handy(figures: list[float], unit: Unit) -> tuple[list[float], Unit]:
    """6 tsp is 2 tbsp, an eighth of a cup is too, and 1500 g is 1.5 kg."""
    if not unit.one.isascii():
        return figures, unit
    while unit.size in _LARGER:
        least, larger = _LARGER[unit.size]
        more = [converted(figure, unit.size, larger) for figure in figures]
        steps = 100 if unit.system == "metric" else 2 if larger == "tablespoon" else 4
        if round(min(figures), 6) < least or any(round(x * steps, 6) % 1 for x in more):
            break
        figures, unit = more, _written_like(unit, larger)
    while unit.size in _SMALLER:
        smallest = 1 if unit.system == "metric" or unit.size == "tablespoon" else 0.25
        awkward = unit.system != "metric" and not all(map(_is_even, figures))
        if round(min(figures), 6) >= smallest and not (awkward and max(figures) < 2):
            break
        smaller = _SMALLER[unit.size]
        figures = [converted(figure, unit.size, smaller) for figure in figures]
        unit = _written_like(unit, smaller)
    return figures, unit


def _written_like(unit: Unit, size: str) -> Unit:
    """In full, if that one was."""
    in_full = (x for x in UNITS if x.size == size and x.one != x.several)
    spelled = unit.one != unit.several and unit.system != "metric" and unit.size != "cup"
    return next(in_full) if spelled else short_form(size)


def _joined(numbers: list[str], measure: Measure) -> str:
    return (" × " if measure.sides else "–").join(numbers)


def _nearest(figure: float) -> tuple[int, float]:
    whole = math.floor(figure)
    return whole, min(_FRACTIONS, key=lambda part: abs(whole + part - figure))


def _is_even(figure: float) -> bool:
    return abs(sum(_nearest(figure)) - figure) <= _NEAR * figure


def _fraction(figure: float) -> str:
    if 0 < figure < 0.1:
        return f"1/{round(1 / figure)}"
    if not _is_even(figure):
        return _decimal(float(f"{figure:.2g}"))
    whole, part = _nearest(figure)
    return f"{whole + int(part) or ''}{_FRACTIONS[part]}"


def _decimal(figure: float) -> str:
    """To three digits, and never with an exponent."""
    places = max(0, 2 - math.floor(math.log10(figure))) if figure > 0 else 0
    return f"{figure:.{places}f}".rstrip("0").rstrip(".") if places else f"{figure:.0f}"
