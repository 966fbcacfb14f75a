"""A person's corrections to a video's ingredients. Nothing here touches the database."""

import re
from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, Field

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Analysis, Ingredient, VideoAnalysis
from conceptree.exports.plain import one_line
from conceptree.facade.wording import ingredient_of, read_recipe, stems_in_order, words_in_common
from conceptree_app.store.editing.answer import Answer


class EditedIngredient(BaseModel):
    """An ingredient to save. Its name, amount and unit are worked out from its text."""

    model_config = ConfigDict(allow_inf_nan=False)

    text: str = Field(max_length=10_000, examples=["8 oz cream cheese"])
    start: float | None = Field(None, ge=0)


def ingredients_of(analysis: Analysis) -> list[Ingredient]:
    return analysis.ingredients if isinstance(analysis, VideoAnalysis) else []


def edited_ingredients(
    sent: Sequence[EditedIngredient], model: Analysis
) -> list[Ingredient] | None:
    """None if they are the model's own."""
    known = {one_line(each.text): each for each in ingredients_of(model)}
    edited = []
    for each in sent:
        text = one_line(each.text)
        if not isinstance(model, VideoAnalysis):
            raise _invalid("a game has no ingredients")
        if not text or (each.start or 0) > model.length:
            raise _invalid(f"an ingredient needs a text, and a start of at most {model.length}")
        edited.append(
            (known.get(text) or ingredient_of(text)).model_copy(update={"start": each.start})
        )
    return None if edited == ingredients_of(model) else edited


def keep_ingredients(
    saved: list[Ingredient] | None, old: Answer, new: Answer
) -> list[Ingredient] | None:
    """The new answer's, with what a person wrote and without what they took away.

    A recipe's line goes only if that very line was taken away. Fills in `new.written`, and
    `new.dropped`, since a later answer may bring back what this one lacks.
    """
    if saved is None:
        return None
    before, after = ingredients_of(old.result), ingredients_of(new.result)
    models, own = [*before], []
    for each in saved:
        if each in models and each.text not in old.written:
            models.remove(each)
        else:
            own.append(each)
    gone, untouched = models, [each.text for each in saved if each not in own]
    new.dropped = sorted({each.name.casefold() for each in gone}.union(old.dropped))
    pasted, pasted_before = _pasted(new), _pasted(old)

    listed: dict[int, Ingredient] = {}
    others = {}
    for place, line in enumerate(after):
        if line.text in untouched:
            untouched.remove(line.text)
            listed[place] = line
        else:
            others[place] = line
    written, unpaired = [], []
    for mine in own:
        source = _corrected(mine, gone)
        if (at := _counterpart(mine, source, others)) is None:
            unpaired.append(mine)
            continue
        line = others.pop(at)
        revised = bool(source and source.text in pasted_before and line.text in pasted)
        listed[at] = (
            mine if source and source.text == line.text else _both(mine, source, line, revised)
        )
        written.append(listed[at])
    for place, line in others.items():
        by_name = line.name.casefold() in new.dropped
        taken_away = line.text in pasted_before if line.text in pasted else by_name
        if not taken_away:
            listed[place] = line
    new.written = [each.text for each in written + unpaired]
    return [listed[place] for place in sorted(listed)] + unpaired


def _pasted(answer: Answer) -> set[str]:
    return set(
        read_recipe(answer.options.get("commentary") or "", answer.result.length).ingredients
    )


def _name(ingredient: Ingredient) -> list[str]:
    return stems_in_order(ingredient.name)


def _corrected(mine: Ingredient, gone: list[Ingredient]) -> Ingredient | None:
    """Take out of `gone` the one that a person typed over, if any: it left its time or a word."""
    at_its_time = [other for other in gone if other.start == mine.start]

    def likeness(other: Ingredient) -> tuple[bool, bool, int, int]:
        same_time = mine.start is not None and at_its_time == [other]
        shared = len({*_name(mine)} & {*_name(other)})
        in_text = words_in_common(mine.text, other.text)
        return _name(other) == _name(mine), same_time, shared, in_text

    source = max(gone, key=likeness, default=None)
    if source is None or not any(likeness(source)[:3]):
        return None
    gone.remove(source)
    return source


def _counterpart(
    mine: Ingredient, source: Ingredient | None, lines: dict[int, Ingredient]
) -> int | None:
    """The place of the line for the same thing. "Pork shoulder" may be "boneless pork shoulder"."""
    names = [name for each in (mine, source) if each and (name := _name(each))]
    ranked = [
        (line.text != (source or mine).text, len(_name(line)) - len(name), preference, place)
        for place, line in lines.items()
        for preference, name in enumerate(names)
        # But "1 tbsp oil" must not take the place of "100 ml sesame oil".
        if _name(line)[0 if _is_typed(mine, source) else -len(name) :] == name
    ]
    return min(ranked)[-1] if ranked else None


def _both(
    mine: Ingredient, source: Ingredient | None, line: Ingredient, revised: bool
) -> Ingredient:
    """The new line's amount, with the person's name for the thing.

    An amount that they typed stays, unless they have since `revised` that line of their recipe.
    """
    if (_is_typed(mine, source) and not revised) or (_amount(mine) and not _amount(line)):
        return mine
    words = mine.text[max(mine.text.find(mine.name), 0) :] if _amount(mine) else mine.text
    text = line.text
    if words.casefold() not in text.casefold():
        names = [each.name for each in (source, mine, line) if each]
        found = next(
            filter(None, (re.search(re.escape(x) + r"\w*", text, re.I) for x in names)), None
        )
        if found is None:
            return mine
        rest = text[found.end() :]
        text = text[: found.start()] + words + ("" if words.endswith(rest) else rest)
    moved = source is not None and mine.start != source.start
    return ingredient_of(text, mine.start if moved or line.start is None else line.start)


def _is_typed(mine: Ingredient, source: Ingredient | None) -> bool:
    """Whether its amount is the person's."""
    return bool(_amount(mine)) and (source is None or _amount(mine) != _amount(source))


def _amount(ingredient: Ingredient) -> tuple[object, ...]:
    """Empty if it gives none. A range is only in the text."""
    if ingredient.amount is not None or ingredient.unit:
        return ingredient.amount, ingredient.unit
    return tuple(re.findall(r"\d+", ingredient.text.replace(ingredient.name, "")))


def _invalid(reason: str) -> ConceptreeError:
    return ConceptreeError("invalid_tree", f"The ingredients were not saved: {reason}.")
