"""A person's corrections to a video's ingredients. Nothing here touches the database."""

from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, Field

from conceptree.cooking.amounts import ingredient_of
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Analysis, Ingredient, VideoAnalysis
from conceptree.exports.plain import one_line
from conceptree_app.store.corrections import Answer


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

    Fills in `new.dropped`, since a later answer may bring back what this one lacks.
    """
    before, after = ingredients_of(old.result), ingredients_of(new.result)
    if saved is None:
        return None
    texts, kept = {each.text for each in before}, {each.text for each in saved}
    own = [each for each in saved if each.text not in texts or each.text in old.written]
    own += [each for each in saved if each not in before and each not in own]  # moved in time
    new.written = [each.text for each in own]
    gone = {each.name.casefold() for each in before if each.text not in kept}
    new.dropped = sorted(gone.union(old.dropped))
    mine = {each.name.casefold() for each in own}
    rest = [each for each in after if each.name.casefold() not in mine.union(new.dropped)]
    places = {each.name.casefold(): n for n, each in enumerate(after)}
    return sorted(rest + own, key=lambda each: places.get(each.name.casefold(), len(places)))


def _invalid(reason: str) -> ConceptreeError:
    return ConceptreeError("invalid_tree", f"The ingredients were not saved: {reason}.")
