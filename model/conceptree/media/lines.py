"""Timed words, joined into lines that a person can read."""

from collections.abc import Iterable
from typing import TypeVar

from conceptree.core.hierarchy import TimedText
from conceptree.language.scripts import ends_sentence

Word = TypeVar("Word", bound=TimedText)

_PAUSE = 1.0
_LONGEST_LINE = 12.0  # seconds, for scripts that put no space between words
_WORDS_TO_A_COMMA = 10
_MOST_WORDS = 18


def sentences(words: Iterable[TimedText]) -> list[TimedText]:
    """A word's text starts with the space that goes before it. Punctuation may come by itself."""
    return [line for line, _ in sentences_with_words(words)]


def sentences_with_words(words: Iterable[Word]) -> list[tuple[TimedText, list[Word]]]:
    lines: list[TimedText] = []
    parts: list[list[Word]] = []
    for word in words:
        spoken = any(character.isalnum() for character in word.text)
        if not lines or ((spoken or word.text.startswith(" ")) and _ends(lines[-1], word)):
            lines.append(TimedText(start=word.start, end=word.end, text=word.text.lstrip()))
            parts.append([word])
        else:
            line = lines[-1]
            end = max(line.end, word.end) if spoken else line.end
            lines[-1] = TimedText(start=line.start, end=end, text=line.text + word.text)
            parts[-1].append(word)
    return list(zip(lines, parts, strict=True))


def _ends(line: TimedText, following: TimedText) -> bool:
    spaced, count = following.text.startswith(" "), len(line.text.split())
    if not spaced and following.text.isascii():
        return False  # the rest of "3.5" or "one-pan"
    return (
        following.start - line.end > _PAUSE
        or following.end - line.start > _LONGEST_LINE
        or ends_sentence(line.text)
        or (spaced and count >= (_WORDS_TO_A_COMMA if line.text.endswith(",") else _MOST_WORDS))
    )
