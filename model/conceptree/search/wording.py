"""What a question asks for. Only its subject can make a hit: its other words rank the hits."""

import re
from dataclasses import dataclass
from itertools import groupby

from conceptree.cooking.foods import FOODS
from conceptree.language.kitchen import VERBS, VESSELS
from conceptree.language.pantry import foods_in, singular
from conceptree.language.tokens import stem, tokens
from conceptree.search.vocabulary import ACT_OF, INCIDENTAL, PREPOSITIONS
from conceptree.search.words import coverage, searchable

_DOERS = frozenset("i you he she we they someone somebody".split())  # noqa: SIM905
_ASKING = _DOERS | frozenset(
    """when where what which how why who do does did is are was were will should can could it me my
    show shows shown find get gets got part moment time long much many often temperature need
    video clip scene step game games please""".split()  # noqa: SIM905
)
_ARTICLES = frozenset("a an the some his her their your my its".split())  # noqa: SIM905
_FILLERS = (_ASKING | _ARTICLES | PREPOSITIONS) | frozenset(
    """this that these those of and or up out off s be been being go goes going went gone happen
    happens there then them about all has have use uses used using make makes made""".split()  # noqa: SIM905
)
_ADVERB = re.compile(r"[a-z]{3,}(?:[cdeghknrstw]|[au]l)ly")  # and not "jelly" or "family"
_ONLY_ITS_KIND = 0.5  # "lemon" asked, and "lemon juice" said


@dataclass(frozen=True)
class Wording:
    """In tokens. "When do I stir the olive oil into the pasta?" has the subject "olive oil"."""

    subject: tuple[str, ...]
    is_food: bool
    gets_named: bool  # by a cook who shows it: shrimp do, but the dough may not
    foods: tuple[str, ...]  # the others that it names
    verbs: tuple[str, ...]
    rest: tuple[str, ...]  # its verbs and all other things
    content: tuple[str, ...]  # all but its fillers
    descriptions: tuple[str, ...]  # of a picture that would answer
    asks_when: bool

    def possible_in(self, words: str) -> bool:
        """Whether all the `searchable` words of an analysis could answer."""
        if self.is_food:
            return coverage(self.subject, words) == 1 and coverage(self.foods, words) == 1
        # Of many words, some may be the fillers of another language.
        enough = 1 if len(self.subject) < 3 else 0.6
        if not self.subject or coverage(self.subject, words) < enough:
            return False
        # "A quarter cup" is no answer to "washing a cup in the sink".
        return {*self.rest} <= {*self.verbs} or coverage(self.content, words) > 0.5

    def subject_in(self, text: str) -> float:
        """From 0 to 1. Fish sauce is not soy sauce, and olives are not olive oil."""
        share = coverage(self.subject, searchable(text))
        if not self.is_food or share < 1:
            return 0 if self.is_food or share < 0.5 else share**2
        asked = singular(last := self.subject[-1])
        kinds = [
            asked in food.variety
            for food in foods_in(text)
            if asked in map(singular, tokens(food.name))
        ]
        if kinds and all(kinds):
            return 0 if last.endswith("s") else _ONLY_ITS_KIND
        return 1


def wording_of(question: str) -> Wording:
    asked = [word for word in tokens(question) if not _ADVERB.fullmatch(word)] or tokens(question)
    text = " ".join(asked)
    roles = list(map(_role, ["", *asked], asked, [*asked[1:], ""]))
    foods = []
    for food in foods_in(text):
        first, last = (text.count(" ", 0, at) for at in (food.start, food.end))
        # In "do I brown sausage" and "whipping cream", the first word is what is done.
        if first < last and singular(asked[first]) not in food.head:
            first += asked[first].endswith("ing") or ["", *asked][first] in _DOERS
        roles[first : last + 1] = ["thing"] * (last + 1 - first)
        name = asked[first : last + 1]
        foods.append(tuple([x for x in name if singular(x) in {*food.head, *food.variety}] or name))
    runs = groupby(zip(roles, asked, strict=True), key=lambda pair: pair[0])
    things = [tuple(word for _, word in run) for role, run in runs if role == "thing"]
    things.sort(key=VESSELS.issuperset)
    content = tuple(dict.fromkeys([x for x in asked if x not in _FILLERS] or asked))
    verbs = tuple(word for role, word in zip(roles, asked, strict=True) if role == "verb")
    subject = things[0] if things else verbs or content
    if is_food := bool(foods) and foods[0][-1] in subject:
        subject = foods[0]
    if re.search(r"\b(go|goes|going|went) (in|into|on|onto)\b", text):
        verbs += ("add",)
    return Wording(
        subject=subject,
        is_food=is_food,
        gets_named=next(foods_in(text)).bought if is_food else " ".join(subject) in FOODS,
        foods=tuple(food[-1] for food in foods if food != subject),
        verbs=verbs,
        rest=tuple(word for word in dict.fromkeys(content + verbs) if word not in subject),
        content=content,
        descriptions=_descriptions(asked, verbs),
        asks_when=asked[:1] == ["when"],
    )


def _descriptions(asked: list[str], verbs: tuple[str, ...]) -> tuple[str, ...]:
    """SigLIP learned from captions, so "when does the cheese go in?" is also "adding cheese"."""
    phrase = [word for word in asked if word not in _ASKING] or asked
    things = [word for word in asked if word not in _FILLERS and word not in verbs]
    caption = [*map(_doing, verbs), *things] or asked
    return tuple(dict.fromkeys(map(" ".join, (phrase, caption))))


def _doing(verb: str) -> str:
    if verb.endswith(("ing", "ed")):
        return re.sub("i?ed$", lambda end: "ying" if end[0] == "ied" else "ing", verb)
    return re.sub("e$", "", re.sub("^([^aeiou]+[aeiou]([bdgmnprt]))$", r"\1\2", verb)) + "ing"


def _role(before: str, word: str, after: str) -> str:
    if word in _FILLERS:
        return ""
    if before in _ARTICLES and after in _FILLERS - {"of"} | {""}:  # "the grill", "a cup"
        return "thing"
    if stem(word) in INCIDENTAL and word not in VERBS:
        return ""
    inflected = word.endswith(("ing", "ed")) and stem(word) != word
    leads = before in _DOERS or (before in ("", "to") and after in _ARTICLES)
    return "verb" if stem(word) in ACT_OF or inflected or leads else "thing"
