"""The one tokenizer and stemmer, for text in any script."""

import re
import unicodedata
from functools import lru_cache

from snowballstemmer.english_stemmer import EnglishStemmer


def without_accents(text: str) -> str:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare)


def tokens(text: str) -> list[str]:
    """Runs of letters and digits, in lower case and without accents."""
    return re.findall(r"[^\W_]+", without_accents(text.casefold()))


@lru_cache(maxsize=2**16)
def stem(token: str) -> str:
    """The same for "slice", "slices", "sliced" and "slicing"."""
    return str(EnglishStemmer().stemWord(token))  # a stemmer holds state, so threads share none


def printed_words(text: str) -> list[str]:
    """With their punctuation. Where a transcript parts "do n't" or "salt ,", that is one word."""
    return [
        x for x in re.split(r"\s++(?!n't\b|'(?:s|m|re|ve|ll|d)\b|[,.?!](?!\d))", text.strip()) if x
    ]


def spoken_words(text: str) -> list[str]:
    """The same, closed up."""
    return ["".join(word.split()) for word in printed_words(text)]
