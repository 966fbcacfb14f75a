"""The writer in use: it answers prompts."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pydantic import TypeAdapter

from conceptree.core.cache import recalled
from conceptree.downloads.hub import watcher
from conceptree.encoders import t5
from conceptree.reading.own.adapter import Adapter
from conceptree.reading.own.converted import ConvertedT5
from conceptree.runtime import worker_process

_LONGEST_ANSWER = 96  # tokens
_AT_ONCE = 256  # prompts


class Answer(NamedTuple):
    text: str
    likelihood: float  # the geometric mean of its tokens' probabilities
    probability: float  # their product


_ANSWERS = TypeAdapter(dict[str, list[Answer]])


class Writer:
    def __init__(self, adapter: Adapter) -> None:
        self.model = ConvertedT5("writer", adapter)

    def answers(self, prompts: Sequence[str], count: int) -> list[list[Answer]]:
        """Each prompt's likeliest answers by beam search, best first, and the same on every run."""
        name = f"{self.model.name}-{_LONGEST_ANSWER}-{count}-{t5.PATIENCE}"
        known = recalled(name, prompts, _ANSWERS, partial(self._written, count))
        return [known[prompt] for prompt in prompts]

    def _written(self, count: int, prompts: Sequence[str]) -> list[list[Answer]]:
        folder, tokenizer = self.model.folder, self.model.tokenizer
        asked = [encoding.tokens for encoding in tokenizer.encode_batch(prompts)]
        written, at_once = [], _AT_ONCE // count
        for start in range(0, len(asked), at_once):
            if start:  # hours of speech take minutes, and a silent job counts as stalled
                watcher.get()("tree", start / len(asked))
            work = partial(t5.generate, folder, asked[start : start + at_once], _LONGEST_ANSWER)
            written += worker_process.Call(partial(work, count)).result()

        def text(tokens: list[str]) -> str:
            return str(tokenizer.decode([tokenizer.token_to_id(token) or 0 for token in tokens]))

        return [
            [
                Answer(text(x), p, p ** (len(x) + 1))  # the end is a token too
                for x, p in answers
            ]
            for answers in written
        ]
