"""Timed lines, parted again as sentences."""

import numpy as np
import pytest

from conceptree.core.hierarchy import TimedText
from conceptree.observations.sentences import sentences


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Cut 2.5 cm off. Then", "sand it."], ["Cut 2.5 cm off.", "Then sand it."]),
        (["切洋葱。然后", "炒香。"], ["切洋葱。", "然后炒香。"]),
        (["प्याज़ काटें। अब तेल", "गरम करें।"], ["प्याज़ काटें।", "अब तेल गरम करें।"]),
        (
            ["we cut it to length so now we", "sand it"],
            ["we cut it to length", "so now we sand it"],
        ),
    ],
)
def test_sentences_in_any_script(lines, expected):
    timed = [TimedText(start=n, end=n + 1, text=text) for n, text in enumerate(lines)]
    found = sentences(timed, "en")
    assert [sentence.text for sentence in found] == expected
    assert np.all(np.diff([sentence.start for sentence in found]) > 0)
