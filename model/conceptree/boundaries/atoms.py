"""What a video's steps are made of. It is decided here, once."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from conceptree.captions.caption import Told
from conceptree.observations.footage import Footage

Atoms = Literal["actions", "sentences", "picture"]

_FEWEST_SENTENCES = 3
_MUCH_TALK = 0.25  # of a video's length
_INSTRUCTIVE = 0.2  # a sentence's mean probability of being an instruction


def atoms_of(footage: Footage, told: Sequence[Told]) -> Atoms:
    """Sentences, where speech other than English cooking says enough, or nothing is seen."""
    if talk := footage.talk:
        spoken = np.diff(talk.spans).sum() / footage.length
        # Over cooking, speech that instructs in nothing is a song or a story.
        to_the_point = not footage.scenes or talk.roles.instruction.mean() > _INSTRUCTIVE
        enough = spoken > _MUCH_TALK and len(talk) >= _FEWEST_SENTENCES
        if (enough and to_the_point) or not (footage.moves or footage.scenes):
            return "sentences"
    return "actions" if told else "picture"
