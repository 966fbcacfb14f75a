"""What is printed for the viewer: labels, amounts, headings and instructions."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise

from conceptree.core.hierarchy import TimedText
from conceptree.language.scripts import joined
from conceptree.media.cues import is_spoken
from conceptree.observations.rows import Row

_SURE, _CLEAR = 0.85, 0.95  # a reading's confidence
_BLINK = 0.7  # seconds for which a row may be lost, and still be the same one
_BRIEFEST, _A_WHILE = 0.35, 1.0  # seconds
_CENTRED = 0.025  # of the width
_LARGE_PRINT, _HEADING = 0.07, 0.11  # of the shorter side
_TOGETHER = 0.5  # seconds between the starts of items that make one line
_BRIEF_CLIP = 20.0  # seconds
_MOST_MARKS = 8
_WORD_OR_AMOUNT = re.compile(r"\b[^\W\d_]{3,}\b|\b\d+\s*°?[^\W\d_]+\b|[\u2e80-\ud7af]{2}")
_ADVERT = re.compile(
    r"[@©®™]|#[^\W\d]|www\.|https?:|\.(com|net|org|tv|co)\b|subscribe|(like|follow) (us|me|for)"
    r"|facebook|instagram|tiktok|youtube|pinterest|link in",
    re.IGNORECASE,
)
# Where the spaces of a narrow font were lost: "2BayLeaves".
_LOST_SPACE = re.compile(r"(?<=\d)(?=[A-Z][a-z]{2})|(?<=[A-Za-z][a-z]{2})(?=[A-Z][a-z]{2})")
_BULLET = re.compile(r"^(?:[-–•·>»✓✔△▲]+\s*(?=[^\W\d])|[-–•·*>»✓✔]+\s+)")
_BARE_AMOUNT = re.compile(
    r"[\d\W]+(?:[^\W\d]{1,2}|(?:tb?sp|cup|lb|sec|second|min|minute|hour|degree)s?)?\.?", re.I
)
_LINK = r"(?:&|and|or|of|for|to|in|into|on|at|with|until|over|the|an?)"
_GOES_ON = re.compile(rf"(?:[,:&-]|(?:^|\s){_LINK})\n|\n(?:\(|{_LINK}\s)", re.IGNORECASE)


def steady_rows(rows: Sequence[Row]) -> list[Row]:
    """Each row once, however often it was read, by its fullest sure reading."""
    gone: list[list[Row]] = []
    showing: list[list[Row]] = []
    for row in sorted((x for x in rows if x.confidence >= _SURE), key=lambda x: x.start):
        same, others = [], []
        for readings in showing:
            if max(x.end for x in readings) + _BLINK < row.start:
                gone.append(readings)
            elif _same_place(readings[-1], row) and _alike(readings[-1].text, row.text):
                same += readings
            else:
                others.append(readings)
        showing = [*others, [*same, row]]
    return sorted(map(_fullest, gone + showing), key=lambda row: row.start)


def _fullest(readings: list[Row]) -> Row:
    best = max(readings, key=lambda row: row.confidence**8 * len(row.text))
    return replace(
        best,
        text=_LOST_SPACE.sub(" ", best.text),
        start=min(row.start for row in readings),
        end=max(row.end for row in readings),
        laid_over=any(row.laid_over for row in readings),
    )


def screen_text(rows: Sequence[Row], length: float, tallness: float = 1.0) -> list[TimedText]:
    """Lines in order, with "; " between items that appear together.

    Watermarks, adverts and print on things are left out. `tallness` is the picture's height over
    its shorter side.
    """
    rows = [x for x in rows if x.end - x.start >= _BRIEFEST and re.search(r"\w", x.text)]
    marks = set(_watermarks(rows, length))
    rows = [row for row in rows if row not in marks]
    items: list[Row] = []
    for run in _runs(rows):
        cards = [row for row in run if _heads_an_end_card(row, run)]
        for block in _blocks([row for row in run if not _ADVERT.search(row.text)]):
            advert = any(_at_once(block[0], card) for card in cards)
            if not advert and _is_for_the_viewer(block, tallness):
                items += [x for x in _items(block, tallness) if _WORD_OR_AMOUNT.search(x.text)]
    groups: list[list[Row]] = []
    for item in sorted((x for x in items if is_spoken(x.text)), key=lambda x: x.start):
        first = groups[-1][0] if groups else None
        if first and item.start - first.start < _TOGETHER and _at_once(item, first):
            groups[-1].append(item)
        else:
            groups.append([item])
    return [
        TimedText(
            start=group[0].start,
            end=min(max(item.end for item in group), length),
            text="; ".join(item.text for item in sorted(group, key=lambda x: (x.top, x.left))),
        )
        for group in groups
    ]


def _runs(rows: Sequence[Row]) -> list[list[Row]]:
    """Parted wherever the screen is clear, so that few rows are compared with each other."""
    runs: list[list[Row]] = []
    clear_from = 0.0
    for row in sorted(rows, key=lambda row: row.start):
        if not runs or row.start >= clear_from:
            runs.append([])
        runs[-1].append(row)
        clear_from = max(clear_from, row.end)
    return runs


def _is_for_the_viewer(block: list[Row], tallness: float) -> bool:
    """Print on a packet is seldom in the very middle, or large and quite still."""
    centred = all(abs(row.left + row.right - 1) / 2 <= _CENTRED for row in block)
    return any(
        row.laid_over
        or (centred and row.confidence >= _CLEAR)
        or (row.height * tallness >= _LARGE_PRINT and row.end - row.start >= _A_WHILE)
        for row in block
    )


def _blocks(rows: Sequence[Row]) -> list[list[Row]]:
    """Rows that are shown at once, each next to or just under the one before."""
    blocks: list[list[Row]] = []
    for row in sorted(rows, key=lambda row: (row.top + row.bottom, row.left)):
        for block in blocks:
            last = block[-1]
            if not _at_once(last, row):
                continue
            if _beside(last, row):
                left, right = sorted((last, row), key=lambda x: x.left)
                text = joined(left.text, right.text)
                block[-1] = replace(last, text=text, left=left.left, right=right.right)
                break
            under = abs(row.top - last.bottom) < 0.7 * min(row.height, last.height)
            if under and row.left < last.right and last.left < row.right:
                block.append(row)
                break
        else:
            blocks.append([row])
    return blocks


def _items(block: list[Row], tallness: float) -> list[Row]:
    """A phrase that wraps is one item, and each row of a list is another."""
    width = max(row.right - row.left for row in block)

    def had_room(row: Row, below: Row) -> bool:
        word = (len(below.text.split()[0]) + 1) / len(below.text) * (below.right - below.left)
        return row.right - row.left + word < 0.95 * width

    is_list = len(block) > 2 and any(had_room(*pair) for pair in pairwise(block))
    heading = all(row.height * tallness >= _HEADING for row in block)
    items = [block[0]]
    for row, below in pairwise(block):
        capital = below.text[0].isupper() and not below.text.isupper() and not heading
        spaced = below.top - row.bottom > 0.3 * row.height
        counted = not below.text[0].isalpha()
        amount = any(_BARE_AMOUNT.fullmatch(x.text) for x in (row, below))
        goes_on = amount or _GOES_ON.search(f"{row.text}\n{below.text}")
        if _BULLET.match(below.text) or (not goes_on and (is_list or capital or counted or spaced)):
            items.append(below)
        else:
            last = items[-1]
            items[-1] = replace(
                last,
                text=joined(last.text, below.text),
                start=min(last.start, below.start),
                end=max(last.end, below.end),
            )
    return [replace(item, text=_BULLET.sub("", item.text)) for item in items]


def _heads_an_end_card(row: Row, rows: Sequence[Row]) -> bool:
    """Whether it asks to be followed, in about the largest letters on show."""
    if not (_ADVERT.search(row.text) and " " in row.text):
        return False
    return row.height > 0.7 * max(other.height for other in rows if _at_once(row, other))


def _watermarks(rows: Sequence[Row], length: float) -> list[Row]:
    """Text near an edge that stays in its place through most of the video."""
    at_edge = [
        row
        for row in rows
        if (row.bottom < 0.25 or row.top > 0.75 or row.right < 0.3 or row.left > 0.7)
        # A brief clip may well keep one centred title throughout.
        and (length > _BRIEF_CLIP or abs(row.left + row.right - 1) > 0.3)
    ]
    seconds: defaultdict[str, float] = defaultdict(float)
    for row in at_edge:
        seconds[row.text] += row.end - row.start
    examples, found = {row.text: row for row in at_edge}, []
    for text in sorted(seconds, key=seconds.__getitem__)[-_MOST_MARKS:]:
        same = [x for x in at_edge if _same_place(examples[text], x) and _alike(text, x.text)]
        if sum(row.end - row.start for row in same) > length / 2:
            found += same
    return found


def _at_once(one: Row, other: Row) -> bool:
    shared = min(one.end, other.end) - max(one.start, other.start)
    return shared > min(one.end - one.start, other.end - other.start) / 2


def _beside(one: Row, other: Row) -> bool:
    apart = max(one.left, other.left) - min(one.right, other.right)
    return abs(one.top - other.top) < one.height / 3 and -0.03 < apart < 0.04


def _same_place(one: Row, other: Row) -> bool:
    level = abs(one.top + one.bottom - other.top - other.bottom) < 1.5 * one.height
    return level and one.left < other.right and other.left < one.right


def _alike(one: str, other: str) -> bool:
    """Whether two readings are of one row, of which a hand may hide a part."""
    one, other = sorted((re.sub(r"\W", "", text.lower()) for text in (one, other)), key=len)
    if not set(re.findall(r"\d+", one)) <= set(re.findall(r"\d+", other)):
        return False  # "Step 1" and "Step 2"
    matching = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    return matching >= 0.85 * len(one)
