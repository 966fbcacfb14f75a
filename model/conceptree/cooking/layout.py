"""A paste as a list of items, each on one line and without its number or bullet."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from conceptree.cooking.amounts import leading_amount
from conceptree.cooking.lines import (
    ENDED,
    INLINE_HEADING,
    Kind,
    Section,
    heading,
    is_english,
    kind_of,
)
from conceptree.cooking.markup import without_html, without_markdown
from conceptree.core.errors import ConceptreeError

_MOST_LINES = 10_000
# A terminal's colours, and the unseen marks of web pages, would hide an item's number.
_UNSEEN = re.compile(r"\x1b\[[\d;]*[A-Za-z]|[\u00ad\u200b\u200e\u200f\u2060\ufeff\ufe0f]")
_PICTOGRAM = "\u2190-\u21ff\u2300-\u23ff\u25a0-\u2775\u2794-\u2bff\U0001f000-\U0001faff\u200d"
_BULLET = re.compile(rf"(?:[-*+–—>](?: |$|(?=[^\W\d]))|\[[ xX]?\]|[•‣·・{_PICTOGRAM}]| )+")
_DIGIT_SIGN = re.compile(r"(\d)\u20e3|[①-⑳❶-❿➀-➓🔟]")
_STEP_WORD = re.compile(r"([^\W\d]{1,12}) ?(\d{1,2})(?!\d)")
_NO_STEP_WORDS = frozenset({"part", "day", "option", "serves", "add", "x"})
_NUMBER = (
    r"(?:(?:{word}) ?#?(\d{{1,3}})(?: ?(?:/|of) ?\d+)?步?(?!\d) ?[.:)\-–—、：]?"
    r"|[(（]?(\d{{1,3}}) ?(?:\.? ?(?:{word})\b[.:]?|\.?[)）]|[.．°º](?![\dCF])-?|、"
    r"|[-–—:/](?= )(?! \d)|-(?=(?-i:[A-Z]\w+ (?:the|an?) ))))"
)
_OTHER_NUMBER = re.compile(  # of these, it matters only whether one is the first
    r"\(?([a-zA-Z])\) |([abd-hA-H]|[IVX]{1,4})\. (?=[A-Z])"
    r"|第?([一二三四五六七八九十]{1,2})步?[、.:：] ?"
)
_CLOCK = r"\d{1,3}(?::[0-5]\d){1,2}"
TIMED = re.compile(rf"^\W{{0,6}}{_CLOCK}\b|\b{_CLOCK}[)\]]?$")
_WRAPPED = 45  # characters, from which a line may have been broken by an editor


@dataclass
class Line:
    text: str
    kind: Kind = "phrase"
    number: int | None = None
    bullet: bool = False
    level: int = 0  # of a Markdown heading
    opens: Section | None = None
    spaced: bool = False  # a blank line comes before it
    indented: bool = False

    @property
    def marked(self) -> bool:
        return self.bullet or self.number is not None

    @property
    def is_heading(self) -> bool:
        labels = self.text.endswith((":", "：")) and len(self.text.split()) < 7
        return bool(self.opens) or (self.number is None and bool(self.level or labels))


def lines_of(text: str, timed: bool) -> tuple[list[Line], bool]:
    """The items, and whether they are in English. A `timed` text lists chapters too."""
    plain = _DIGIT_SIGN.sub(_own_line, _UNSEEN.sub("", without_html(text)))
    rows = [part for row in plain.splitlines() for part in _inline_items(row)]
    if sum(1 for row in rows if row.strip()) > _MOST_LINES:
        raise ConceptreeError("bad_commentary", f"The recipe has over {_MOST_LINES:,} lines.")
    number = re.compile(_NUMBER.format(word="|".join(_step_words(rows))), re.I)
    lines: list[Line] = []
    for above, row in pairwise(["", *rows]):
        if lines and re.fullmatch(r"\|[-:| ]+", row.strip()) and "-" in row:
            lines.pop()  # a table's head
        elif row.strip():
            lines += _split_at_heading(_line(row, number, spaced=not above.strip()))
    english = is_english([line.text for line in lines])
    for line in lines:
        line.kind = kind_of(line.text, english)
    for before, line in pairwise([Line(""), *lines] if timed else []):
        if TIMED.search(line.text) or re.fullmatch(_CLOCK, before.text):
            line.kind, line.number, line.bullet = "furniture", None, False
    return _unwrapped(_with_marks_joined(lines, english), english), english


def _own_line(sign: re.Match[str]) -> str:
    return f"\n{sign[1] or int(unicodedata.numeric(sign[0], 10))}. "


def _inline_items(row: str) -> list[str]:
    """ "1. Chop. 2. Fry." is two lines. Numbers must count up, so "heat to 350. Bake" is one."""
    parts: list[str] = []
    for part in INLINE_HEADING.split(row):
        starts = [0]
        for found in re.finditer(r"(?<!\S)(?:step ?)?\(?(\d{1,3})[.):](?=\s)", part, re.I):
            first = len(starts) == 1 and found[1] == "1"
            if first and part[: found.start()].strip()[-1:] not in ("", ":"):
                break
            if found[1] == str(len(starts)):
                starts.append(found.start())
        items = [part[start:end] for start, end in pairwise([*starts, len(part)])]
        for item in items if len(items) > 2 else [part]:
            parts += filter(str.strip, re.split(r"(?<=\S) (?=[•▢] ?\w)", item))
    return parts or [""]


def _step_words(rows: list[str]) -> list[str]:
    """Whatever word, of whatever language, starts one line with 1 and another with 2."""
    numbers = defaultdict(set)
    for row in rows:
        bare = row.strip("#*_ \t")
        if found := _STEP_WORD.match(bare):
            numbers[found[1].lower()].add(found[2])
        elif found := re.fullmatch(r"(\d)\.? ([^\W\d]{3,12}):?", bare):
            numbers[found[2].lower()].add(f"{found[1]}.")
    counted = [word for word, seen in numbers.items() if {"1", "2"} <= seen or {"1.", "2."} <= seen]
    return ["step", *(x for x in counted if x not in _NO_STEP_WORDS and not heading(x))]


def _line(row: str, number: re.Pattern[str], spaced: bool) -> Line:
    text = " ".join(row.split())
    line = Line("", spaced=spaced, indented=row[0].isspace())
    if hashes := re.match(r"#{1,6}(?: |$)", text):
        line.level, text = hashes[0].count("#"), text[hashes.end() :].rstrip("# ")
    elif re.fullmatch(r"\*\*[^*.]+\*\*", text):
        line.level = 6
    if text.startswith("|"):
        text = " ".join(text.replace("|", " ").split())
    if bullet := _BULLET.match(text):
        line.bullet, text = True, text[bullet.end() :]
    text = without_markdown(text).strip()
    if found := number.match(text):
        line.number, text = int(found[1] or found[2]), text[found.end() :].strip()
    elif found := _OTHER_NUMBER.match(text):
        first = found[found.lastindex or 0] in "aAI一"
        line.number, text = 1 if first else 2, text[found.end() :]
    text = re.sub(r"(?: #[^\W\d]\w*){1,40}$", "", text) if "#" in text[-40:] else text
    line.text = text
    return line


def _split_at_heading(line: Line) -> list[Line]:
    """ "Ingredients: eggs, milk" is a heading and two items."""
    found = heading(line.text) if line.number is None else None
    if not found:
        return [line]
    section, rest = found
    if section == "aside" and rest:  # one remark, which opens nothing
        return [Line(line.text, level=6, spaced=line.spaced)]
    line.opens, line.text = section, line.text.removesuffix(rest).strip()
    items = (
        re.split(r"[,;] (?![^()]{0,80}\))|[、，]", rest.rstrip("."))
        if section != "method"
        else [rest]
    )
    return [line, *(Line(item, bullet=section != "method") for item in items if item)]


def _with_marks_joined(lines: list[Line], english: bool) -> list[Line]:
    """A number, a bullet or an amount that has a line of its own belongs to the next."""
    joined: list[Line] = []
    for line in lines:
        last = joined[-1] if joined and not line.opens and line.number is None else Line("-")
        tells = line.kind in ("instruction", "sentence")
        if re.fullmatch(r"\d{1,2}", last.text) and tells:
            last.number, last.text = int(last.text), ""
        amount = leading_amount(last.text)
        if not last.text and last.marked:
            line.number, line.bullet, line.spaced = last.number, last.bullet, last.spaced
            joined.pop()
        elif (
            amount and amount.end == len(last.text) and line.kind != "furniture" and not line.marked
        ) or (
            re.fullmatch(r"(?i)(?:servings?|serves|yields?|makes):?", last.text)
            and line.text[:1].isdigit()
        ):
            last.text += f" {line.text}"
            last.kind = kind_of(last.text, english)
            continue
        joined.append(line)
    for line, count in _counted(joined):
        line.number, line.text = count, line.text.partition(" ")[2]
        line.kind = kind_of(line.text, english)
    return [line for line in joined if line.text]


def _counted(lines: list[Line]) -> list[tuple[Line, int]]:
    """Sentences that start "1 Chop", "2 Fry", where "1 Onion" and "2 Eggs" are amounts."""
    found: list[tuple[Line, int]] = []
    for line in lines:
        first, _, rest = line.text.partition(" ")
        tells = (
            ENDED.search(rest) or kind_of(rest, True) == "instruction" if first.isdigit() else False
        )
        if first == str(len(found) + 1) and rest[:1].isupper() and tells:
            found.append((line, len(found) + 1))
    return found if len(found) > 1 else []


def _unwrapped(lines: list[Line], english: bool) -> list[Line]:
    """A sentence that an editor broke is one line. From the end, where its full stop is."""
    joined: list[Line] = []
    for line in reversed(lines):
        rest = joined[-1] if joined else None
        if rest and not (rest.marked or rest.spaced or rest.is_heading or line.is_heading):
            hangs = line.marked and rest.indented and not line.indented
            broken = (
                (len(line.text) > _WRAPPED or line.number is not None)
                and line.kind not in ("quantity", "furniture")
                and ENDED.search(rest.text[-8:])
                and not rest.text[0].isupper()
                and rest.text[0].isascii()
            )
            if (hangs or broken) and not ENDED.search(line.text[-8:]):
                line.text += f" {joined.pop().text}"
                line.kind = kind_of(line.text, english)
        joined.append(line)
    return joined[::-1]
