"""English kitchen sentences: their words, their clauses, and what they are about."""

import re
import unicodedata
from functools import lru_cache

VERBS = frozenset(
    """add apply arrange bake baste beat blanch blend boil break bring broil brown brush check chill
    chop clean close coat combine continue cook cool cover crack crush cut deep dice dip discard
    divide drain dredge drizzle drop dry dust fill flatten flip fold form fry garnish grate grease
    grill grind heat insert keep knead lay layer leave let make marinate mash massage measure melt
    microwave mince mix move open pat peel place pound pour preheat prepare press pull put reduce
    refrigerate remove repeat replace return rinse roast roll rub saute scoop scrape seal sear
    season serve set shake shape shred sift simmer slice smash soak spray spread sprinkle squeeze
    steam stir strain stuff take taste tear toast top toss transfer trim turn use wash whip whisk
    wipe wrap get pick store weigh""".split()  # noqa: SIM905
)
_FILLER = frozenset(
    """a about add after all also an and any are around as at be bit but by can do each for from
    get go going got have here how i if in into is it its just like little make me more my nice no
    not now of off ok okay on one onto or our out over put re really right s so some t take that
    the them then there these they this to together until up use very want was we well what when
    will with you your""".split()  # noqa: SIM905
)
_NUMBER_WORDS = frozenset(
    """two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty
    sixty ninety hundred dozen""".split()  # noqa: SIM905
)
_ABBREVIATION = re.compile(
    r"\b(tbsp|tbs|tsp|oz|lbs?|pkg|approx|mins?|hrs?|qt|pt|c|e\.g|i\.e)\.$", re.I
)
_JOINS = frozenset({"and", "then"})
_BEFORE_A_NOUN = frozenset(
    "a an the of on to in some with into deep stir each golden it's is are until".split()  # noqa: SIM905
)


def words(text: str) -> list[str]:
    """Lower case, without accents or punctuation."""
    plain = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
    return re.findall(r"[a-z0-9]+(?:'[a-z]+)?", plain)


@lru_cache(maxsize=2**15)
def stem(word: str) -> str:
    """Rough, but the same for "slice", "slices", "sliced" and "slicing"."""
    root = re.sub(r"(?<=...)(ing|ed|es|s|e)$", "", word)
    return re.sub(r"(.)\1$", r"\1", root)


@lru_cache(maxsize=2**12)
def topics(text: str) -> frozenset[str]:
    """The stems that carry its meaning."""
    return frozenset(stem(word) for word in words(text) if word not in _FILLER)


def is_number(word: str) -> bool:
    return word in _NUMBER_WORDS or any(letter.isdigit() for letter in word)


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


def sentences(text: str) -> list[str]:
    """Split where a sentence ends, but not after "2 tbsp." or in "1.5"."""
    parts = re.split(r"(?<=[.!?。])\s+|(?<=。)", text.strip())
    joined: list[str] = []
    for part in filter(None, parts):
        if joined and _ABBREVIATION.search(joined[-1]) and not set(words(part)[:1]) & VERBS:
            joined[-1] += f" {part}"
        else:
            joined.append(part)
    return joined


def instructs(text: str) -> bool:
    """Whether it reads like "Bake 350 F" or "2. Add the eggs"."""
    said = words(re.sub(r"^\W*(step\s*)?\d+\W+", "", text, flags=re.I))
    return len(said) > 1 and said[0] in VERBS and said[0] not in ("get", "check")


def names_a_dish(text: str) -> bool:
    """Whether it reads like "Easy Chicken and Rice", and not like "2 eggs" or "Add Salt"."""
    long = re.findall(r"[^\W\d_]{4,}", text)
    capitals = len(long) > 1 and sum(word[0].isupper() for word in long) > 0.6 * len(long)
    return capitals and not instructs(text) and not text[0].isdigit()


def is_latin(text: str) -> bool:
    """Whether most of its letters are ones that English uses."""
    return 2 * sum(map(len, words(text))) > sum(letter.isalnum() for letter in text)
