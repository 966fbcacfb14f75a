"""Silent steps, named from their key frames."""

import base64
import io
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from conceptree.captions.captioned_step import CaptionedStep
from conceptree.core.caption import Caption, unnamed
from conceptree.core.hierarchy import Evidence
from conceptree.core.options import Options
from conceptree.features.observed_video import ObservedVideo
from conceptree.media.thumbnails import thumbnails
from conceptree.observations.record import Observations
from conceptree.reading.chooser import read_instructions
from conceptree.video.chooser import Chooser
from tests.clips import three_colours, write_clip
from tests.reading.server.stand_in import Fallback

SAID = Caption(
    "Rest", "generated", 1, evidence=(Evidence(kind="speech", start=20, end=22, text=""),)
)
STEPS = [
    CaptionedStep(caption, np.array([[start, start + 10.0]]), [caption])
    for start, caption in ((0, unnamed()), (10, unnamed()), (20, SAID))
]


@pytest.fixture(scope="module")
def observed(tmp_path_factory):
    write_clip(clip := tmp_path_factory.mktemp("clip") / "colours.mp4", three_colours())
    frames = np.arange(30) + 0.5, np.eye(3, dtype=np.float32).repeat(10, axis=0), None
    return ObservedVideo(Observations(30, *frames, stills=partial(thumbnails, clip)))


def by_colour(address):
    picture = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
    return {
        "phrase": ["Slice the tomato.", "wash the lettuce", ""][np.argmax(picture.getpixel((9, 9)))]
    }


def named(observed):
    instructions = read_instructions(observed, Fallback())
    chooser = Chooser(
        SimpleNamespace(observed=observed, instructions=instructions, atoms="picture")
    )
    captioned_steps = chooser.choose(STEPS, None, False, Options())
    assert [x.children for x in captioned_steps] == [[x.caption] for x in captioned_steps]
    return [x.caption.text for x in captioned_steps], [
        warning.code for warning in instructions.warnings
    ]


def test_only_silent_steps_are_sent_and_named(server, observed):
    server.answers |= {"sight": {"phrase": "472"}, "picture": by_colour}
    assert named(observed) == (["Slice the tomato", "Wash the lettuce", "Rest"], [])
    assert len(server.asked("picture")) == 2

    server.answers["picture"] = {"phrase": "Visit shop.example"}
    assert named(observed) == (["", "", "Rest"], [])


@pytest.mark.parametrize(
    ("sight", "warnings"), [(400, []), (500, []), ({"phrase": "42"}, []), (401, ["llm_failed"])]
)
def test_a_server_that_cannot_see_gets_no_frame(server, observed, sight, warnings):
    server.answers |= {"sight": sight, "picture": by_colour}
    assert named(observed) == (["", "", "Rest"], warnings)
    assert not server.asked("picture")
