import pytest

from conceptree.captions.headings import Headings
from conceptree.features.spoken_sentences import SpokenSentences
from tests.reading.scripted import Scripted, heard

pytestmark = pytest.mark.models

SAID = ("Never use bleach.", "The old door handle is loose, so tighten the screw.")


@pytest.mark.parametrize(
    ("offered", "title", "source"),
    [
        (["tighten the screw"], "Tighten the screw", "generated"),
        (["oil the screw", "door handle"], "Door handle", "generated"),
        (["handle the door", "door handle"], "Door handle", "generated"),
        (["add the screw", "use bleach"], "Tighten the screw", "speech"),
    ],
)
def test_a_heading_says_only_what_is_said(offered, title, source):
    headings = Headings(SpokenSentences(heard(*SAID)), Scripted({}, titles=offered))
    found = headings.title(0, 10, works=True)
    assert (found.text, found.source) == (title, source)
