"""English kitchen sentences: their words, their clauses, and what they are about."""

import re

from conceptree.language.english import stems, words

VERBS = frozenset(
    """add apply arrange assemble bake baste beat blanch blend boil break bring broil brown
    brush check chill chop clean close coat combine continue cook cool cover crack crush cut
    deep dice dip discard divide drain dredge drizzle drop dry dust fill flatten flip fold
    form fry garnish grate grease grill grind heat insert keep knead lay layer leave let
    make marinate mash massage measure melt microwave mince mix move open pat peel place
    pound pour preheat prepare press pull put reduce refrigerate remove repeat replace
    return rinse roast roll rub saute scoop scrape seal sear season serve set shake shape
    shred sift simmer slice smash soak spray spread sprinkle squeeze steam stir strain stuff
    take taste tear toast top toss transfer trim turn use wash whip whisk wipe wrap get
    pick store weigh""".split()  # noqa: SIM905
)
VESSELS = frozenset(
    "bowl pan plate pot dish tray oven skillet wok board sheet mixture ingredients".split()  # noqa: SIM905
)
_NOT_THINGS = stems(" ".join(VERBS | VESSELS))
_JOINS = frozenset({"and", "then"})
_BEFORE_A_NOUN = frozenset(
    "a an the of on to in some with into deep stir each golden it's is are until".split()  # noqa: SIM905
)


def things(text: str) -> frozenset[str]:
    """Its stems that are neither a common verb nor a common vessel."""
    return stems(text) - _NOT_THINGS


def clauses(sentence: list[str]) -> list[list[str]]:
    """ "heat a pan and add oil" is "heat a pan" and "add oil"."""
    parts: list[list[str]] = [[]]
    for index, word in enumerate(sentence):
        before = sentence[index - 1] if index else ""
        begins = word in VERBS and (before in _JOINS or word in ("add", "put", "pour", "place"))
        said = [earlier for earlier in parts[-1] if earlier not in _JOINS]
        if begins and before not in _BEFORE_A_NOUN and len(said) > 1 and index < len(sentence) - 1:
            while parts[-1][-1] in _JOINS:
                parts[-1].pop()
            parts.append([])
        parts[-1].append(word)
    return parts


def instructs(text: str) -> bool:
    """Whether it reads like "Bake 350 F" or "2. Add the eggs"."""
    said = words(re.sub(r"^\W*(step\s*)?\d+\W+", "", text, flags=re.I))
    return len(said) > 1 and said[0] in VERBS and said[0] not in ("get", "check")


def names_a_dish(text: str) -> bool:
    """Whether it reads like "Easy Chicken and Rice", and not like "2 eggs" or "Add Salt"."""
    long = re.findall(r"[^\W\d_]{4,}", text)
    capitals = len(long) > 1 and sum(word[0].isupper() for word in long) > 0.6 * len(long)
    return capitals and not instructs(text) and not text[0].isdigit()
