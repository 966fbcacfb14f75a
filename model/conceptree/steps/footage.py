"""One video's observations, made ready for the model."""

from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray

from conceptree.encoders import minilm, siglip
from conceptree.hierarchy import TimedText
from conceptree.steps import grid
from conceptree.steps.grid import Vectors
from conceptree.steps.model import VideoModel
from conceptree.steps.speech import Speech
from conceptree.steps.wording import instructs, is_latin, names_a_dish
from conceptree.video.observations import Observations

Seconds = NDArray[np.float64]  # (spans, 2)

_SAME_PICTURE = 0.015  # in 1 - cosine: SigLIP's drift on a picture in which nothing happens
_CUTAWAY_SECONDS = 8.0
_INSTRUCTION = 0.6  # Bridge.instruction of a sentence that is clearly about cooking


class Footage:
    def __init__(self, observations: Observations, model: VideoModel, draft: bool = False) -> None:
        self.observations = observations
        self.model = model
        self.draft = draft  # the work goes on, and the frames so far may be far apart
        self.length = observations.length
        self.has_frames = len(observations.times) > 0
        # Only in SigLIP's space can the checkpoint tell what a frame shows.
        self.legible = self.has_frames and observations.encoder == siglip.NAME

    @cached_property
    def edges(self) -> NDArray[np.float64]:
        """Between the frames: halfway, or at the cut where there is one."""
        times, cuts = self.observations.times, np.array(self.observations.cuts)
        edges = grid.frame_edges(times, self.length)
        cuts = cuts[(cuts > times[0]) & (cuts <= times[-1])]
        edges[np.searchsorted(times, cuts)] = cuts
        return edges

    @cached_property
    def _shows_none(self) -> Vectors:
        """For each frame, from 0 to 1: it shows no cooking."""
        if not self.legible:
            return np.zeros(len(self.observations.times), np.float32)
        frames = torch.from_numpy(self.observations.embeddings).to(self.model.device)
        return self.model.captioner.bridge.off_task(frames).cpu().numpy()

    @cached_property
    def _instructed(self) -> NDArray[np.bool_]:
        """For each frame: an instruction is on screen."""
        times, shown = self.observations.times, np.zeros(len(self.observations.times), bool)
        for line in self.observations.screen_text:
            shown |= (line.start <= times) & (times < line.end) & instructs(line.text)
        return shown

    @cached_property
    def _title_end(self) -> float:
        """A name that is on screen from the start, and soon gone, is the video's title."""
        for line in self.observations.screen_text[:1]:
            brief = line.start < 1 and line.end <= min(_CUTAWAY_SECONDS, self.length / 10)
            if brief and names_a_dish(line.text):
                return line.end
        return 0.0

    @cached_property
    def _raw_off_task(self) -> Vectors:
        titled = self.observations.times < self._title_end
        return np.maximum(self._shows_none * ~self._instructed, titled)

    @cached_property
    def shows_cooking(self) -> bool:
        if not self.legible:
            return False
        return bool((self._shows_none < 0.75) @ np.diff(self.edges) > self.length / 8)

    @cached_property
    def tells_cooking(self) -> bool:
        if self.speech is None:
            return False
        vectors = torch.from_numpy(self.speech.vectors).to(self.model.device)
        clear = self.model.captioner.bridge.instruction(vectors) > _INSTRUCTION
        return bool(clear.float().mean() > 0.06)

    @cached_property
    def _stand_ins(self) -> NDArray[np.intp]:
        """For each frame, itself; but in a brief cutaway, the last frame of the cooking."""
        frames = np.arange(len(self.observations.times))
        if self.shows_cooking:
            cooking = np.flatnonzero(self._raw_off_task < 0.5)
            for before, after in pairwise(cooking):
                if self.edges[after] - self.edges[before + 1] <= min(
                    _CUTAWAY_SECONDS, self.length / 6
                ):
                    frames[before + 1 : after] = before
        return frames

    @cached_property
    def frames(self) -> Vectors:
        return grid.unit(self.observations.embeddings[self._stand_ins])

    @cached_property
    def centred(self) -> Vectors:
        return grid.centred(self.frames)

    @cached_property
    def moves(self) -> bool:
        """Whether the picture changes at all."""
        if not self.has_frames:
            return False
        return float((1 - self.frames @ self.frames[0]).max()) > self.same_picture

    @property
    def same_picture(self) -> float:
        """Frames that differ by less than this, in 1 - cosine, show the same."""
        return _SAME_PICTURE if self.legible else 1e-5

    @property
    def english(self) -> bool:
        return self.observations.language == "en"

    @cached_property
    def speech(self) -> Speech | None:
        """The transcript, if it is in English: the only language that the model reads."""
        return _speech(self.observations.transcript if self.english else [])

    @property
    def narration(self) -> float:
        """From 0 to 1: there is enough speech to tell the steps by."""
        return min(1.0, max(0, len(self.speech.phrases) - 3) / 30) if self.speech else 0.0

    @cached_property
    def screen(self) -> Speech | None:
        return _speech([line for line in self.observations.screen_text if is_latin(line.text)])

    def pictures(self, spans: Seconds) -> Vectors:
        """Each span's mean frame."""
        return grid.unit(grid.pooled(self.frames, self.edges, spans))

    def cells(self, spans: Seconds) -> Vectors:
        """How each span differs from the others."""
        cells = grid.pooled(self.centred, self.edges, spans)
        return grid.unit(cells - cells.mean(0))

    def off_task(self, spans: Seconds) -> Vectors:
        """In a cooking video, each span's share of titles, talking heads and the like."""
        if not self.shows_cooking:
            return np.zeros(len(spans), np.float32)
        return grid.pooled(self._raw_off_task[self._stand_ins, None], self.edges, spans)[:, 0]

    def is_card(self, spans: Seconds) -> NDArray[np.bool_]:
        """Whether each span is a written instruction, with nothing being done behind it."""
        written = (self._shows_none * self._instructed)[:, None]
        return grid.pooled(written, self.edges, spans)[:, 0] > 0.3

    def key_frames(self, spans: Seconds) -> list[float | None]:
        """The moment in each span that is most like the whole of it."""
        if not self.has_frames:
            return [None] * len(spans)
        times = self.observations.times
        moments: list[float | None] = []
        for (start, end), picture in zip(spans, self.pictures(spans), strict=True):
            inside = np.flatnonzero((start <= times) & (times < end))
            middle = (start + end) / 2
            likeness = grid.unit(self.observations.embeddings[inside]) @ picture
            typical = likeness - 0.01 * np.abs(times[inside] - middle) / (end - start)
            moments.append(
                round(float(times[inside[typical.argmax()]] if len(inside) else middle), 3)
            )
        return moments


def _speech(lines: list[TimedText]) -> Speech | None:
    spoken = [line for line in lines if line.text.strip()]
    return Speech.of(spoken, lambda texts: _meanings(tuple(texts))) if spoken else None


@lru_cache(maxsize=8)
def _meanings(phrases: tuple[str, ...]) -> Vectors:
    """Kept, since a new detail level or recipe asks for the same video's again."""
    return minilm.embed_sentences(phrases)
