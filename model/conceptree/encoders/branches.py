"""Texts that share their beginnings, laid out so that a language model reads each token once."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

ROOT = -1


class Branches:
    """A tree of tokens. Each has a place, in the order of coming, and sees only its ancestors."""

    def __init__(self) -> None:
        self.tokens: list[int] = []
        self._paths: dict[int, list[int]] = {ROOT: []}
        self._places: dict[tuple[int, int], int] = {}

    def add(self, after: int, tokens: Iterable[int]) -> list[int]:
        """The places of the tokens, which follow the one at `after`."""
        places = []
        for token in tokens:
            place = self._places.setdefault((after, token), len(self.tokens))
            if place == len(self.tokens):
                self.tokens.append(token)
                self._paths[place] = [*self._paths[after], place]
            places.append(after := place)
        return places

    def between(self, start: int, stop: int) -> tuple[NDArray[Any], ...]:
        """The tokens at these places, their positions in their own texts, and what each sees."""
        seen = np.zeros((stop - start, stop), np.bool_)
        for place, row in enumerate(seen, start):
            row[self._paths[place]] = True
        return np.array(self.tokens[start:stop], np.int64), seen.sum(1, np.int64) - 1, seen

    def ask(self, lines: Iterable[tuple[list[int], list[int]]]) -> list[int]:
        """Each line follows the last, and its question branches off. Gives each question's end."""
        ends, after = [], ROOT
        for line, question in lines:
            after = self.add(after, line)[-1]
            ends += self.add(after, question)[-1:]
        return ends
