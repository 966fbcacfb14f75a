"""Whatever a server makes of the speech's words, no figure is lost or invented."""

import random
import re

import pytest

from tests.reading.server.stand_in import account, captions, told

SPEECH = {
    "en": "Hi, all.|Chop 2 onions and the garlic.|Fry them for 5 minutes, but do not stir.|"
    "um so now add 300 ml of stock|and simmer it|...|Bake at 180°C, then rest for 1/2 hour.",
    "de": "Wir schneiden 2 Zwiebeln.|Den Deckel nicht öffnen.|Dann 45 Minuten bei 180 Grad backen.",
    "zh": "首先把3个鸡蛋打散。|不要盖锅盖。|加入20克糖，炒5分钟。",
}


@pytest.mark.models
@pytest.mark.parametrize("language", SPEECH)
def test_jumbled_answers(server, language):
    lines, draw = SPEECH[language].split("|"), random.Random(0)
    said = "".join(lines) if language == "zh" else " ".join(lines).split()

    def scrap():
        start = draw.randrange(len(said))
        words = [*said[start : start + draw.randint(1, 8)], *draw.choice([[], [], [" 99"]])]
        return ("" if language == "zh" else " ").join(words)

    server.answers["read"] = lambda _: account(*(scrap() for _ in lines * 2), making=[scrap(), ""])
    server.answers["again"] = lambda _: account(*(scrap() for _ in lines), " ")
    served = [
        instructions
        for _ in range(12)
        if not (instructions := told(*lines, language=language)).warnings
    ]
    assert served
    for instructions in served:
        kept = " ".join(
            [*captions(instructions), *(caution.text for caution in instructions.cautions)]
        )
        assert {*re.findall(r"\d+", kept)} == {*re.findall(r"\d+", " ".join(lines))}
