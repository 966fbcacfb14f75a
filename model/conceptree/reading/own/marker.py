"""The marker in use: it says of every word what part it plays."""

import hashlib
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import TypeAdapter

from conceptree.core.cache import recalled
from conceptree.downloads.hub import watcher
from conceptree.encoders import t5
from conceptree.reading.own.converted import ConvertedT5
from conceptree.reading.own.marks import Marks, Subject, encoded
from conceptree.reading.own.weights import MarkerWeights
from conceptree.runtime import worker_process

Chances = NDArray[Any]  # one for each word

_JUDGED, _AROUND = 120, 28  # words: those that are marked at once, and their context on each side
_AT_ONCE = 16  # windows
_PERCENTS = TypeAdapter(dict[str, list[list[int]]])


class Marker:
    def __init__(self, weights: MarkerWeights) -> None:
        self.head, self.model = weights.head, ConvertedT5("marker", weights.adapter)

    def marks(self, subject: Subject, words: Sequence[str]) -> Marks[Chances]:
        """The words have no spaces in them."""
        size = len(words) if len(words) <= _JUDGED + 2 * _AROUND else _JUDGED
        starts = range(0, len(words), size or 1)
        windows = [" ".join(words[max(at - _AROUND, 0) : at + size + _AROUND]) for at in starts]
        name = f"{self._name}-{subject.rstrip(':').lower()}"
        known = recalled(name, windows, _PERCENTS, partial(self._percents, subject))
        rows = [
            row
            for at, window in zip(starts, windows, strict=True)
            for row in known[window][min(at, _AROUND) :][:size]
        ]
        return Marks(*np.array(rows, np.float64).reshape(-1, len(Marks._fields)).T / 100)

    @cached_property
    def _name(self) -> str:
        weights = b"".join(x.detach().cpu().numpy().tobytes() for x in self.head.parameters())
        return f"{self.model.name}-{hashlib.sha256(weights).hexdigest()[:6]}"

    @torch.no_grad()
    def _percents(self, subject: Subject, windows: Sequence[str]) -> list[list[list[int]]]:
        found, device = [], next(self.head.parameters()).device
        for start in range(0, len(windows), _AT_ONCE):
            if start:
                watcher.get()("tree", start / len(windows))
            part = windows[start : start + _AT_ONCE]
            asked = [encoded(self.model.tokenizer, subject, window.split()) for window in part]
            work = partial(t5.encode, self.model.folder, [ids for ids, _ in asked])
            for states, (_, owners) in zip(worker_process.Call(work).result(), asked, strict=True):
                logits = self.head(torch.from_numpy(states).to(device)).cpu()
                own = torch.tensor(owners) == torch.arange(max(owners) + 1)[:, None]
                means = (own / own.sum(1, keepdim=True).clamp(min=1)) @ logits
                found.append((100 * means.sigmoid()).round().int().tolist())
        return found
