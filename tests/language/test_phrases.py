"""A sentence's phrases, from which titles are chosen."""

import pytest

from conceptree.language.phrases import phrases


@pytest.mark.parametrize(
    ("sentence", "actions"),
    [
        ("Okay, so we have to take the old tap off.", ["take the old tap off"]),
        ("Let's start by sanding the door.", ["sand the door"]),
        ("Don't tighten the nut, just wipe the thread.", ["wipe the thread"]),
        ("You never want to oil the belt.", []),
        ("It's a mistake to skip the primer.", []),
        ("Put the lid on the tin.", ["put the lid on the tin"]),
        ("Open the layers panel.", ["open the layers panel"]),
        ("Unclip the wiring harness cover.", ["unclip the wiring harness cover"]),
        ("We'll lightly sand the tool bar.", ["sand the tool bar"]),
        ("Ensure that your shelves are level.", []),
        ("Position the washer on top of the nut.", ["position the washer"]),
        ("Fill the gap between the tiles.", []),
    ],
)
def test_a_phrase_is_whole_and_is_not_what_was_ruled_out(sentence, actions):
    assert [phrase.text for phrase in phrases(sentence) if phrase.is_action] == actions
