"""What the writer is asked and how it answers, in training and in use.

All that a speaker said is in lower case, so none of it can pass for the capitalised words here.
"""

import re
from collections.abc import Sequence

from conceptree.language.tokens import spoken_words, without_accents
from conceptree.reading.records import Kind

CONTEXT_WORDS = 32  # said before a passage, for what "it" and a bare list refer to
NOTHING = "none"
_SEPARATOR = "; "
_PREFIXES: dict[Kind, str] = {"caution": "Warning ", "need": "Need ", "action": ""}
_STEP_WORDS = 120


def passage_prompt(before: Sequence[str], passage: Sequence[str], keep: Sequence[str] = ()) -> str:
    """Answered by the passage's records, which have the words to `keep`."""
    context = readable(" ".join(before[-CONTEXT_WORDS:]))
    kept = readable(" ".join(word.strip(",.?!;:") for word in keep))
    asked = f"{context} Instructions in: {readable(' '.join(passage))}".strip()
    return f"{asked} Keep: {kept}" if kept else asked


def answer_of(records: Sequence[tuple[Kind, str]]) -> str:
    return _SEPARATOR.join(_PREFIXES[kind] + readable(text) for kind, text in records) or NOTHING


def records_in(answer: str) -> list[tuple[Kind, str]]:
    records: list[tuple[Kind, str]] = []
    for part in [] if answer == NOTHING else map(str.strip, answer.split(_SEPARATOR.strip())):
        kind = next(kind for kind, prefix in _PREFIXES.items() if part.startswith(prefix))
        if text := part.removeprefix(_PREFIXES[kind]).lower():
            records.append((kind, text))
    return records


def summary_prompt(said: str) -> str:
    """Answered by one instruction that sums up what is said during a step."""
    return f"Summarize: {' '.join(readable(said).split()[:_STEP_WORDS])}"


def heading_prompt(said: str) -> str:
    """Answered by a title for a chapter of talk, which mostly names its subject early."""
    return f"Heading for: {' '.join(readable(said).split()[:_STEP_WORDS])}"


def readable(text: str) -> str:
    """In characters that T5's vocabulary has."""
    spaced = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text.lower().replace("º", "°"))
    plain = without_accents(spaced).translate(str.maketrans("⁄’‘–—;", "/''--,", "<>{}~^`\\"))
    return " ".join(spoken_words(re.sub(r"\.{2,}", " ", plain)))
