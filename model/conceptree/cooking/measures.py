"""A number with its unit: "2 to 3 heaped tbsp", "half an hour", "2 (14 oz) cans", "大さじ2"."""

import re
from functools import cache
from typing import NamedTuple

from conceptree.cooking.numerals import NUMBER, PART, value_of
from conceptree.cooking.pantry import foods_in
from conceptree.cooking.units import LETTER, UNITS, WORDS, Unit, any_of, short_form, unit_named

_TO = r" ?(?:[-–—~〜～]|(?:to|or|bis|oder|à|ou) ) ?"
_BY = r" ?(?:[x×]|-?by[ -]) ?"
_FIGURES = re.compile(rf"({NUMBER})(?:{_TO}({NUMBER}))?(?: (?:of )?an?\b| of(?= ))?", re.I)
_BETWEEN = re.compile(rf"(?<=between )({NUMBER}) and ({NUMBER})", re.I)
_SIDES = re.compile(rf"({NUMBER}){_BY}({NUMBER})(?:{_BY}({NUMBER}))?", re.I)
_ARTICLE = re.compile(r"an? ", re.I)
_AND_A_PART = re.compile(rf" and ({PART})|半", re.I)
_TIMES = re.compile(rf" ?[x×](?!{LETTER}) ?| ", re.I)
_BRACKETS = re.compile(r" ?[(（][^()]{1,25}[)）] ?")
_PORTIONS = re.compile(rf"\.?(?: [\w-]+){{0,2}} (?:{'|'.join(WORDS['portions'])})(?:e?s)?\b", re.I)
_IN_THOUSANDS = {"gram", "ml", "mg"}
_HOT = 30  # "2 C stock" is cups, and "180 C" an oven


class Measure(NamedTuple):
    """Where it stands in a text, and what it says."""

    start: int
    end: int
    figures: tuple[float, ...]  # two for a range, none for "cups of"
    unit: Unit | None = None
    written: str = ""  # the unit, as in the text
    fullness: str = ""  # "heaped"
    counted: bool = True  # false where no number is written: "a cup of", "14 oz can"
    sides: bool = False  # whether the figures are those of "9 x 13 inch"
    size: slice | None = None  # where the weight of one can or one piece stands

    @property
    def kind(self) -> str:
        return self.unit.kind if self.unit else "count"


class _Word(NamedTuple):
    end: int
    unit: Unit
    written: str
    fullness: str


def measure_at(text: str, start: int) -> Measure | None:
    for read in (_unit_first, _sides, _sized, _plain):
        if measure := read(text, start):
            return measure
    return None


@cache
def _unit_pattern() -> re.Pattern[str]:
    names = any_of(name for unit in UNITS for name in (unit.one, unit.several))
    return re.compile(
        rf"[ -]?(?:({any_of(WORDS['fullness'])}\.?) ?)?({names})(?:\(\w\w?\)|/e?n\b)?"
        # Not the T of "T-bone", the l of "l'oignon" or the minutes of "2分の1".
        rf"(?!(?<!{LETTER}{{2}})[-'’&]{LETTER}|(?<=分)の\d)",
        re.I,
    )


def _word_at(text: str, start: int) -> _Word | None:
    found = _unit_pattern().match(text, start)
    unit = found and unit_named(found[2])
    return _Word(found.end(), unit, found[2], found[1] or "") if found and unit else None


def _values(found: re.Match[str], unit: Unit | None = None) -> tuple[float, ...]:
    """Empty unless all can be read."""
    in_thousands = unit.size in _IN_THOUSANDS if unit and unit.size else None
    values = [value_of(each, in_thousands) for each in found.groups() if each]
    return () if None in values else tuple(each for each in values if each is not None)


def _unit_first(text: str, start: int) -> Measure | None:
    written = next((x for x in WORDS["before_their_number"] if text.startswith(x, start)), "")
    end = start + len(written)
    found = _FIGURES.match(text, end + text.startswith(" ", end)) if written else None
    if not found:
        return None
    more = text.startswith("半", found.end())
    figures = tuple(figure + more / 2 for figure in _values(found))
    return Measure(start, found.end() + more, figures, unit_named(written), written)


def _sides(text: str, start: int) -> Measure | None:
    found = _SIDES.match(text, start)
    word = _word_at(text, found.end()) if found else None
    if not (found and word and word.unit.kind == "length"):
        return None
    return Measure(start, word.end, _values(found), word.unit, word.written, sides=True)


