"""How much: "1 ½ cups", "200g", "one and a half quarts", "a pinch of"."""

import re
import unicodedata
from typing import NamedTuple

from text_to_num import text2num

from conceptree.core.hierarchy import Ingredient

_ONES = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
_TENS = "(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "eighth": 8}
_VULGAR = "[¼-¾⅐-⅞]"
_FRACTION = rf"(?:\d{{1,2}} ?[/⁄] ?[1-9]\d?|{_VULGAR})"
_COUNT = rf"(?:{_TENS}(?:[ -](?:{_ONES})\b)?|{_TEENS}|{_ONES})\b"
_HUNDREDS = rf"(?:a |{_COUNT} )?(?:hundred|thousand)\b"
_SPELLED = rf"(?:{_HUNDREDS}(?: {_HUNDREDS})?(?: (?:and )?{_COUNT})?|{_COUNT})"
_PART = rf"(?:(?:an?|one|two|three|[123])[ -])?(?:{'|'.join(_PARTS)})s?\b"
_WHOLE = rf"(?:\d{{1,5}}(?:[.,]\d{{1,3}})?(?!\d)|\.\d{{1,3}}|{_SPELLED})"
_NUMBER = rf"(?:{_FRACTION}|{_PART}|{_WHOLE}(?:(?: and |[ -])?{_FRACTION}| and {_PART})?)"
_MEASURES = """cups? c tablespoons? tbsps? tbs tbl teaspoons? tsps? spoons? spoonfuls? grams? gr?
    gms? kilos? kilograms? kg mg pounds? lbs? ounces? oz fl\\.?\\ oz lit(?:er|re)s?
    millilit(?:er|re)s? [mcd]?l quarts? qt pints? gallons? pinch(?:es)? dash(?:es)? splash(?:es)?
    handfuls? cloves? cans? tins? jars? bottles? packets? packages? packs? pkg box(?:es)? bags?
    blocks? sticks? slices? strips? pieces? sprigs? stalks? bunch(?:es)? heads? ears? sheets? knobs?
    drops? scoops? glass(?:es)? inch(?:es)? cm"""
_MEASURES_ABROAD = """el tl msp prisen? bund dosen? stück zehen? päckchen becher
    c\\.?\\ à\\ (?:soupe|café|[sc]) cuill(?:ère|erée)s?\\ à\\ (?:soupe|café) pincées? gousses?
    cucharadas? cucharaditas? tazas? dientes? pizca cucchia(?:io?|in[io]) spicchio? pizzico
    colher(?:es)? xícaras? dentes? msk tsk krm łyż\\w+ szklank\\w+
    г гр кг мл л шт [стч]+\\.?\\ ?л"""
_UNIT = "|".join(re.split(r"(?<!\\)\s+", f"{_MEASURES_ABROAD} {_MEASURES}"))
_HEAPED = r"(?:(?:heap(?:ed|ing)|level|large|small|big|good|generous|scant|whole|little) )?"
_MEASURE = rf"{_HEAPED}(?P<unit>(?:{_UNIT})\b|[克個个本枚勺匙杯片개]|毫升|큰술)\.?"
# Of one can or one piece.
_SIZE = rf"(?:\(.{{1,25}}?\) ?|{_NUMBER}[ -]?(?:ounces?|oz|g|ml|pound|lb|inch)\b\.? )"
_AMOUNT = (
    rf"(?:(?P<least>{_NUMBER})(?: ?(?:[-–—~]|to |or ) ?(?P<most>{_NUMBER}))?"
    rf"(?: (?:of )?an?\b)?(?P<dozens> dozen\b)?(?: ?x\b)?[ -]?(?:{_SIZE}?{_MEASURE})?"
    rf"|(?:a )?(?P<dozen>dozen)\b"
    rf"|(?P<one>an? )?{_MEASURE.replace('<unit>', '<bare>')}(?= of\b| and {_PART}))"
    rf"(?: and (?P<more>{_PART})(?! (?:an? )?(?:{_UNIT})\b))?(?: ?of\b)?"
)
_FIRST = re.compile(rf"(?:about |approx\.? |ca\.? |~)?{_AMOUNT}", re.I)
_ENDS = re.compile(rf"(?<![A-Za-z\d/.,⁄-]){_AMOUNT} ?$", re.I)
_REACH = 60  # characters, of the longest amount


class Amount(NamedTuple):
    """Where it stands in a text, and what it says. A range has no one number."""

    start: int
    end: int
    number: float | None
    unit: str | None


def leading_amount(text: str) -> Amount | None:
    found = _FIRST.match(text)
    cut_in_a_word = found and re.fullmatch(
        r"[\w-][a-z]", text[found.end() - 1 : found.end() + 1], re.I
    )
    return _amount(found) if found and not cut_in_a_word else None


def trailing_amount(text: str) -> Amount | None:
    found = _ENDS.search(text, max(0, len(text) - _REACH))
    return _amount(found) if found else None


def ingredient_of(line: str, start: float | None = None) -> Ingredient:
    """A line such as "2 cups flour, sifted" or "Flour: 200 g", in its parts."""
    rest = line
    if amount := leading_amount(line):
        rest = re.sub(r"^/ ?\S+ ?(?:oz|lb|g|ml)?\b|^ ?(?:de |di |d['’])", "", line[amount.end :])
    elif amount := trailing_amount(line):
        rest = line[: amount.start]
    bare = re.sub(r"\([^()]*\)", " ", rest)
    name = re.split(r"(?<!less)[,;] | [-–—] | (?:to taste|for (?:the )?\w+)\b", bare)[0]
    return Ingredient(
        name=" ".join(name.split()).strip(" .:…–—-*") or (amount and amount.unit) or line,
        text=line,
        start=start,
        amount=amount.number if amount else None,
        unit=amount.unit if amount else None,
    )


def _amount(found: re.Match[str]) -> Amount:
    number = _number(found["least"].lower()) if found["least"] else None
    if not found["least"] and (found["one"] or found["dozen"] or found["more"]):
        number = 1
    if found["most"] or number is None:
        return Amount(*found.span(), None, found["unit"] or found["bare"])
    number += _number((found["more"] or "").lower()) or 0  # "a cup and a half"
    number *= 12 if found["dozen"] or found["dozens"] else 1
    number = int(number) if number == int(number) else round(number, 3)
    return Amount(*found.span(), number, found["unit"] or found["bare"])


def _number(text: str) -> float | None:
    if re.fullmatch(r"[1-9]\d?[.,]\d{3}", text):
        return None  # a thousand in one country, and one in the next
    total = 0.0
    for part in re.findall(rf"{_FRACTION}|{_PART}|{_WHOLE}", text):
        first, *_, last = [*re.split(r"[ /⁄-]+", part)] * 2
        if re.fullmatch(_VULGAR, part):
            total += unicodedata.numeric(part)
        elif share := _PARTS.get(last.removesuffix("s")):
            total += (_number(first) or 1 if first != last else 1) / share
        elif re.fullmatch(_FRACTION, part):
            total += int(first) / int(last)
        elif part[-1].isdigit():
            total += float(part.replace(",", "."))
        else:
            try:
                total += text2num(re.sub("^a ", "one ", part), "en")
            except ValueError:  # "a hundred hundred"
                return None
    return total
