"""The words that a checkpoint can read and write."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

PAD, START, END, UNKNOWN = range(4)
_MARKS = ("<pad>", "<start>", "<end>", "<unknown>")


class Vocabulary:
    """Words and their numbers. How text is split into words is the caller's choice."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self._spelling = [*_MARKS, *words]
        self.numbers = {word: number for number, word in enumerate(words, len(_MARKS))}

    @classmethod
    def of(cls, sentences: Iterable[Sequence[str]], least_count: int = 1) -> Self:
        counts = Counter(word for sentence in sentences for word in sentence)
        return cls(sorted(word for word, count in counts.items() if count >= least_count))

    def __len__(self) -> int:
        return len(self._spelling)

    def encode(self, sentence: Sequence[str]) -> list[int]:
        return [*(self.numbers.get(word, UNKNOWN) for word in sentence), END]

    def decode(self, numbers: Iterable[int]) -> list[str]:
        return [self._spelling[number] for number in numbers if number > END]
