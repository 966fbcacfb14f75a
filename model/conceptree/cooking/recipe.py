"""A recipe as people paste it, read into its title, servings, ingredients and steps."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from pydantic import Field

from conceptree.boundaries.from_chapters import pasted_chapters
from conceptree.cooking.amounts import leading_amount
from conceptree.cooking.dishes import dish_made
from conceptree.cooking.facts import servings_in, times_in
from conceptree.cooking.kitchen import VERBS
from conceptree.cooking.layout import TIMED, Line, lines_of
from conceptree.cooking.lines import ENDED, is_food, kind_of
from conceptree.cooking.markup import is_json, recipe_fields
from conceptree.cooking.pantry import foods_in
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import RecipeTimes, Record, TimedText
from conceptree.core.options import AnalysisOptions
from conceptree.language.scripts import sentences

MOST_STEPS = 200
Role = Literal["step", "ingredient", "other"]

# The one form that is taken at its word. The page writes it once a line has been moved.
_EXACT = re.compile(
    r"(?:Title: (.+)\n+)?(?:Servings: (.+)\n+)?(?:\[Ingredients\]\n((?:.*\n)*?))?"
    r"\[Steps\]\n((?:.*\n)*?)(?:\[Left out\]\n((?:.*\n)*))?"
)
_ADDRESS = re.compile(r"https?://|www\.|^\S+\.[a-z]{2,}/\S*$", re.I)
_STAGE = re.compile(r"(?i:make|prep\w*|cook|bake|assemble|finish)(?: the| and)?(?: \D+)?$|[A-Z ]+$")
_ARTICLE = re.compile(r" (?:the|a|to|in) ", re.I)
# The method is over once the lines since its last step add up to this.
_PATIENCE = 4.5
_MISSES = {"talk": 2, "furniture": 1, "phrase": 0.5}
_LONGEST_TITLE = 100  # characters


class RecipeLine(Record):
    text: str
    role: Role


class Recipe(Record):
    """How a paste was read."""

    title: str | None = None
    servings: str | None = None
    times: RecipeTimes | None = None
    lines: list[RecipeLine] = Field([], description="In the paste's order, less their marks.")
    chapters: list[TimedText] = Field([], description="Only where the paste has no method.")

    @property
    def steps(self) -> list[str]:
        return [line.text for line in self.lines if line.role == "step"]

    @property
    def ingredients(self) -> list[str]:
        return [line.text for line in self.lines if line.role == "ingredient"]


def checked_recipe(
    options: AnalysisOptions, length: float, said: Sequence[TimedText] = ()
) -> Recipe:
    """The commentary, unless it has no step, too many, or not one for each span."""
    recipe = read_recipe(options.commentary or "", length, " ".join(x.text for x in said))
    if fault := fault_of(recipe):
        raise ConceptreeError("bad_commentary", fault)
    steps = len(recipe.steps)
    if steps and options.spans and steps != len(options.spans):
        message = f"There are {len(options.spans)} spans, but {steps} steps in the recipe."
        raise ConceptreeError("bad_spans", message)
    return recipe


def fault_of(recipe: Recipe) -> str | None:
    """Why it cannot be aligned. A blank text is no recipe, and no fault."""
    if len(recipe.steps) > MOST_STEPS:
        return f"The recipe has {len(recipe.steps)} steps; the most is {MOST_STEPS}."
    if recipe.steps or recipe.chapters or not recipe.lines:
        return None
    if len(recipe.lines) < 4 and any(_ADDRESS.search(line.text) for line in recipe.lines):
        return (
            "This is a web address, and nothing is fetched. Open the page, copy the recipe's "
            "text, and paste that."
        )
    only = ", only ingredients" if recipe.ingredients else ""
    return f"The recipe has no step{only}. Give its method too, such as one instruction a line."


def exact_text(steps: Sequence[str]) -> str:
    """A text that is read as just these steps, whatever they say."""
    lines = [line for step in steps if (line := " ".join(step.split()))]
    return "\n".join(["[Steps]", *lines]) if lines else ""


def read_recipe(text: str, length: float = 1e6, said: str = "") -> Recipe:
    """The video's `length` tells its chapters from a recipe's own times, such as "8:00 Knead".

    What is `said` in it chooses among several recipes.
    """
    try:
        chapters = pasted_chapters(text, length)
    except ConceptreeError:  # those of a longer cut do no harm beside a method
        if (recipe := _read(text, True, said)).steps:
            return recipe
        raise
    recipe = _read(text, bool(chapters), said)
    recipe.chapters = [] if recipe.steps else chapters
    return recipe


def recipe_within(description: str) -> Recipe:
    """What a text holds that was not offered as a recipe. It may be all talk, links and credits.

    Appeals are instructions too, and gear is listed too. So a part counts only under its heading,
    with numbers or measures, or if it is about food.
    """

    def of_food(texts: list[str]) -> bool:
        return 2 * sum(any(foods_in(text[:300])) for text in texts) >= len(texts) > 0

    try:
        recipe = _read(description, timed=True)
        faulty = fault_of(recipe) or fault_of(_read(description, timed=False))
        lines, _ = lines_of(description, timed=True)
    except ConceptreeError:
        return Recipe()
    headings = {line.opens for line in lines}
    amounts = filter(None, map(leading_amount, recipe.ingredients))
    measures = sum(bool(amount.unit or recipe.steps) for amount in amounts)
    listed = "ingredients" in headings or measures > 1 or of_food(recipe.ingredients)
    numbered = sum(line.number is not None for line in lines) >= len(recipe.steps)
    told = listed or "method" in headings or numbered or of_food(recipe.steps)
    kept = {"ingredient": listed, "step": told and not faulty}
    return recipe.model_copy(update={"lines": [x for x in recipe.lines if kept.get(x.role)]})


def _read(text: str, timed: bool, said: str = "") -> Recipe:
    if exact := _EXACT.fullmatch("\n".join(map(str.strip, text.strip().splitlines())) + "\n"):
        title, servings, *parts = exact.groups("")
        things, steps, rest = (part.split("\n") for part in parts)
        if timed and any(map(TIMED.search, steps)):
            steps, rest = [], steps + rest
        return _recipe(title, servings, things, steps, rest)
    if fields := recipe_fields(text):
        steps = [re.sub(r"(?i)^(?:step ?\d+[.:]?|\d+[.)]) ", "", step) for step in fields.steps]
        if len(steps) == 1:
            steps = _read_lines(*lines_of(f"Method\n{fields.steps[0]}", False), False).steps
        return _recipe(fields.title, fields.servings, fields.ingredients, steps, fields.times)
    if is_json(text):
        message = "This JSON is cut off, or holds no schema.org Recipe with steps."
        raise ConceptreeError("bad_commentary", message)
    lines, english = lines_of(text, timed)
    made = dish_made(lines, said)
    recipe = _read_lines([lines[n] for n in made], english, timed)
    others = sorted({*range(len(lines))} - {*made})
    recipe.lines += [RecipeLine(text=lines[n].text, role="other") for n in others]
    return recipe


def _recipe(title: str, servings: str, *parts: Sequence[str]) -> Recipe:
    roles: tuple[Role, ...] = "ingredient", "step", "other"
    lines = [
        RecipeLine(text=" ".join(text.split()), role=role)
        for role, part in zip(roles, parts, strict=True)
        for text in part
        if text.strip()
    ]
    times = times_in(parts[-1])
    return Recipe(title=title or None, servings=servings or None, times=times, lines=lines)


def _read_lines(lines: list[Line], english: bool, timed: bool) -> Recipe:
    listed = _ingredient_lists(lines, english)
    first = _beginning(lines, listed, english)
    ingredients = {n for each in listed for n in each if n >= first}
    steps = _steps(lines, first, ingredients, english)
    if timed and not _is_method(lines, steps, bool(ingredients)):
        steps = []
    if steps and steps[-1][0] < min(ingredients, default=0):  # the list follows the method
        ingredients = set(next(each for each in listed if each[0] >= first))
    elif steps:
        ingredients = {n for n in ingredients if n < steps[-1][0]}
    used = ingredients | {n for step in steps for n in step}
    read = {
        n: [RecipeLine(text=x.text, role="other")] for n, x in enumerate(lines) if n not in used
    }
    read |= {n: [RecipeLine(text=lines[n].text, role="ingredient")] for n in ingredients}
    for step in steps:
        whole = _joined([lines[n].text for n in step])
        prose = len(steps) == 1 and not lines[step[0]].marked
        read[step[0]] = [
            RecipeLine(text=part, role="other" if prose and _is_aside(part, english) else "step")
            for part in (sentences(whole, VERBS) if prose else [whole])
        ]
    unused = [line.text for n, line in enumerate(lines) if n not in used]
    return Recipe(
        title=_title(lines[: min(used, default=0)]),
        servings=next(filter(None, map(servings_in, unused)), None),
        times=times_in(unused),
        lines=[line for n in sorted(read) for line in read[n] if re.search(r"\w", line.text)],
    )


def _is_method(lines: list[Line], steps: list[list[int]], listed: bool) -> bool:
    """Beside chapters, a description's "Fix a flat in minutes." or its list of tools is none."""
    told = [lines[step[0]] for step in steps]
    headed = any(line.opens == "method" for line in lines)
    counted = all(x.number is not None and x.kind in ("instruction", "sentence") for x in told)
    size = sum(len(sentences(line.text, VERBS)) for line in told)
    commands = sum(line.kind == "instruction" for line in told)
    return size > 1 and (headed or counted or commands > 2 or (listed and size > 2))


