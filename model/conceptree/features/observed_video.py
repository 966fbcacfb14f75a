"""One video's observations, with the views of them that boundaries and captions need."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptree.core.hierarchy import TimedText
from conceptree.encoders import minilm, siglip
from conceptree.features.speech import Speech, said_during
from conceptree.features.spoken_sentences import SpokenSentences
from conceptree.language.english import is_latin
from conceptree.language.tokens import tokens
from conceptree.observations import grid
from conceptree.observations.grid import Vectors
from conceptree.observations.record import Observations

Seconds = NDArray[np.float64]  # (spans, 2)


class Thresholds(NamedTuple):
    same_picture: float = 0.015  # in 1 - cosine: SigLIP's drift on a picture that holds still
    same_features: float = 1e-5  # another encoder's drift is unknown, so only rounding is allowed
    card_share: float = 0.3  # of a span's frames, for it to be a written instruction
    off_centre: float = 0.01  # in cosine: of two typical frames, the more central is the key
    few_phrases: int = 3  # so many may be a greeting, and narrate nothing
    many_phrases: int = 30  # so many more are full narration
    lag: float = 2.0  # seconds between a word and its burned-in caption
    label_words: int = 3  # a label may repeat the speech, but longer text that does is a caption


THRESHOLDS = Thresholds()


class Scenes(NamedTuple):
    """What kind of shot each frame is, for a checkpoint that can tell."""

    off_task: Vectors  # from 0 to 1: a title, a talking head or the like
    cards: Vectors  # from 0 to 1: a written instruction, with nothing being done behind it
    stand_ins: NDArray[np.intp]  # the frame itself; in a brief cutaway, the last one of the work


class ObservedVideo:
    def __init__(
        self, observations: Observations, draft: bool = False, scenes: Scenes | None = None
    ) -> None:
        self.observations = observations
        self.scenes = scenes
        self.draft = draft  # the work goes on, and the frames so far may be far apart
        self.spoken: SpokenSentences | None = (
            None  # set where the speech is other than English about cooking
        )
        self.length = observations.length
        self.has_frames = len(observations.times) > 0
        # Only in SigLIP's space can the checkpoint tell what a frame shows.
        self.has_siglip_frames = self.has_frames and observations.encoder == siglip.NAME

    @cached_property
    def edges(self) -> NDArray[np.float64]:
        """Between the frames: halfway, or at the cut where there is one."""
        times, cuts = self.observations.times, np.array(self.observations.cuts)
        edges = grid.frame_edges(times, self.length)
        cuts = cuts[(cuts > times[0]) & (cuts <= times[-1])]
        edges[np.searchsorted(times, cuts)] = cuts
        return edges

    @cached_property
    def frames(self) -> Vectors:
        frames = self.observations.embeddings
        return grid.unit(frames[self.scenes.stand_ins] if self.scenes else frames)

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
        return THRESHOLDS.same_picture if self.has_siglip_frames else THRESHOLDS.same_features

    @property
    def english(self) -> bool:
        return self.observations.language == "en"

    @cached_property
    def speech(self) -> Speech | None:
        """The transcript, if it is in English: the only language that the networks read."""
        return _speech(self.observations.transcript if self.english else [])

    @property
    def narration(self) -> float:
        """From 0 to 1: there is enough speech to tell the steps by."""
        phrases = len(self.speech.phrases) if self.speech else 0
        return min(1.0, max(0, phrases - THRESHOLDS.few_phrases) / THRESHOLDS.many_phrases)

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
        """Each span's share of titles, talking heads and the like."""
        if not self.scenes:
            return np.zeros(len(spans), np.float32)
        return grid.pooled(self.scenes.off_task[:, None], self.edges, spans)[:, 0]

    def spoken_share(self, start: float, end: float) -> float:
        """The share of this time in which someone speaks."""
        lines = self.observations.transcript
        spoken = sum(max(min(end, x.end) - max(start, x.start), 0) for x in lines)
        return spoken / max(end - start, 1e-9)

    def is_card(self, spans: Seconds) -> NDArray[np.bool_]:
        if not self.scenes:
            return np.zeros(len(spans), bool)
        shares = grid.pooled(self.scenes.cards[:, None], self.edges, spans)[:, 0]
        return shares > THRESHOLDS.card_share

    def shown_during(self, start: float, end: float) -> list[TimedText]:
        """Text on screen that belongs to this span, the longest shown first."""

        def shared(line: TimedText) -> float:
            return min(end, line.end) - max(start, line.start)

        lines = sorted(self.observations.screen_text, key=shared, reverse=True)
        shown = (x for x in lines if shared(x) >= min(end - start, x.end - x.start) / 2)
        return [line for line in shown if not self._spells_out_speech(line)]

    def _spells_out_speech(self, line: TimedText) -> bool:
        """Whether it is a piece of a burned-in caption, and no label."""
        around = line.start - THRESHOLDS.lag, line.end + THRESHOLDS.lag
        said = said_during(self.observations.transcript, *around)
        words, heard = tokens(line.text), set(tokens(said))
        mostly_heard = 2 * sum(word in heard for word in words) > len(words)
        return len(words) > THRESHOLDS.label_words and mostly_heard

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
            away = np.abs(times[inside] - middle)
            typical = likeness - THRESHOLDS.off_centre * away / (end - start)
            moments.append(
                round(float(times[inside[typical.argmax()]] if len(inside) else middle), 3)
            )
        return moments


def _speech(lines: list[TimedText]) -> Speech | None:
    said = [line for line in lines if line.text.strip()]
    return Speech.of(said, lambda texts: _meanings(tuple(texts))) if said else None


@lru_cache(maxsize=8)
def _meanings(phrases: tuple[str, ...]) -> Vectors:
    """Kept, since a new detail level or recipe asks for the same video's again."""
    return minilm.embed_sentences(phrases)
