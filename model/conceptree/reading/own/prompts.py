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
_STEP_WORDS, _EARLIER_WORDS = 120, 14


def passage_prompt(before: Sequence[str], passage: Sequence[str]) -> str:
    """Answered by the passage's records."""
    context = readable(" ".join(before[-CONTEXT_WORDS:]))
    return f"{context} Instructions in: {readable(' '.join(passage))}".strip()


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


def title_prompt(subject: str, before: Sequence[str], actions: Sequence[str]) -> str:
    """Answered by what a step with these actions is for, in a video on this subject."""
    earlier, own = (_SEPARATOR.join(map(readable, x)).split() for x in (before, actions))
    parts = {
        "Topic:": readable(subject).split()[:_EARLIER_WORDS],
        "After:": earlier[-_EARLIER_WORDS:],
        "Title for:": own[:_STEP_WORDS],
    }
    return " ".join(" ".join([name, *words]) for name, words in parts.items() if words)


def readable(text: str) -> str:
    """In characters that T5's vocabulary has."""
    spaced = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text.lower().replace("º", "°"))
    plain = without_accents(spaced).translate(str.maketrans("⁄’‘–—;", "/''--,", "<>{}~^`\\"))
    return " ".join(spoken_words(re.sub(r"\.{2,}", " ", plain)))
