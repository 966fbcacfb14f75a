"""What was seen and heard in a video: all that the model is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from conceptree.core.hierarchy import Notice, TimedText


@dataclass(frozen=True)
class Observations:
    """Times are seconds on the player's clock. Sound with no picture has no frames."""

    length: float
    times: NDArray[np.float64]  # (frames,) increasing, not always evenly spaced
    embeddings: NDArray[np.float32]  # (frames, dimension)
    encoder: str | None  # None for a collection's features, whose space is unknown
    cuts: list[float] = field(default_factory=list)  # where the picture changes abruptly
    transcript: list[TimedText] = field(default_factory=list)
    language: str | None = None  # the transcript's, as an ISO 639-1 code
    screen_text: list[TimedText] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)
    chapters: list[TimedText] = field(default_factory=list)  # the file's own
    # The transcript word by word, each with its punctuation, if it was heard and not subtitles.
    words: list[TimedText] = field(default_factory=list)
    # JPEGs of given seconds at a given width, while the file is at hand.
    stills: Callable[[Sequence[float], int], list[bytes]] | None = None
