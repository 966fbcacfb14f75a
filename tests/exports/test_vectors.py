import io

import numpy as np
import pytest

import conceptree
from conceptree import exports
from conceptree.encoders import frames

pytestmark = pytest.mark.models


def pictures(found, media):
    exports.export(found, "vectors", out := io.BytesIO(), media=media)
    return np.load(io.BytesIO(out.getvalue()))["vectors"][:, -768:]


def test_frames_that_the_analysis_saw_are_not_embedded_again(base, monkeypatch):
    found = conceptree.analyze(base)
    moved = found.model_copy(deep=True)
    moved.concepts[0].key_frame += 0.013
    anew = pictures(moved, base)
    monkeypatch.delattr(frames, "embed_frames")
    assert (pictures(found, base) * anew).sum(1) == pytest.approx(1, abs=0.03)
