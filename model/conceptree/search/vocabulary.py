"""The words of a question that name no thing."""

from conceptree.cooking.foods import ACTS
from conceptree.language.kitchen import VERBS
from conceptree.language.tokens import stem


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


# Verbs that tell one act. A picture cannot part frying from boiling, as ACTS has it, but words can.
_SAME_ACT = [
    [*ACTS["add"], "put", "place", "drop", "throw", "lay"],
    [*ACTS["cut"], "cube"],
    ["fry", "saute", "sear", "brown"],
    ["boil", "simmer"],
    ["heat", "warm", "preheat"],
    ["crack", "break"],
    *(ACTS[name] for name in ("mix", "bake", "wash", "drain", "coat")),
]
ACT_OF = {stem(verb): stem(verb) for verb in VERBS} | {
    stem(verb): stem(verbs[0]) for verbs in _SAME_ACT for verb in verbs
}
# Words that say how much there is of a thing, or what state it is in, and not what it is.
INCIDENTAL = _stems(
    """cup tablespoon tbsp tbs teaspoon tsp pound lb ounce oz gram g kg ml liter litre quart inch
    pinch dash splash handful piece block bunch can jar half quarter whole rest remaining few couple
    another other extra lot large small medium big thin thick fine finely thinly roughly gently
    lightly evenly slowly fresh freshly raw cold good beautiful back aside down again first next
    everything ingredients mixture minutes seconds hours degrees"""
)
PREPOSITIONS = frozenset(
    """in into on onto to with for from at over under until till through inside around by
    while when before after so""".split()  # noqa: SIM905
)
