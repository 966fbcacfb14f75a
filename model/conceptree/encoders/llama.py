"""A converted Llama at work in the worker process, on the CPU.

It answers many questions about one text at once. They and all their beams share one reading of it,
where CTranslate2 would give each beam a copy, at 0.4 MB a token.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptree.encoders.branches import Branches
from conceptree.runtime.residency import turn_of, unloadable
from conceptree.runtime.sessions import mapped_session

GRAPH, POSITIONS = "decoder.onnx", 4096
FAINT = 0.05  # of the likeliest answer's probability, below which a beam is given up
_AT_ONCE = 256  # tokens, since attention's memory grows with their number


class Beam(NamedTuple):
    probability: float
    tokens: list[int]
    place: int  # of its last token that has been read


@turn_of("llama")
def answers(
    folder: str, lines: Sequence[tuple[list[int], list[int]]], end: int, longest: int, width: int
) -> list[list[Beam]]:
    """For each line's question, the likeliest answers that close with `end`, the best first."""
    reading = Reading(folder)
    found = [[Beam(1, [], place)] for place in reading.branches.ask(lines)]
    for _ in range(longest):
        going = [x.place for beams in found for x in beams if x.tokens[-1:] != [end]]
        if not going:
            break
        chances = reading.chances(going)
        for beams in found:
            grown = [x for x in beams if x.place not in chances]
            for probability, tokens, place in (x for x in beams if x.place in chances):
                for token in np.argpartition(-chances[place], width)[:width].tolist():
                    chance = probability * float(chances[place][token])
                    grown.append(Beam(chance, [*tokens, token], place))
            grown.sort(reverse=True)
            beams[:] = [
                x._replace(place=reading.branches.add(x.place, x.tokens[-1:])[0])
                if x.tokens[-1] != end
                else x
                for x in grown[:width]
                if x.probability >= FAINT * grown[0].probability
            ]
    return [[x for x in beams if x.tokens[-1] == end] for beams in found]


class Reading:
    """A growing tree of tokens, and the keys and values of those that have been read."""

    def __init__(self, folder: str) -> None:
        self.branches, self._session, self._read = Branches(), _load(folder), 0
        self._past = {
            x.name: np.zeros((1, x.shape[1], 0, x.shape[3]), np.float32)
            for x in self._session.get_inputs()
            if "past" in x.shape
        }

    def chances(self, places: Sequence[int]) -> dict[int, NDArray[np.float32]]:
        """Of the token after each of these, which are new. All that is new is read."""
        found: dict[int, NDArray[np.float32]] = {}
        while (start := self._read) < len(self.branches.tokens):
            self._read = stop = min(start + _AT_ONCE, len(self.branches.tokens))
            tokens, positions, seen = (x[None] for x in self.branches.between(start, stop))
            read = [x for x in places if start <= x < stop] or [start]
            given = {"tokens": tokens, "positions": positions, "seen": seen[None], **self._past}
            (rows,), *kept = self._session.run(None, given | {"read": np.array(read) - start})
            self._past = dict(zip(self._past, kept, strict=True))
            found |= zip(read, rows, strict=True)
        return {place: found[place] for place in places}


@unloadable
def _load(folder: str) -> Any:
    return mapped_session(Path(folder, GRAPH))
