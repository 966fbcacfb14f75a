"""The small words with which a speaker moves on, and those at which a clause can be cut short.

A language that is not here loses only these hints: its steps follow the meaning of its sentences,
and its titles are whole clauses.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from conceptree.language.scripts import COMMAS, UNSPACED
from conceptree.language.word_lists import lists_beside


class _Words(NamedTuple):
    turns: Sequence[str] = ()  # announce something new
    padding: Sequence[str] = ()  # open a sentence, and say nothing
    # Start a phrase that follows the verb and its object. Given only where a negation cannot
    # come after one, since it would be cut off.
    joints: Sequence[str] = ()


_WORDS = {language: _Words(**lists) for language, lists in lists_beside(__file__).items()}


_PART = "step|method|tip|way|reason|option|solution|paso|passo|étape|schritt|stap|krok|шаг|крок"
_NUMBERED = re.compile(
    rf"(?:\W*\w+\b){{0,3}}?\W*(?:(?:{_PART}|number|part) (?:number )?"
    r"(?:\d+\b|(?:one|two|three|four|five|six|seven|eight|nine|ten|[b-d])\b|a[,.:])|"
    rf"(?:first|second|third|fourth|fifth|next|last|final|another) (?:{_PART}|thing|up|is|one)\b)",
    re.I,
)


def _any_of(words: Sequence[str]) -> str:
    choices = "|".join(sorted(words, key=len, reverse=True))
    edge = "" if UNSPACED.match("".join(words)) else rf"(?=[\s{COMMAS}.])"
    return f"(?:{choices}){edge}[\\s{COMMAS}]*" if words else "(?!)"


@cache
def _patterns(language: str | None) -> tuple[re.Pattern[str], ...]:
    turns, padding, joints = map(_any_of, _WORDS.get(language or "", _Words()))
    patterns = (
        rf"\W*(?:{padding})*{turns}",
        rf"[\s¡¿]*(?:{turns}|{padding})*",
        rf"\s{joints}",
    )
    return tuple(re.compile(pattern, re.I) for pattern in patterns)


def turns(sentence: str, language: str | None) -> bool:
    """Whether it opens as "So next, ..." does."""
    return bool(_patterns(language)[0].match(sentence.replace("’", "'")))


def is_numbered(sentence: str) -> bool:
    """Whether it opens as "Step 2" or "My third tip" does."""
    return bool(_NUMBERED.match(sentence))


def unpadded(sentence: str, language: str | None) -> str:
    """Without the "So next," at its start."""
    return _patterns(language)[1].sub("", sentence, count=1)


def joints(clause: str, language: str | None) -> list[int]:
    """The places at which it could stop."""
    return [found.start() for found in _patterns(language)[2].finditer(clause)]
