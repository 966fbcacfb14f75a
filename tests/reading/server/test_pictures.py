"""Silent steps, named from their key frames."""

import base64
import io
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from conceptree.captions.caption import Caption, Family, unnamed
from conceptree.captions.telling import tell_of
from conceptree.core.hierarchy import Evidence
from conceptree.core.options import Options
from conceptree.media.thumbnails import thumbnails
from conceptree.observations.footage import Footage
from conceptree.observations.record import Observations
from conceptree.video.chooser import Chooser
from tests.reading.server.stand_in import Fallback
from tests.video.clips import three_colours, write_clip

SAID = Caption(
    "Rest", "generated", 1, evidence=(Evidence(kind="speech", start=20, end=22, text=""),)
)
FAMILIES = [
    Family(caption, np.array([[start, start + 10.0]]), [caption])
    for start, caption in ((0, unnamed()), (10, unnamed()), (20, SAID))
]


@pytest.fixture(scope="module")
def footage(tmp_path_factory):
    write_clip(clip := tmp_path_factory.mktemp("clip") / "colours.mp4", three_colours())
    frames = np.arange(30) + 0.5, np.eye(3, dtype=np.float32).repeat(10, axis=0), None
    return Footage(Observations(30, *frames, stills=partial(thumbnails, clip)))


def by_colour(address):
    picture = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
    return {
        "phrase": ["Slice the tomato.", "wash the lettuce", ""][np.argmax(picture.getpixel((9, 9)))]
    }


def named(footage):
    telling = tell_of(footage, Fallback())
    chooser = Chooser(SimpleNamespace(footage=footage, telling=telling))
    families = chooser.choose(FAMILIES, None, False, Options())
    assert [x.children for x in families] == [[x.caption] for x in families]
    return [x.caption.text for x in families], [warning.code for warning in telling.warnings]


def test_only_silent_steps_are_sent_and_named(server, footage):
    server.answers |= {"sight": {"phrase": "472"}, "picture": by_colour}
    assert named(footage) == (["Slice the tomato", "Wash the lettuce", "Rest"], [])
    assert len(server.asked("picture")) == 2

    server.answers["picture"] = {"phrase": "Visit shop.example"}
    assert named(footage) == (["", "", "Rest"], [])


@pytest.mark.parametrize(
    ("sight", "warnings"), [(400, []), (500, []), ({"phrase": "42"}, []), (401, ["llm_failed"])]
)
def test_a_server_that_cannot_see_gets_no_frame(server, footage, sight, warnings):
    server.answers |= {"sight": sight, "picture": by_colour}
    assert named(footage) == (["", "", "Rest"], warnings)
    assert not server.asked("picture")