def _is_aside(sentence: str, english: bool) -> bool:
    return kind_of(sentence, english) in ("talk", "furniture")


def _ingredient_lists(lines: list[Line], english: bool) -> list[list[int]]:
    """Runs of things: under a heading that says so, or mostly with amounts."""
    lists: list[list[int]] = []
    run: list[int] = []
    section = None
    # No list has another language's foods, but they are not written as its steps are.
    by_form = not english and any(line.kind == "sentence" for line in lines)

    def close() -> None:
        amounts = [n for n in run if lines[n].kind == "quantity"]
        if section != "ingredients":
            # With no heading, the title and the page's menus are phrases too.
            edge = amounts[0] if amounts else len(lines)
            run[:] = [
                n
                for n in run
                if n in amounts or lines[n].bullet or (n > edge and _like(n, lines, by_form))
            ]
            foods = sum(n in amounts or is_food(lines[n].text) for n in run)
            few = foods < max(1 if amounts else 2, len(run) / 3)
            if few or section == "aside" or _among_steps(lines, run):
                run.clear()
        if run:
            lists.append(run.copy())
        run.clear()

    for n, line in enumerate(lines):
        headed = section == "ingredients"
        if line.opens:
            close()
            section = line.opens
        elif line.is_heading or line.kind == "furniture" or _labels_a_group(line):
            continue
        elif _is_thing(line, lines[run[-1]] if run else None, headed):
            run += [n] if n or not _is_title(lines) else []
        elif (run or headed) and _amid_amounts(lines, n):
            run.append(n)
        elif run or line.kind == "instruction" or line.number is not None:
            close()
            section = None if headed else section
    close()
    # Where nothing is listed, "1 cup of rice" between two instructions is a step.
    first = next((n for n, x in enumerate(lines) if x.kind == "instruction"), len(lines))
    stray = all(len(x) == 1 and x[0] > first and not lines[x[0] - 1].opens for x in lists)
    return [] if stray else lists


