"""Numbers as recipes write and cooks say them: "1 ½", "1,000", ".5", "one and a quarter"."""

import re
import unicodedata

from text_to_num import text2num

_ONES = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
_TENS = "(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "eighth": 8}
_VULGAR = "[¼-¾⅐-⅞]"
_FRACTION = rf"(?:\d ?[/⁄／] ?(?:16|10|(?![01])\d)(?![.,]?\d)|{_VULGAR})"
_COUNT = rf"(?:{_TENS}(?:[ -](?:{_ONES})\b)?|{_TEENS}|{_ONES})\b"
_HUNDREDS = rf"(?:a |{_COUNT} )?(?:hundred|thousand)\b"
_SPELLED = rf"(?:{_HUNDREDS}(?: {_HUNDREDS})?(?: (?:and )?{_COUNT})?|{_COUNT}|(?:a )?couple\b)"
PART = rf"(?:(?:an?|one|two|three|[123])[ -])?(?:{'|'.join(_PARTS)})s?\b"
_GROUPED = r"[1-9]\d?[ '’]\d{3}(?![.,]?\d)"
_WHOLE = rf"(?:{_GROUPED}|\d{{1,5}}(?:[.,．]\d{{1,3}})?(?!\d)|[.,]\d{{1,3}}(?!\d)|{_SPELLED})"
NUMBER = rf"(?:{_FRACTION}|{PART}|{_WHOLE}(?:(?: and | ?& ?|[ と-])?{_FRACTION}| and {PART})?)"
_TERM = re.compile(rf"{_FRACTION}|{PART}|{_WHOLE}")


def value_of(text: str, in_thousands: bool | None = None) -> float | None:
    """Of a NUMBER. "1.250" is a thousand in one country and one in the next, so the caller says
    whether the thing comes `in_thousands`, as grams do and kilograms do not."""
    if re.fullmatch(r"[1-9]\d?[.,]\d{3}", text):
        if in_thousands is None:
            return None
        text = re.sub("[.,]", "" if in_thousands else ".", text)
    total = 0.0
    for term in _TERM.findall(text.lower()):
        first, *_, last = [*re.split(r"[ /⁄／-]+", term)] * 2
        if re.fullmatch(_VULGAR, term):
            total += unicodedata.numeric(term)
        elif share := _PARTS.get(last.removesuffix("s")):
            total += (value_of(first) or 1 if first != last else 1) / share
        elif re.fullmatch(_FRACTION, term):
            total += int(first) / int(last)
        elif term[-1].isdigit():
            total += float(re.sub("[ '’]", "", re.sub("[,．]", ".", term)))
        elif last == "couple":
            total += 2
        else:
            try:
                total += text2num(re.sub("^a ", "one ", term), "en")
            except ValueError:  # "a hundred hundred"
                return None
    return total
