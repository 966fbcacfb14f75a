"""The paper's own model in use: fixed counts, and boundaries from DTW alignment alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

import numpy as np
import torch
from pydantic import BaseModel
from torch import Tensor, nn

from conceptree.boundaries.atoms import Atoms
from conceptree.boundaries.from_recipe import NOT_PLACED, Placed
from conceptree.boundaries.grouper import Grouper
from conceptree.captions.captioned_step import CaptionedStep, spans_of
from conceptree.captions.greedy import tell
from conceptree.core.caption import Caption
from conceptree.core.hierarchy import Level, Notice
from conceptree.features.observed_video import ObservedVideo, Seconds
from conceptree.observations.grid import Vectors, frame_edges, unit
from conceptree.observations.record import Observations
from conceptree.reading.instructions import Instructions
from conceptree.unhcle.alignment import concept_ends
from conceptree.unhcle.network import UNHCLE, NetworkConfig, Padded
from conceptree.unhcle.variants import VariantName
from conceptree.unhcle.vocabulary import Vocabulary
from conceptree.video.frame_space import FrameSpace

# Soft-DTW's gamma is 1, so frames must lie well over 1 apart for an alignment to mean anything.
_FRAME_LENGTH = 4.0


class PaperConfig(BaseModel):
    design: Literal["paper"] = "paper"
    variant: VariantName
    network: NetworkConfig
    dimension: int  # of a frame, before any reduction
    frames: int
    words: list[str]
    longest_sentence: int


def even_sample(seen: Observations, count: int) -> Vectors:
    """The frame nearest to the middle of each of `count` equal parts."""
    middles = (np.arange(count) + 0.5) * seen.length / count
    inner_edges = frame_edges(seen.times, seen.length)[1:-1]
    return seen.embeddings[np.searchsorted(inner_edges, middles)]


class PaperModel(nn.Module):
    ignored_options: tuple[str, ...] = ("commentary", "detail", "spans", "steps", "subtitles")
    types: Tensor  # (levels, types, width): the centres of the training videos' concepts

    def __init__(self, config: PaperConfig) -> None:
        super().__init__()
        self.config = config
        self.space = FrameSpace(config.dimension, config.network.observation_dim)
        self.network = UNHCLE(config.network)
        self.register_buffer("types", torch.zeros(2, 64, config.network.width))

    def observations(self, frames: Vectors) -> Padded:
        """s, for one video or a stack of them."""
        values = _FRAME_LENGTH * self.space.project(frames.reshape(-1, *frames.shape[-2:]))
        return Padded(values, torch.full((len(values),), values.shape[1], device=values.device))

    @torch.inference_mode()
    def abstract(self, frames: Vectors) -> dict[Level, Tensor]:
        """zH and the low concepts that CR makes of it: (videos, concepts, width). FLAT has none."""
        high = self.network.observe(self.observations(frames)).high
        if self.config.network.hierarchy == "flat":
            return {"high": high.values}
        return {"high": high.values, "low": self.network.cr(high).values}

    def infer(self, seen: Observations, draft: bool) -> "PaperInference":
        return PaperInference(
            ObservedVideo(replace(seen, transcript=[], screen_text=[]), draft),
            self._aligned(seen),
            [],
        )

    @torch.inference_mode()
    def _aligned(self, seen: Observations) -> list[CaptionedStep]:
        """The authors align the two levels apart. To nest, ours aligns low within each high."""
        frames = even_sample(seen, self.config.frames)
        real = self.observations(frames).values[0].cpu().numpy()
        vectors = {level: each[0] for level, each in self.abstract(frames).items()}
        captions = {level: self._captions(each, level) for level, each in vectors.items()}
        seconds = np.linspace(0, seen.length, len(real) + 1).round(3)

        def placed(
            level: Level, rows: range, start: int, end: int
        ) -> list[tuple[int, list[int], Caption]]:
            """Each concept that gets any time: its row, its frames and its caption."""
            regenerated = self._regenerated(vectors[level][rows.start : rows.stop], level)
            edges = [start, *(start + at for at in concept_ends(real[start:end], regenerated))]
            found: list[tuple[int, list[int], Caption]] = []
            for row, (first, last), again in zip(rows, pairwise(edges), regenerated, strict=True):
                if seconds[last] > seconds[first]:
                    text = captions[level][row]
                    caption = Caption(
                        text,
                        "generated" if text else "none",
                        float((unit(real[first:last]) @ unit(again.mean(0))).mean().clip(0, 1)),
                        self._type(vectors[level][row], level),
                    )
                    found.append((row, [first, last], caption))
            return found

        captioned_steps, each = [], self.config.network.low_per_high
        highs = placed("high", range(len(vectors["high"])), 0, len(real))
        for row, (first, last), caption in highs:
            rows = range(row * each, (row + 1) * each)
            lows = placed("low", rows, first, last) if "low" in vectors else []
            tiles = np.array([cut for _, cut, _ in lows] or [[first, last]])
            captioned_steps.append(
                CaptionedStep(caption, seconds[tiles], [low for _, _, low in lows])
            )
        return captioned_steps

    def _regenerated(self, concepts: Tensor, level: Level) -> Vectors:
        """(concepts, vectors, observation_dim)."""
        cor = self.network.cor_high if level == "high" else self.network.cor_low
        unrolled = cor(Padded(concepts[None], torch.tensor([len(concepts)]))).values
        return np.asarray(unrolled.view(len(concepts), cor.steps, -1).cpu().numpy())

    def _captions(self, concepts: Tensor, level: Level) -> Sequence[str]:
        if not self.config.words:
            return [""] * len(concepts)
        vocabulary = Vocabulary(self.config.words)
        return tell(self.network.cir, vocabulary, concepts, level, self.config.longest_sentence)

    def _type(self, concept: Tensor, level: Level) -> str:
        nearest = (self.types[int(level == "high")] - concept).norm(dim=1).argmin()
        return f"{level[0]}{int(nearest)}"


@dataclass
class PaperInference:
    """The paper's model finds and names its whole tree at once."""

    observed: ObservedVideo
    captioned_steps: list[CaptionedStep]
    warnings: list[Notice]
    instructions: Instructions = field(default_factory=Instructions)
    atoms: Atoms = "picture"
    grouper: Grouper | None = None
    taught: bool = False

    def steps(self, detail: float) -> Seconds:
        return spans_of([x.actions for x in self.captioned_steps])

    def place(self, recipe: Sequence[str]) -> Placed:
        return NOT_PLACED

    def actions(self, steps: Seconds, detail: float) -> list[Seconds]:
        return [x.actions for x in self.captioned_steps]

    def named(self, actions: Sequence[Seconds], recipe: Sequence[str]) -> list[CaptionedStep]:
        return self.captioned_steps

    def type_of(self, text: str, level: Level) -> str:
        return ""