def _among_steps(lines: list[Line], run: list[int]) -> bool:
    """ "3. Two eggs" straight after "2. Heat the pan" is the next step."""
    before, first = lines[run[0] - 1], lines[run[0]]
    alike = (before.bullet, before.number is None) == (first.bullet, first.number is None)
    tells = any(x.kind == "instruction" or x.number for x in lines[max(0, run[0] - 2) : run[0]])
    return first.marked and alike and tells


def _amid_amounts(lines: list[Line], n: int) -> bool:
    """An odd line, such as "Top-quality oil, I like Greek", does not end a list that goes on."""
    goes_on = any(line.kind == "quantity" for line in lines[n + 1 : n + 3])
    tells = lines[n].kind == "instruction" and _ARTICLE.search(lines[n].text)
    return goes_on and lines[n].number is None and not (tells or ENDED.search(lines[n].text))


def _like(n: int, lines: list[Line], by_form: bool) -> bool:
    """Whether a phrase with no amount goes on with the list, and is no heading after it."""
    more = n + 1 < len(lines) and lines[n + 1].kind == "quantity"
    return is_food(lines[n].text) or ((more or by_form) and not lines[n].spaced)


def _labels_a_group(line: Line) -> bool:
    label = re.match(r"(?i)(?:for|für|pour|para|per|voor|для|to serve$)\b", line.text)
    return bool(label) and line.kind == "phrase"


