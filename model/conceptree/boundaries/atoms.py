"""What a video's steps are made of. It is decided here, once."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from conceptree.features.observed_video import ObservedVideo
from conceptree.reading.instructions import ToldAction

Atoms = Literal["actions", "sentences", "picture"]

_FEWEST_SENTENCES = 3
_MUCH_TALK = 0.25  # of a video's length
_INSTRUCTIVE = 0.2  # a sentence's mean probability of being an instruction


def atoms_of(observed: ObservedVideo, told: Sequence[ToldAction]) -> Atoms:
    """Sentences, where speech other than English cooking says enough, or nothing is seen."""
    if spoken := observed.spoken:
        share = np.diff(spoken.spans).sum() / observed.length
        # Over cooking, speech that instructs in nothing is a song or a story.
        to_the_point = not observed.scenes or spoken.roles.instruction.mean() > _INSTRUCTIVE
        enough = share > _MUCH_TALK and len(spoken) >= _FEWEST_SENTENCES
        if (enough and to_the_point) or not (observed.moves or observed.scenes):
            return "sentences"
    return "actions" if told else "picture"
