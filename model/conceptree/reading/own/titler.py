"""The titler in use: it says what each step of a video is for."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from conceptree.core.cache import recalled
from conceptree.downloads.hub import watcher
from conceptree.encoders import llama
from conceptree.reading.own.adapter import Adapter
from conceptree.reading.own.title_prompts import END, Line, title_prompts
from conceptree.runtime import worker_process
from conceptree.runtime.conversion import converted

_LONGEST, _BEAMS = 14, 5  # tokens, and titles of each step
_LINES = TypeAdapter(list[Line])
_Offers = list[tuple[str, float]]  # each with its probability
_KEPT = TypeAdapter(dict[str, list[_Offers]])


class Titler:
    def __init__(self, adapter: Adapter) -> None:
        self.adapter = adapter

    def titles(self, subject: str, steps: Sequence[Sequence[str]]) -> list[_Offers]:
        """For each step's actions, the likeliest first, and the same on every run."""
        asked = [_LINES.dump_json(lines).decode() for lines in title_prompts(subject, steps)]
        known = recalled(
            f"{self.name}-{_LONGEST}-{_BEAMS}-{llama.FAINT}", asked, _KEPT, self._written
        )
        return [offers for prompt in asked for offers in known[prompt]]

    @cached_property
    def name(self) -> str:
        return f"titler-1-{self.adapter.digest()}"

    @cached_property
    def folder(self) -> str:
        on_cpu = deepcopy(self.adapter).cpu()
        return converted(self.name, partial(_convert, on_cpu, on_cpu.source))

    def _written(self, prompts: Sequence[str]) -> list[list[_Offers]]:
        tokenizer = self.adapter.tokenizer
        (end,), found = tokenizer.encode(END).ids, list[list[_Offers]]()
        for prompt in prompts:
            if found:
                watcher.get()("tree", len(found) / len(prompts))
            lines = [line.encoded(tokenizer) for line in _LINES.validate_json(prompt)]
            work = partial(llama.answers, self.folder, lines, end, _LONGEST, _BEAMS)
            found.append(
                [
                    [(" ".join(tokenizer.decode(x.tokens).split()), x.probability) for x in beams]
                    for beams in worker_process.Call(work).result()
                ]
            )
        return found


def _convert(adapter: Adapter, source: Path, folder: str) -> None:
    from conceptree.encoders import llama_int8

    def change(layer: str) -> NDArray[np.float32] | float:
        return adapter.change(layer).numpy() if layer in adapter.config.layers else 0.0

    Path(folder).mkdir()
    llama_int8.write(source, change, Path(folder))
