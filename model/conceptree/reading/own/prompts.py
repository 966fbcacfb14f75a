"""What the writer is asked and how it answers, in training and in use.

All that a speaker said is in lower case, so none of it can pass for the capitalised words here.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from conceptree.language.numbers import is_quantity, is_unit
from conceptree.language.terms import terms
from conceptree.language.tokens import spoken_words, tokens, without_accents
from conceptree.reading.records import Kind

CONTEXT_WORDS = 32  # said before a passage, for what "it" and a bare list refer to
NOTHING = "none"
_SEPARATOR = "; "
_PREFIXES: dict[Kind, str] = {"caution": "Warning ", "need": "Need ", "action": ""}
_STEP_WORDS, _EARLIER_WORDS, _LATER_WORDS = 120, 14, 7
_THINGS = 5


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


def title_prompts(subject: str, steps: Sequence[Sequence[str]]) -> list[str]:
    """Each is answered by what its step is for, in a video on this subject.

    A step often says only "it", so it is told the things that the other steps handle most.
    """
    things = [Counter(word for action in own for word in _things(action)) for own in steps]
    every = sum(things, Counter[str]())
    words = [[], *map(_words, steps), []]
    found = []
    for number, own in enumerate(things):
        parts = {
            "Topic:": readable(subject).split()[:_EARLIER_WORDS],
            "Things:": [x for x, count in (every - own).most_common(_THINGS) if count > 1],
            "After:": words[number][-_EARLIER_WORDS:],
            "Before:": words[number + 2][:_LATER_WORDS],
            "Title for:": words[number + 1][:_STEP_WORDS],
        }
        found.append(_joined(parts))
    return found


def literal_prompt(before: Sequence[str], actions: Sequence[str]) -> str:
    """Answered by a step's chief action, cut to its verb and thing. Both are a step's actions."""
    earlier, own = _words(before)[-_EARLIER_WORDS:], _words(actions)[:_STEP_WORDS]
    return _joined({"After:": earlier, "Shorten:": own})


def _words(actions: Sequence[str]) -> list[str]:
    return _SEPARATOR.join(map(readable, actions)).split()


def _joined(parts: Mapping[str, Sequence[str]]) -> str:
    return " ".join(" ".join([name, *part]) for name, part in parts.items() if part)


def _things(action: str) -> list[str]:
    """Its words that mean something, less its verb and its amounts."""
    return [
        word
        for word in dict.fromkeys(tokens(readable(action))[1:])
        if any(not (is_quantity(x) or is_unit(x)) for x in terms(word))
    ]


def readable(text: str) -> str:
    """In characters that T5's vocabulary has."""
    spaced = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text.lower().replace("º", "°"))
    plain = without_accents(spaced).translate(str.maketrans("⁄’‘–—;", "/''--,", "<>{}~^`\\"))
    return " ".join(spoken_words(re.sub(r"\.{2,}", " ", plain)))