def _sized(text: str, start: int) -> Measure | None:
    """So many things of one size: "2 x 400 g tins", "one 28 ounce can", "14-oz can"."""
    found = _FIGURES.match(text, start)
    counts = [(found.end(), _values(found))] if found else []
    # In "2 400 g tins" the first two numbers are not one.
    if first := re.compile(r"[1-9]\d?(?= \d{3})").match(text, start):
        counts = [(first.end(), (float(first[0]),))]
    for end, figures in counts:
        gap = _TIMES.match(text, end)
        if brackets := _BRACKETS.match(text, end):
            size = slice(end + text.startswith(" ", end), len(text[: brackets.end()].rstrip()))
            plain = brackets[0].lstrip(" (（")[:1].isnumeric()  # "2 (about 1 lb)" is their total
        elif gap and (weight := _size_at(text, gap.end())):
            size = slice(weight.start, weight.end)
            hyphen = text[: weight.end - len(weight.written)].endswith("-")
            plain = gap[0] != " " or hyphen or bool(_PORTIONS.match(text, size.stop))
        else:
            continue
        word = _word_at(text, size.stop + text.startswith(".", size.stop))
        if word and (brackets or word.unit.kind in ("package", "piece")):
            return Measure(start, word.end, figures, *word[1:], size=size)
        if plain:
            return Measure(start, size.stop, figures, size=size)
    article = _ARTICLE.match(text, start)
    for at in [start, article.end()] if article else [start]:
        if weight := _size_at(text, at):
            word = _word_at(text, weight.end + text.startswith(".", weight.end))
            if word and word.unit.kind in ("package", "piece") and _is_one(word):
                size = slice(weight.start, weight.end)
                return Measure(start, word.end, (1,), *word[1:], counted=False, size=size)
    return None


def _size_at(text: str, start: int) -> Measure | None:
    size = _plain(text, start)
    return size if size and size.counted and size.kind in ("mass", "volume", "length") else None


def _is_one(word: _Word) -> bool:
    return word.written.casefold() != word.unit.several.casefold() or word.unit.one == word.written


def _plain(text: str, start: int) -> Measure | None:
    found = _BETWEEN.match(text, start) or _FIGURES.match(text, start)
    if not found:
        return _uncounted(text, start)
    word = _word_at(text, found.end())
    if not word or _only_looks_like_inches(text, start, word):
        end = found.end() - (len(" of") if found[0].endswith(" of") else 0)
        return Measure(start, end, _values(found))
    figures = _values(found, word.unit)
    hot = bool(figures) and figures[0] >= _HOT
    if word.written.upper() == "C" and hot:
        word = word._replace(unit=short_form("degC"))
    elif word.written.upper() == "F" and not hot:
        return Measure(start, found.end(), figures)
    return _with_its_part(text, Measure(start, word.end, figures, *word[1:]))


def _only_looks_like_inches(text: str, start: int, word: _Word) -> bool:
    """As "fold 2 in" and a dial's "5" do."""
    if word.written.lower() == "in":
        return text[word.end - 3] == " " and not text.startswith((")", "-"), word.end)
    return word.written in '"”' and text.endswith(('"', "“"), 0, start)


def _uncounted(text: str, start: int) -> Measure | None:
    """ "A cup of" and "tablespoon of" are one, but "with a spoon" is no amount."""
    article = _ARTICLE.match(text, start)
    word = _word_at(text, article.end() if article else start)
    if (
        not word
        or len(word.written) < 2
        or word.unit.kind == "temperature"
        or word.written.lower() == "in"
    ):
        return None
    rest = text[word.end : word.end + 60].removeprefix(".")
    if word.unit.kind == "time":
        is_amount = bool(article) and word.unit.size != "second"  # "a second batch"
    else:
        food = next(foods_in(rest), None) if word.unit.size else None
        is_amount = bool(
            re.match(rf" (?:of\b|and {PART})", rest, re.I)
            or (article and food and food.start == 1)
            or (word.unit.kind == "dozen" and word.written.lower() == "dozen")
        )
    if not is_amount:
        return None
    figures = (1.0,) if _is_one(word) else ()
    return _with_its_part(text, Measure(start, word.end, figures, *word[1:], counted=False))


def _with_its_part(text: str, measure: Measure) -> Measure:
    """As in "a cup and a half", but not in "a cup and a half teaspoon" or "and half the milk"."""
    more = _AND_A_PART.match(text, measure.end)
    if not more or len(measure.figures) != 1:
        return measure
    if more[1]:
        following = _plain(text, more.start(1))
        if not more[1].lower().startswith(("a", "one", "two", "three")) or (
            following and (following.unit or following.end > more.end())
        ):
            return measure
    part = value_of(more[1] or "half") or 0
    return measure._replace(end=more.end(), figures=(measure.figures[0] + part,))
