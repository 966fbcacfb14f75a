"""A game's tag pairs, such as [White "Tal"]: reading them, and writing them as PGN requires."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime

from conceptree.core.hierarchy import Opening

_OPENS, _CLOSES = "\"“”„«'‘", "\"“”»'’"

_NAME = r"\w[\w+#=:-]{0,99}+"
_NO_TAG = rf"(?!\[[^\S\n]*+{_NAME}[^\S\n]*+[{_OPENS}])"

# A value ends at the first quote before a "]", so that unescaped quotes inside it survive. It
# does not run into the next tag.
TAG = re.compile(
    rf"\[[^\S\n]*+(?P<name>{_NAME})[^\S\n]*+[{_OPENS}]"
    rf'(?P<value>(?:[^"\\\n\[]|\\.){{0,4000}}(?="\])|(?:{_NO_TAG}.){{0,4000}}?)'
    rf"[{_CLOSES}][^\S\n]*+\]"
)
# What is surely meant for a tag, even if it is malformed.
TAG_LINE = re.compile(rf"^[^\S\n]*\ufeff?\[[^\S\n]*[A-Za-z]\w*[^\S\n]+[{_OPENS}]", re.MULTILINE)
# Tags that decide how a game is read or listed, in the wrong case, with their right spelling.
MISCASED = {
    wrong: name
    for name in ("Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "Variant")
    for wrong in {name.lower(), name.upper(), name.capitalize()} - {name}
}
_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?",
           "Black": "?", "Result": "*"}  # fmt: skip
_YEAR_FIRST = re.compile(r"(?P<y>\d{4})(?:[-./](?P<m>\d\d?|\?+)(?:[-./](?P<d>\d\d?|\?+))?)?(?!\d)")
# With slashes the day and the month could be either way round, so those stay unread.
_DAY_FIRST = re.compile(r"(?P<d>\d\d?)\.(?P<m>\d\d?)\.(?P<y>\d{4})")
_IN_WORDS = ("%a %b %d %Y", "%a %d %b %Y", "%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y")


def unescaped(value: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", value) if "\\" in value else value


def standard_date(text: str) -> str | None:
    """YYYY.MM.DD, with ?? for a month or a day that is not given. None if it is no date."""
    match = _DAY_FIRST.match(text) or _YEAR_FIRST.match(text)
    if match:
        year, month, day = (int((match[part] or "").strip("?") or 0) for part in "ymd")
        with suppress(ValueError):
            date(year, month or 1, day or 1)
            return f"{year:04}.{month or '??':0>2}.{day or '??':0>2}"
        return None
    words = " ".join(text.replace(",", " ").replace(".", " ").split())
    for form in _IN_WORDS:
        with suppress(ValueError):
            return standard_date(datetime.strptime(words, form).date().isoformat())
    return None


def standard_tags(tags: Mapping[str, str], result: str, opening: Opening | None) -> dict[str, str]:
    """The seven tags that PGN requires, then the game's others, then its opening.

    A value that has to give way is kept, as OriginalECO is for ECO.
    """
    ours = {"Result": result, "Date": standard_date(tags.get("Date", "")) or _ROSTER["Date"]}
    if tags.get("FEN"):
        ours["SetUp"] = "1"  # without it, some programs ignore the FEN
    if opening:
        ours |= {"ECO": opening.eco, "Opening": opening.family}
        ours["Variation"] = opening.variation or ""
    merged = {**_ROSTER, **tags, **ours}
    for name, value in ours.items():
        if tags.get(name, "").strip("?*-. ") and tags[name] != value:
            merged.setdefault(f"Original{name}", tags[name])
        if not value:
            del merged[name]
    return merged


def written_tags(tags: Mapping[str, str]) -> str:
    """A line for each tag."""
    values = (" ".join(value.splitlines()) for value in tags.values())
    escaped = (value.replace("\\", "\\\\").replace('"', '\\"') for value in values)
    return "".join(f'[{name} "{value}"]\n' for name, value in zip(tags, escaped, strict=True))
