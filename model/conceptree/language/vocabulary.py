"""The words of languages other than English, as far as the check needs to know them.

English has its own rules in terms.py, numbers.py and negation.py. Inside `in_language`, those
three answer for the language given.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import snowballstemmer
from text_to_num import text2num

from conceptree.language.scripts import UNSPACED
from conceptree.language.tokens import without_accents

NAMES = {
    "ar": "Arabic", "ca": "Catalan", "cs": "Czech", "da": "Danish", "de": "German", "el": "Greek",
    "en": "English", "es": "Spanish", "et": "Estonian", "eu": "Basque", "fa": "Persian",
    "fi": "Finnish", "fr": "French", "he": "Hebrew", "hi": "Hindi", "hu": "Hungarian",
    "hy": "Armenian", "id": "Indonesian", "it": "Italian", "ja": "Japanese", "ko": "Korean",
    "lt": "Lithuanian", "ne": "Nepali", "nl": "Dutch", "no": "Norwegian", "pl": "Polish",
    "pt": "Portuguese", "ro": "Romanian", "ru": "Russian", "sr": "Serbian", "sv": "Swedish",
    "ta": "Tamil", "th": "Thai", "tr": "Turkish", "uk": "Ukrainian", "vi": "Vietnamese",
    "yi": "Yiddish", "zh": "Chinese",
}  # fmt: skip
NUMBER_SIGN = "#"  # starts the term of a number whose value is not worked out

_HAN, _HAN_NUMBER = "[\u3400-\u9fff]", "[〇零一二三四五六七八九十百千万萬]+"
_KATAKANA, _HIRAGANA = "[\u30a1-\u30fa\u30fc]+", "[\u3041-\u309f]+"
# To `re`, the vowel signs of Hindi, Thai and their like are no letters.
_MARKS = "".join(x for x in map(chr, range(0x300, 0x1800)) if unicodedata.category(x)[0] == "M")
_LETTER = rf"(?:[^\W\d_]|[{_MARKS}])"
_GRAM = 3  # letters that make a term, in a script that does not show where words end


@dataclass(frozen=True, eq=False)
class Vocabulary:
    language: str
    small: frozenset[str] = frozenset()  # say nothing, so that a record may add or drop them
    denials: frozenset[str] = frozenset()
    openers: frozenset[str] = frozenset()  # end a denial's reach
    numbers: frozenset[str] = frozenset()  # those that text2num does not read
    general: frozenset[str] = frozenset()  # may be in a title though they were not said
    denies_backwards: bool = False  # what is ruled out may come before its denial

    def terms(self, text: str) -> list[str]:
        spaced = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text.replace("º", "°"))
        plain = unicodedata.normalize("NFKC", spaced).lower().replace("⁄", "/")
        return [term for word in self._words.findall(plain) for term in _terms(self, word)]

    def pieces(self, word: str) -> list[str]:
        """What stands between two spaces, cut into its words if its script has no spaces."""
        if not UNSPACED.search(word):
            return [word]
        starts = [0, *[found.start() for found in self._words.finditer(word)][1:]]
        return [word[a:b] for a, b in zip(starts, [*starts[1:], len(word)], strict=True)]

    def is_denial(self, bare: str) -> bool:
        """Without spaces, a caption is all one word, which opens or closes with its denial."""
        if not UNSPACED.search(bare):
            return bare in self.denials
        telling = [x for x in self._words.findall(bare) if x not in self.small]
        return any(
            x in self.denials for x in (telling[-1:] if self.denies_backwards else telling[:1])
        )

    @cached_property
    def _words(self) -> re.Pattern[str]:
        listed = sorted(filter(UNSPACED.match, self.small | self.denials), key=len, reverse=True)
        known = "|".join(listed) or "(?!)"
        kinds = (
            known,
            r"\d+(?:[.,/]\d+)*",
            _HAN_NUMBER,
            _HAN,
            _KATAKANA,
            f"(?:(?!{known}){_HIRAGANA[:-1]})+",
            f"(?:(?![\u3041-\u30ff]|{_HAN})(?={UNSPACED.pattern}){_LETTER})+",
            f"(?:(?!{UNSPACED.pattern}){_LETTER})+",
        )
        return re.compile("|".join(kinds))


@lru_cache(maxsize=2**16)
def _terms(vocabulary: Vocabulary, word: str) -> tuple[str, ...]:
    """A number's is its digits, so that "seis" bears out "6"."""
    if word in vocabulary.small or word in vocabulary.denials:
        return ()
    if word[0].isdigit():
        return (word,)
    if word in vocabulary.numbers or re.fullmatch(_HAN_NUMBER, word):
        return (NUMBER_SIGN + _stem(vocabulary.language, word),)
    if re.fullmatch(f"{_HAN}|{_KATAKANA}", word):
        return (word,)
    if UNSPACED.match(word):  # a shorter run of hiragana is a particle or an ending
        return tuple(word[at : at + _GRAM] for at in range(len(word) - _GRAM + 1))
    with suppress(ValueError, NotImplementedError):
        return (str(text2num(word, vocabulary.language)),)
    return (_stem(vocabulary.language, word),)


def _stem(language: str, word: str) -> str:
    if (name := NAMES.get(language, "").lower()) in snowballstemmer.algorithms():
        word = snowballstemmer.stemmer(name).stemWord(word) or word
    return without_accents(word) or word


@cache
def vocabulary_of(language: str | None) -> Vocabulary | None:
    """None for English. Of a language with no entry, only the stemmer is known."""
    if language is None or language == "en":
        return None
    listed = tomllib.loads(Path(__file__).with_name("vocabularies.toml").read_text("utf-8"))
    entry = listed.get(language, {})
    backwards = entry.pop("denies_backwards", False)
    lists = {name: frozenset(words.split()) for name, words in entry.items()}
    return Vocabulary(language, denies_backwards=backwards, **lists)


in_use: ContextVar[Vocabulary | None] = ContextVar("vocabulary", default=None)


@contextmanager
def in_language(language: str | None) -> Iterator[None]:
    token = in_use.set(vocabulary_of(language))
    try:
        yield
    finally:
        in_use.reset(token)
