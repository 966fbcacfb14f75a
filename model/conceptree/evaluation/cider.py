"""CIDEr-D (Vedantam et al., 2015) with one reference a caption, as pycocoevalcap computes it."""

import math
import re
from collections import Counter
from collections.abc import Sequence

Gram = tuple[str, ...]
_ORDERS = (1, 2, 3, 4)
_LENGTH_SIGMA = 6.0


def cider(captions: Sequence[str], references: Sequence[str]) -> list[float]:
    """Each caption's score times 100. Rarity is counted over these references."""
    found = [_words(caption) for caption in captions]
    true = [_words(reference) for reference in references]
    documents = Counter(gram for words in true for n in _ORDERS for gram in _grams(words, n))

    def weighted(words: list[str], n: int) -> dict[Gram, float]:
        return {
            gram: count * math.log(len(true) / max(1, documents[gram]))
            for gram, count in _grams(words, n).items()
        }

    def score(caption: list[str], reference: list[str]) -> float:
        total = 0.0
        for n in _ORDERS:
            a, b = weighted(caption, n), weighted(reference, n)
            shared = sum(min(a[gram], b[gram]) * b[gram] for gram in a.keys() & b.keys())
            if shared:
                total += shared / math.hypot(*a.values()) / math.hypot(*b.values())
        penalty = math.exp(-((len(caption) - len(reference)) ** 2) / (2 * _LENGTH_SIGMA**2))
        return 1000 * penalty * total / len(_ORDERS)

    return [score(*pair) for pair in zip(found, true, strict=True)]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _grams(words: list[str], n: int) -> Counter[Gram]:
    return Counter(tuple(words[i : i + n]) for i in range(len(words) - n + 1))