def _is_thing(line: Line, before: Line | None, headed: bool) -> bool:
    if line.number is not None and not (headed and (before is None or line.number > 1)):
        return line.kind == "quantity" and not ENDED.search(line.text)
    if line.kind == "quantity":
        return True
    if before and before.marked and not line.marked:
        return False
    if line.kind == "phrase":
        return True
    sibling = headed and line.bullet and not line.spaced and line.kind != "instruction"
    return not ENDED.search(line.text) and (sibling or is_food(line.text))


def _is_title(lines: list[Line]) -> bool:
    """Whether the first line names the dish, though it starts like an amount or with a verb."""
    first, *rest = lines
    if first.marked or ENDED.search(first.text) or len(first.text.split()) > 8 or not rest:
        return False
    if first.kind == "quantity":
        named = re.match(r"(?i)\w+[ -](?:ingredient|min|hour|pot|pan|bowl|layer|step)", first.text)
        return bool(named or rest[0].opens)
    plain = [x for x in rest if not (x.marked or x.opens or ENDED.search(x.text))]
    apart = rest[0].spaced and not all(line.spaced for line in rest[1:] or rest)
    if first.kind == "instruction":
        titled = first.text[0].isupper() and not re.search(r"\d", first.text)
        alone = apart or not plain or rest[0].kind == "quantity"
        return titled and alone and not _ARTICLE.search(first.text)
    bare = [line for line in plain if line.kind not in ("quantity", "furniture", "talk")]
    return first.kind != "sentence" and (apart or 2 * len(bare) < len(rest))


def _beginning(lines: list[Line], listed: list[list[int]], english: bool) -> int:
    """A blog tells the whole story before the recipe, which starts at its list of amounts."""
    measured = [each for each in listed if any(lines[n].kind == "quantity" for n in each)]
    headed = [x for x in measured if any(y.opens == "ingredients" for y in lines[: x[0]][-12:])]
    lists = headed or [each for each in measured if len(each) > 1] or listed
    if not lists:
        return int(bool(lines) and _is_title(lines))
    texts = [{lines[n].text for n in each} for each in lists]
    again = [n for n, each in enumerate(texts) if 2 * len(each & texts[0]) > len(each | texts[0])]
    first, things = lists[again[-1]][0], {n for each in listed for n in each}
    before = _steps(lines[:first], int(_is_title(lines)), things, english)
    after = _steps(lines, first, things, english)
    numbers = [lines[step[0]].number for step in (before[-1:] + after[:1])]
    goes_on = len(numbers) == 2 and None not in numbers and numbers[1] != 1
    # "Heat the oven" may stand above a list that has no heading, with no story around it.
    leads = len(before) >= first > 0 and not lines[first].spaced and "!" not in lines[0].text
    if (
        goes_on
        or leads
        or len(after) < min(2, len(before)) - any(x.opens == "method" for x in lines[first:])
    ):
        return before[0][0]
    return first


def _steps(lines: list[Line], first: int, things: set[int], english: bool) -> list[list[int]]:
    """Each step's lines."""
    rest = [n for n in range(first, len(lines)) if n not in things]
    methods = [n for n in range(len(lines)) if lines[n].opens == "method" and n >= first - 1]
    for start in [*methods[:1], first]:
        if steps := _method(lines, [n for n in rest if n >= start], things, english):
            return steps
    return []


