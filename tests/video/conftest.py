import numpy as np
import pytest

from conceptree.core.checkpoint import find_checkpoint
from conceptree.core.hierarchy import TimedText
from conceptree.core.options import Options
from conceptree.encoders import siglip
from conceptree.observations.record import Observations
from conceptree.video.loading import load_model
from conceptree.video.tree import build_tree


@pytest.fixture(scope="session")
def tree():
    """What the shipped checkpoint makes of some observations."""
    model = load_model(find_checkpoint(None, "video"))

    def run(seen, draft=False, **options):
        chosen = Options(**options)
        return build_tree(model, seen, chosen, source="made", checkpoint="shipped", draft=draft)

    return run


@pytest.fixture(scope="session")
def features():
    """Frames of an unknown encoder, one a second: noise around one look for each step."""

    def make(*seconds, seed=0, **more):
        random = np.random.default_rng(seed)
        looks = np.repeat(random.normal(size=(len(seconds), 64)), seconds, axis=0)
        frames = (looks + random.normal(0, 0.5, looks.shape)).astype(np.float32)
        return Observations(float(len(frames)), np.arange(len(frames)) + 0.5, frames, None, **more)

    return make


@pytest.fixture(scope="session")
def narrated():
    """Speech with no picture, five seconds to a line."""

    def make(*said, language="en"):
        lines = [TimedText(start=5 * n, end=5 * n + 4.5, text=text) for n, text in enumerate(said)]
        nothing = np.zeros((0, siglip.DIMENSION), np.float32)
        return Observations(5.0 * len(said), np.zeros(0), nothing, None, [], lines, language)

    return make
