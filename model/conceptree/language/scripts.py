"""Lengths and sentence ends, in scripts with spaces between words and in those without."""

import re

_DENSE = "\u3040-\u30ff\u3400-\u9fff"  # kana and Han: about two characters to a word
_RUN_ON = (
    "\u0e00-\u0eff\u0f00-\u0fff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Tibetan, Burmese, Khmer
)
UNSPACED = re.compile(f"[{_DENSE}{_RUN_ON}]")
FULL_STOPS = tuple(".?!。？！।॥؟۔։።။។")
COMMAS = ",，、،;；؛:："

_SHORT_FORMS = r"(?<!\b\w)(?<!\b(?:[DMS]r|Ms|vs|oz|lb|St))(?<!\b(?:Mrs|etc|tsp|lbs))(?<!\btbsp)"
_BETWEEN_SENTENCES = re.compile(
    rf"(?:{_SHORT_FORMS}\.|\d\.|[?!])[\"”’»)]?\s+|[{''.join(FULL_STOPS[3:])}]+[」』”]?\s*"
)


def word_count(text: str) -> float:
    """Where no spaces part the words, about how many there are."""
    dense, run_on = (len(re.findall(f"[{script}]", text)) for script in (_DENSE, _RUN_ON))
    spaced = sum(any(map(str.isalnum, word)) for word in UNSPACED.sub(" ", text).split())
    return spaced + dense / 2 + run_on / 5


def ends_sentence(text: str) -> bool:
    return text.rstrip(' "”’»)」』').endswith(FULL_STOPS)


def sentence_starts(text: str) -> list[int]:
    """The place of each sentence's first character."""
    return [0, *(x.end() for x in _BETWEEN_SENTENCES.finditer(text) if x.end() < len(text))]


def joined(first: str, second: str) -> str:
    dense = re.match(f"[{_DENSE}，、。]{{2}}", first[-1:] + second[:1])
    return first + second if dense else f"{first} {second}"
