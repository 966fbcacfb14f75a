"""What a video's steps are made of. It is decided here, once."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from conceptree.features.observed_video import ObservedVideo
from conceptree.reading.instructions import ToldAction

Atoms = Literal["actions", "sentences", "picture"]


class Thresholds(NamedTuple):
    fewest_sentences: int = 3  # fewer cannot be grouped into steps
    much_talk: float = 0.25  # of a video's length: with less, the picture says more
    instructive: float = 0.2  # a sentence's mean probability of being an instruction


THRESHOLDS = Thresholds()


def atoms_of(observed: ObservedVideo, told: Sequence[ToldAction]) -> Atoms:
    """Sentences, where speech other than English cooking says enough, or nothing is seen."""
    if spoken := observed.spoken:
        share = np.diff(spoken.spans).sum() / observed.length
        # Over cooking, speech that instructs in nothing is a song or a story.
        instructs = spoken.roles.instruction.mean() > THRESHOLDS.instructive
        to_the_point = not observed.scenes or instructs
        enough = share > THRESHOLDS.much_talk and len(spoken) >= THRESHOLDS.fewest_sentences
        if (enough and to_the_point) or not (observed.moves or observed.scenes):
            return "sentences"
    return "actions" if told else "picture"
