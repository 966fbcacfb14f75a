"""What the titler is asked, in training and in use.

It reads a video's steps once, a line each. A step's question sees the lines up to its own.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tokenizers import Tokenizer

from conceptree.reading.own.prompts import readable

END = "\n"  # of a title
_STEPS, _EARLIER_STEPS = 12, 2  # that are titled at once, and that are read before those
_SUBJECT_WORDS, _STEP_WORDS, _LATER_WORDS = 14, 90, 6
_MOST_TOKENS = 160  # of a line, whose words may be of any length


class Line(NamedTuple):
    text: str
    question: str = ""  # which its title answers

    def encoded(self, tokenizer: Tokenizer) -> tuple[list[int], list[int]]:
        text, question = (tokenizer.encode(part).ids for part in self)
        return text[:_MOST_TOKENS], question[-_MOST_TOKENS:]


def title_prompts(subject: str, steps: Sequence[Sequence[str]]) -> Iterator[list[Line]]:
    """Between them, they have one question for each step, in order."""
    words = ["; ".join(map(readable, actions)).split() for actions in steps]
    texts = [f"\nStep: {' '.join(own[:_STEP_WORDS])}" for own in words]
    later = [f"\nNext: {' '.join(own[:_LATER_WORDS])}" for own in words[1:]] + [""]
    asked = [Line(x, f"{y}\nTitle:") for x, y in zip(texts, later[: len(texts)], strict=True)]
    topic = Line(" ".join(["How to:", *readable(subject).split()[:_SUBJECT_WORDS]]))
    for start in range(0, len(steps), _STEPS):
        earlier = map(Line, texts[max(start - _EARLIER_STEPS, 0) : start])
        yield [topic, *earlier, *asked[start : start + _STEPS]]
