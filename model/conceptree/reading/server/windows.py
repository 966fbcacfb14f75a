"""Material in parts that fit a context of 4,096 tokens, whichever tokenizer counts them."""

import math
from collections.abc import Iterator, Sequence

from conceptree.reading.script import Script

MATERIAL, ANSWER = 800, 1900  # tokens. The orders take the rest.
_LINE = 250  # tokens
_AROUND_AN_ITEM = 2  # tokens


def tokens_in(text: str) -> int:
    """On the high side: Ollama drops in silence what does not fit."""
    letters = sum(x.isascii() and (x.isalpha() or x == " ") for x in text)
    return math.ceil(letters / 3) + len(text.encode()) - letters + _AROUND_AN_ITEM


def sendable(text: str, tokens: int = _LINE) -> str:
    """Its start, if it is longer."""
    text = text[: 3 * tokens]
    while tokens_in(text) > tokens:
        text = text[: len(text) * 9 // 10]
    return text


def lines_of(script: Script) -> Iterator[range]:
    """Its sentences, with an endless one cut."""
    for sentence in script.sentences:
        start = sentence.start
        for place in sentence[1:]:
            if tokens_in(script.text(range(start, place + 1))) > _LINE:
                yield range(start, place)
                start = place
        yield range(start, sentence.stop)


def windows(items: Sequence[str]) -> Iterator[range]:
    """Runs of them of about one size, so that the last is no scrap."""
    sizes = list(map(tokens_in, items))
    share = sum(sizes) / max(math.ceil(sum(sizes) / MATERIAL), 1)
    start = used = 0
    for number, size in enumerate(sizes):
        if used and (used >= share or used + size > MATERIAL):
            yield range(start, number)
            start, used = number, 0
        used += size
    if sizes:
        yield range(start, len(sizes))
