"""What one line of a pasted recipe is, judged by itself."""

import re
from typing import Literal

from conceptree.cooking.amounts import leading_amount, trailing_amount
from conceptree.cooking.facts import servings_in
from conceptree.cooking.kitchen import VERBS
from conceptree.cooking.pantry import foods_in
from conceptree.language.english import words
from conceptree.language.word_lists import lists_beside

Section = Literal["method", "ingredients", "aside"]
Kind = Literal[
    "instruction",  # "In a bowl, whisk the eggs"
    "quantity",  # "200 g spaghetti"
    "sentence",  # "The sauce should be thick.", and any sentence of another language
    "phrase",  # "Salt and pepper", "Tomato pasta"
    "talk",  # "My kids love this!", "Did you make it?"
    "furniture",  # "Prep time: 5 min", "#dinner", "Print"
]


def _any_of(names: list[str]) -> str:
    return "|".join(names).replace("_", " ")


_LISTS = lists_beside(__file__)
_HEADINGS: dict[Section, list[str]] = _LISTS["headings"]
_QUALIFIED = _any_of(_LISTS["qualified"])
_HEADING = {
    section: re.compile(
        rf"(?:{_any_of(names)})(?: ?\(.{{1,40}}\)| (?:{_QUALIFIED}) [^:.]{{1,40}})?"
        r"(?: (?:[\d/.]+x ?)+| for \d.{0,20})?(?: ?[:：] ?(.*)|\W*)",
        re.I,
    )
    for section, names in _HEADINGS.items()
}
INLINE_HEADING = re.compile(
    rf"(?<=[^\w\s] )(?=(?:{_any_of(_HEADINGS['ingredients'])}|method|instructions|directions):)|"
    r"(?<=[a-z] )(?=(?-i:Method|Instructions|Directions|Steps|METHOD|INSTRUCTIONS):)",
    re.I,
)
_TIME = _any_of(_LISTS["time"])
_FURNITURE = re.compile(
    rf"""\W*$ | \W*(?:[#@]\w+\W*)+$ | [\d:/\ ]*\d:\d\d$
    | .{{0,80}}(?:https?://|www\.|©|\w\.(?:com|org|net)\b)\S*.{{0,25}}$
    | (?:[^\W\d]++\ ){{0,3}}?[^\W\d]{{0,20}}?(?:time|zeit|temps|tiempo|tempo)\b
      (?:$|(?:[^.]|ca\.){{0,25}}?[:\d].{{0,45}}$)
    | (?:(?:prep|cook|total|ready\ in|active|cuisson|préparation)\b:?\ ?)?
      (?:\d+\ ?(?:{_TIME})\b\.?\ ?)+(?:{_TIME})?(?:$|\ ?[|·•])
    | (?:published|updated|posted|last\ updated)\b
    | (?:course|cuisine|author|keywords?|category|difficulty|tags|source|music|photo|by)\b.{{0,60}}$
    | (?:calories|kcal|protein|carb\w+|(?:\w+\ )?fat|fib(?:er|re)|sodium|cholesterol)\W+\d
    | [\d.,]+\ ?(?:k?cal\w*|g\ (?:protein|carbs|fat)$|stars?$|votes|ratings|reviews|comments|views
      |likes|shares|from\ \d|out\ of\ \d)
    | (?:[\d/½.]+x\ ?)+$ | (?:us\ customary|metric|imperial|original\ recipe|cook\ mode)\b
    | (?:advertisement|ad|anzeige|publicité|publicidad|print|pin|save|share|rate|email|video)
      (?:\ it)?\W*$
    | (?:prevent|keep)\ (?:your\ |the\ )?screen | (?:jump|skip)\ to\b
    | add\ (?:all\ |ingredients\ )?to\ (?:\w+\ )?(?:list|cart|basket|favou?rites|collection|plan)
    """,
    re.I | re.X,
)
# What a site or a channel asks of its reader. "Follow the packet" and "like so" are not.
_APPEAL = re.compile(
    r"""\b(?:subscribe|newsletter|instagram|facebook|pinterest|tiktok|youtube|patreon|affiliate
    |hashtag|giveaway|privacy|copyright|my\ (?:channel|blog|cookbook|bio)|in\ (?:the\ )?bio
    |follow\ (?:along|on|my)|(?:tag|follow|support|join|let|tell)\ (?:me|us|a\ friend)
    |follow\ (?:for|@)|the\ comments?
    |a\ (?:comment|review|rating|like|thumbs)|sign\ (?:up|in)|log\ in|click\ here
    |thanks?\ (?:you|for)
    |(?:save|share|pin|print|rate|try|like|love|get|made|tried|out)
      \ (?:this|the|my|our|full|more)?\ ?(?:recipes?|video|post|reel)
    |(?:save|share|pin)\ this(?!\ (?:water|liquid|fat|juice|for\ the))
    |for\ later\W*$(?<![.])|einkaufsliste|liste\ de\ courses|lista\ (?:de\ la\ compra|della\ spesa)
    |abonn\w+|suscr[ií]b\w+|iscriviti|inscreva|подпис\w+)\b""",
    re.I | re.X,
)
_PERSONAL = re.compile(
    r"""\b(?:I|my|our|we\ (?:love|eat|like)|(?:this|these)\ (?:\w+\ ){0,3}(?:is|are|was)
    |recipes?|delicious|favou?rite
    |welcome|hello|hi|hey|enjoy|bon\ app[eé]tit|guten\ appetit|buen\ provecho|buon\ appetito)\b""",
    re.I | re.X,
)
_PERSONAL_ABROAD = re.compile(
    r"""\b(?:ich|meine?|rezepte?|je|j['’]ai|recettes?|recetas?|ricett[ae]|receitas?|recept\w*
    |przepis\w*|рецепт\w*|bon\ app[eé]tit|guten\ appetit|buen\ provecho|buon\ appetito)\b|レシピ""",
    re.I | re.X,
)
_VERBS = VERBS | frozenset(_LISTS["verbs"])
_LEAD_INS = frozenset(_LISTS["lead_ins"])
_OPENS_A_CLAUSE = re.compile(
    r"(?:in|on|to|for|with|using|when|once|while|after|before|as|if|at|over|from|into|about)\b"
)
_OBJECTS = frozenset(_LISTS["objects"])
_NO_VERB = re.compile(
    r"""\w+(?:[^s]s|[^e]ed|ing|ly|'\w+)|is|was|are|for|of|in|on|at|to|by|with|from|about|and|but|or|so
    |if|as|when|once|while|after|before|all|half|what|how|why|where|not|only|even|such|love|like|had
    |made|meet|see|read|view|visit|watch|over|under|into|than|that|this|because|since|got|\d.*""",
    re.X,
)
_FINITE = re.compile(r"\b(?:is|are|was|were|has|have|will|should|go|goes|follows?|keeps)\b")
_ENGLISH = re.compile(r"\b(?:the|and|with|until|into|your?|this|that|my|of|it|add)\b", re.I)
_NAME_THEN_AMOUNT = re.compile(r"(?:[^\W\d]+ ){0,3}[^\W\d]+ ?[-–—:]? ?(?<!for )(?<!at )[\d¼-¾]")
ENDED = re.compile(r"[.!?。！？।][\W_]{0,4}$")
_LONGEST_PHRASE, _LONGEST_QUANTITY = 7, 25  # words


