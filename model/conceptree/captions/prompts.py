"""What the writer is asked, in training and in use."""

import re
from collections.abc import Sequence

from conceptree.language.tokens import without_accents

CONTEXT_WORDS = 20  # said before a sentence, for what "it" and a bare list refer to
NOTHING = "none"
NEEDED = "need "  # starts what is only listed as an ingredient
SEPARATOR = "; "
_STEP_WORDS = 120


def action_prompt(before: str, sentence: str) -> str:
    """Answered by the sentence's instructions, or by NOTHING."""
    context = " ".join(readable(before).split()[-CONTEXT_WORDS:])
    return f"{context} Instructions in: {readable(sentence)}".strip()


def step_prompt(said: str) -> str:
    """Answered by one instruction that sums up what is said during a step."""
    return f"Summarize: {' '.join(readable(said).split()[:_STEP_WORDS])}"


def title_prompt(actions: Sequence[str]) -> str:
    """Answered by one instruction that sums up a step's actions."""
    return f"Title for: {readable(SEPARATOR.join(actions))}"


def readable(text: str) -> str:
    """In characters that T5's vocabulary has, and with "do n't" and "salt ," closed up."""
    spaced = re.sub(
        "(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text.lower().replace("º", "°").replace("... ", " ")
    )
    plain = without_accents(spaced).translate(str.maketrans("⁄’‘–—", "/''--", "<>{}~^`\\"))
    return re.sub(r" (?=n't\b|'(?:s|m|re|ve|ll|d)\b|[,.?!](?!\d))", "", " ".join(plain.split()))