def _method(lines: list[Line], rest: list[int], things: set[int], english: bool) -> list[list[int]]:
    telling = {"instruction"} if english else {"sentence"}
    body, aside, begun, misses = [], False, False, 0.0
    for n in rest:
        line = lines[n]
        tells = line.kind in telling or line.number is not None
        if line.opens or n - 1 in things:
            aside, misses = line.opens == "aside", 0
        if aside or misses >= _PATIENCE:
            continue
        body.append(n)
        if tells and not line.is_heading:
            begun, misses = True, 0
        elif begun and not line.bullet:
            misses += _MISSES.get(line.kind, 0)
    items = [n for n in body if not lines[n].is_heading]
    numbered = [n for n in items if lines[n].number is not None]
    told = [n for n in items if lines[n].kind in telling]
    if numbered and (len(numbered) > 1 or len(told) < 3):
        return _numbered(lines, body, numbered, telling)
    plain = [n for n in items if lines[n].kind not in ("talk", "furniture")]
    headed = any(lines[n].opens == "method" for n in body)
    # Bare labels, such as "Wheel off", are steps if the paste holds nothing else.
    bare = len(plain) == len(rest) > 1 and not things
    if not told:
        return [[n] for n in plain if headed or bare or lines[n].bullet]
    stops = 2 * sum(bool(ENDED.search(lines[n].text)) for n in told) > len(told)
    bullets = 2 * sum(lines[n].bullet for n in told) > len(told)
    last = told[-1]  # and whatever follows it in the same manner
    while last + 1 in items and (
        lines[last + 1].bullet if bullets else last + 1 in plain and _goes_on(lines, last, stops)
    ):
        last += 1

    def is_step(n: int) -> bool:
        line = lines[n]
        if bullets:
            return line.bullet and n <= last and line.kind != "furniture"
        short = not ENDED.search(line.text) and len(line.text.split()) < 6
        short &= line.kind != "instruction" or line.text.istitle() or bool(_STAGE.match(line.text))
        if stops and short and n != items[-1]:
            return False  # a heading with no mark
        within = bare or (n <= last and (headed or n > told[0]))
        remark = line.kind == "talk" and told[0] < n < told[-1] and len(line.text.split()) > 12
        return n in told or remark or (within and n in plain and not (stops and short))

    return [[n] for n in items if is_step(n)]


def _goes_on(lines: list[Line], n: int, stops: bool) -> bool:
    after = lines[n + 1]
    return after.spaced == lines[n].spaced and bool(ENDED.search(after.text)) == stops


def _numbered(
    lines: list[Line], body: list[int], numbered: list[int], telling: set[str]
) -> list[list[int]]:
    """What stands between two numbers belongs to the first, unless it is the page's own."""
    steps: list[list[int]] = []
    for n in body:
        line = lines[n]
        if n in numbered:
            steps.append([n])
        elif steps and not line.is_heading and line.kind in ("instruction", "sentence", "quantity"):
            adjacent = steps[-1][-1] == n - 1
            titled = len(steps[-1]) == 1 and not ENDED.search(lines[n - 1].text)
            last = adjacent and (titled or (line.kind == "instruction" and not line.spaced))
            subheading = not (ENDED.search(line.text) or line.bullet) and len(line.text.split()) < 6
            if (n < numbered[-1] or (last and line.kind in telling)) and not subheading:
                steps[-1].append(n)
    return steps


def _joined(texts: list[str]) -> str:
    """A step's own title is set off from its text."""
    first, *rest = texts
    titled = rest and rest[0][0].isupper() and first[-1].isalnum()
    return " ".join([f"{first}:" if titled else first, *rest])


def _title(above: list[Line]) -> str | None:
    """Of the lines above the recipe: one that is marked as its title, or said twice, or first."""
    for line in above:
        if found := re.fullmatch(r"(?i)(?:title|name|recipe): ?[\"']?(.+?)[\"']?", line.text):
            return found[1]
    names = [
        (n, name, line.level)
        for n, line in enumerate(above)
        if not (line.opens or line.kind in ("furniture", "sentence") or line.text.endswith(":"))
        and (name := re.split(r" ?[|\u2600-\u27bf\U0001f000-\U0001faff]", line.text)[0])
        and len(name) < _LONGEST_TITLE
        and not (ENDED.search(name) or (line.kind == "talk" and kind_of(name, False) == "talk"))
    ]
    crumbs = [parts[-1] for x in above if (parts := re.split(" [»›>/] ", x.text)[1:])]
    said = [*crumbs, *(name for _, name, _ in names)]
    ordered = sorted(name.casefold().removesuffix(" recipe") for name in said)
    twice = {name for name, same in groupby(ordered) if len(list(same)) > 1 and " " in name}
    for fits in (
        (name for _, name, level in names if level == 1),
        (name for _, name, _ in reversed(names) if name.casefold() in twice),
        (name for n, name, _ in names if n == 0 and (" " in name or len(names) < 3)),
    ):
        if title := next(fits, None):
            return title
    return None