def heading(line: str) -> tuple[Section, str] | None:
    """The section that a line opens, and whatever follows its colon."""
    bare = re.sub(r"^[\W_]+", "", line)
    for section, pattern in _HEADING.items():
        if found := pattern.fullmatch(bare):
            rest = found[1] or ""
            if not (section == "method" and rest[:1].isdigit() and _FURNITURE.match(rest)):
                return section, rest if re.search(r"\w", rest) else ""
    return None


def is_english(lines: list[str]) -> bool:
    sentences = [line for line in lines if len(line.split()) > 3] or lines
    english = sum(bool(_ENGLISH.search(line)) or _commands(line) for line in sentences)
    return 3 * english >= len(sentences)


def kind_of(line: str, english: bool) -> Kind:
    line = re.sub(r" ?\([^()]*\)?", "", line[:1000]) or line[:1000]  # an aside may say anything
    line = re.sub(r"^\d\d?:\d\d(?: ?[ap]\.?m\b)?\W+(?=[^\W\d])", "", line)  # "8:00 Knead"
    size = _size(line)
    commands = english and _commands(line)
    if _FURNITURE.match(line) and not (commands and ENDED.search(line) and size > 3):
        return "furniture"
    if _APPEAL.search(re.split(r"(?<=[.!]) ", line)[0]) or re.search(r"[?？]\W*$", line):
        return "talk"
    if servings_in(line) and size <= _LONGEST_PHRASE and not commands:
        return "furniture"
    stated = bool(ENDED.search(line)) and size > 2
    if leading_amount(line) and size <= _LONGEST_QUANTITY:
        main = re.split(r"[,(]", line)[0]
        tells = stated and (commands or not english) and (_size(main) > 3 or size > 12)
        if not (tells or _FINITE.search(main) or re.search(r" (?:in|on|into|to) the ", main)):
            return "quantity"
    if commands or re.match(r"(?i)enjoy (?!your|the (?:video|recipe))\w+\W+\w", line):
        return "instruction"
    if not stated and _NAME_THEN_AMOUNT.match(line) and is_food(line):
        return "quantity"
    if (_PERSONAL if english else _PERSONAL_ABROAD).search(line):
        return "talk"
    if size <= _LONGEST_PHRASE and (amount := trailing_amount(line)) and amount.unit:
        return "quantity"
    if ENDED.search(line) or size > _LONGEST_PHRASE or (english and _FINITE.search(line)):
        return "sentence"
    return "phrase"


