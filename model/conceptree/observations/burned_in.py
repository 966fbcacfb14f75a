"""Captions of the speech that are burned into the picture. They mend what was misheard."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np

from conceptree.core.hierarchy import TimedText
from conceptree.encoders.words import Word
from conceptree.observations.rows import Row

_REACH = 1.5  # seconds by which a caption may lead or trail its words
_AROUND = 6.0  # seconds
_SAID = 0.75  # of a row's letters
_CAPTIONED = 0.4  # of the letters that are spoken around it. Labels repeat fewer.
_SURELY_READ = 0.95
_SURELY_HEARD = 0.9  # a platform's automatic captions err too
_MOST_WORDS = 3
_SOUNDS_ALIKE = 0.5  # of their letters


def captions_among(rows: Sequence[Row], speech: Sequence[TimedText]) -> list[Row]:
    """The rows that spell out the speech, which may be in words or in lines, in order."""
    texts = [_letters(part.text) for part in speech]
    letters = "".join(texts)
    times = np.concatenate(
        [[], *(np.linspace(x.start, x.end, len(y)) for x, y in zip(speech, texts, strict=True))]
    )
    times = np.maximum.accumulate(times)

    def during(row: Row, reach: float) -> slice:
        return slice(*np.searchsorted(times, [row.start - reach, row.end + reach]).tolist())

    shown, said = np.zeros(len(letters), bool), set()
    for row in rows:
        own, window = _letters(row.text), during(row, _REACH)
        matcher = SequenceMatcher(None, own, letters[window], autojunk=False)
        blocks = [x for x in matcher.get_matching_blocks() if x.size >= min(3, len(own))]
        if own and sum(block.size for block in blocks) >= _SAID * len(own):
            said.add(row)
            for block in blocks:
                shown[window][block.b : block.b + block.size] = True
    sure = [row for row in rows if row in said and shown[during(row, _AROUND)].mean() >= _CAPTIONED]
    starts, ends, tops, heights = (
        np.array([(x.start, x.end, x.top, x.height) for x in sure]).reshape(-1, 4).T
    )

    def is_caption(row: Row) -> bool:
        """One that was misread or misheard is known by its place."""
        near = np.maximum(row.start, starts) - np.minimum(row.end, ends) < _AROUND
        if row in said:
            return bool(near.any())
        spoken_over = len(letters[during(row, 0)]) >= len(_letters(row.text)) / 2
        return spoken_over and bool((near & (np.abs(row.top - tops) < 0.7 * heights)).any())

    return [row for row in rows if is_caption(row)]


def mended(words: Sequence[Word], captions: Sequence[Row]) -> list[Word]:
    """Doubtful words give way to a caption's, between words on which the two agree."""
    printed = [
        (row, text)
        for row in _reading_order(captions)
        for text in row.text.split()
        if _letters(text)
    ]
    starts = [word.start for word in words]
    changes: dict[int, tuple[int, list[str]]] = {}
    for first in range(0, len(printed), 30):  # in runs that overlap, to bound the time
        run = printed[first : first + 40]
        low = bisect_left(starts, run[0][0].start - _REACH)
        high = bisect_left(starts, max(row.end for row, _ in run) + _REACH)
        heard = [_letters(word.text) for word in words[low:high]]
        matcher = SequenceMatcher(None, heard, [_letters(text) for _, text in run], autojunk=False)
        for kind, start, end, since, until in matcher.get_opcodes()[1:-1]:
            old, new = words[low + start : low + end], run[since:until]
            if kind == "replace" and _is_better(new, old):
                changes[low + start] = low + end, [text for _, text in new]
    result: list[Word] = []
    at = 0
    while at < len(words):
        end, texts = changes.get(at, (at + 1, []))
        result += _respelled(words[at:end], texts) if texts else words[at:end]
        at = end
    return result


def _reading_order(captions: Sequence[Row]) -> list[Row]:
    """The rows of one caption go from the top down, though they may be found in another order."""
    ordered: list[list[Row]] = []
    for row in sorted(captions, key=lambda row: row.start):
        first = ordered[-1][0] if ordered else None
        if first and row.start < (first.start + first.end) / 2:
            ordered[-1].append(row)
        else:
            ordered.append([row])
    return [
        row for rows in ordered for row in sorted(rows, key=lambda x: (round(x.top, 2), x.left))
    ]


def _is_better(new: Sequence[tuple[Row, str]], old: Sequence[Word]) -> bool:
    read = "".join(_letters(text) for _, text in new)
    heard = "".join(_letters(word.text) for word in old)
    return (
        max(len(new), len(old)) <= _MOST_WORDS
        and all(row.confidence >= _SURELY_READ for row, _ in new)
        and all(x.start - _REACH < old[-1].end and old[0].start < x.end + _REACH for x, _ in new)
        and min(word.probability for word in old) < _SURELY_HEARD
        and read not in heard  # a space was lost, or a part of it hidden
        and SequenceMatcher(None, read, heard).ratio() >= _SOUNDS_ALIKE
    )


def _respelled(old: Sequence[Word], texts: Sequence[str]) -> list[Word]:
    """The caption's words, with the times, the first capital and the last mark of those heard."""
    bare = [re.sub(r"^\W+|\W+$", "", x.lower() if x.isupper() and x != "I" else x) for x in texts]
    first = bare[0][0].upper() if old[0].text.lstrip()[0].isupper() else bare[0][0].lower()
    bare[0] = first + bare[0][1:]
    bare[-1] += re.sub(r".*\w", "", old[-1].text).strip()
    times = np.linspace(old[0].start, old[-1].end, len(bare) + 1).round(3).tolist()
    return [
        Word(start=start, end=end, text=f" {text}", probability=_SURELY_READ)
        for start, end, text in zip(times, times[1:], bare, strict=False)
    ]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())