def is_food(line: str) -> bool:
    """Whether it starts with a food's name and does nothing to it, as "Brown sugar" does not."""
    food = next(foods_in(line[:100]), None)
    acts = _OBJECTS & {*words(line)[:2]} or _FINITE.search(line.partition(",")[0])
    return food is not None and not food.start and not acts


def _size(line: str) -> int:
    """In words. Where a script has no spaces, three characters count as one."""
    return len(line.split()) + len(re.findall("[\u3040-\u9fff\u0e00-\u0e7f]", line)) // 3


def _commands(line: str) -> bool:
    """Whether one of its first sentences is an English imperative."""
    for sentence in re.split(r"[.!:;] | [-–—] ", line[:400].lower())[:3]:
        opened = _OPENS_A_CLAUSE.match(" ".join(words(sentence)))
        for clause in sentence.split(",")[: 4 if opened else 2]:
            said = words(clause)
            while said and (said[0] in _LEAD_INS or re.fullmatch(r"\w{3,}ly", said[0])):
                said.pop(0)
            if said and said[0] in _VERBS and said[1:2] != ["of"] and not _states(said):
                return True
            bare = words(clause)[:1] not in (["we"], ["you"], ["i"])
            if bare and len(said) > 2 and said[1] in _OBJECTS and not _NO_VERB.fullmatch(said[0]):
                return not _PERSONAL.search(sentence)
        if opened and re.search(r" (?:add|mix|put|place|combine|whisk|melt|pour|stir) ", sentence):
            return True
    return False


def _states(said: list[str]) -> bool:
    """ "Roast chicken is easy" starts with no verb."""
    return bool({"is", "are", "was"} & {*said[1:3]}) and not {"it", "until", "sure"} & {*said[1:3]}
