"""All that someone needs to do what a video shows, at the scale that they ask for."""

from typing import Literal

from pydantic import Field

from conceptree.cooking.amounts import leading_amount
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import RecipeTimes, Record, TimedText
from conceptree.exports.exportable import Exportable
from conceptree.exports.guide.content import GUESS, Guide, Step, guide_of
from conceptree.exports.guide.pictures import cover_moment, moment_of
from conceptree.exports.plain import one_line, sentence
from conceptree.following.scaling import Phrase, ingredient_phrases, name_words, step_phrases
from conceptree.following.uses import Uses
from conceptree.following.wording import Scale
from conceptree.language.codes import language_of

_MOST_CHARACTERS, _MOST_INGREDIENTS = 300_000, 1000
_MOST_STEPPED = 100  # nobody counts 500 ml up by ones


class ScaledLine(Record):
    """A step's caption, an action or a caution."""

    phrases: list[Phrase]
    guess: bool = Field(description="Whether the model is unsure of it.")


class ScaledIngredient(Record):
    original: str = Field(description="The line before scaling.")
    phrases: list[Phrase]
    unscaled: Literal["no_amount", "unclear"] | None = Field(
        description="Why some or all of it cannot be scaled; else null."
    )


class ScaledYield(Record):
    text: str = Field(examples=["6 dozen cookies"])
    count: int | None = Field(description="Its number at a factor of 1, if it goes up by ones.")
    servings: bool = Field(description="Whether it counts people.")


class ScaledStep(Record):
    caption: ScaledLine
    named: bool = Field(description="False where nothing says what happens.")
    actions: list[ScaledLine]
    cautions: list[ScaledLine]
    ingredients: list[int] = Field(description="The places in `ingredients` of those that it uses.")
    start: float | None = Field(description="Null for a line of the recipe that is not shown.")
    end: float | None
    picture: float | None = Field(description="Its second. Null if a person took it away.")


class Walkthrough(Record):
    """A video's steps and ingredients, scaled. Times and temperatures never are."""

    title: str
    language: str | None = Field(description="Of the steps, where it is known.")
    is_recipe: bool
    picture: float | None = Field(description="The second that stands for the whole.")
    makes: ScaledYield | None
    times: RecipeTimes | None
    ingredients: list[ScaledIngredient]
    steps: list[ScaledStep]


def walkthrough(item: Exportable, scale: Scale) -> Walkthrough:
    """What the card says, in the same words."""
    video, guide = item.video, guide_of(item)
    _require_short(guide)
    names = {word for each in video.ingredients for word in name_words(each.name)}
    uses = Uses(video.ingredients)

    def scaled(text: str, guess: bool = False) -> ScaledLine:
        return ScaledLine(phrases=step_phrases(sentence(text), scale, names), guess=guess)

    def scaled_step(step: Step) -> ScaledStep:
        concept, lines = step.heading.concept, [step.heading, *step.actions]
        caption, *actions = (scaled(line.text, line.note == GUESS) for line in lines)
        return ScaledStep(
            caption=caption,
            named=concept is None or concept.caption_source != "none",
            actions=actions,
            cautions=[scaled(caution) for line in lines for caution in line.cautions],
            ingredients=uses.of(". ".join(line.text for line in lines), concept),
            start=concept.start if concept else None,
            end=concept.end if concept else None,
            picture=moment_of(concept) if concept else None,
        )

    written = [TimedText(start=0, end=0, text=text) for text in video.commentary]
    return Walkthrough(
        title=guide.title,
        language=language_of(written) if written else video.language,
        is_recipe=guide.is_recipe,
        # A dish is finished at the end, where a tutorial has its credits.
        picture=cover_moment(video.concepts if guide.is_recipe else video.concepts[::-1]),
        makes=_yield(one_line(video.servings), scale) if video.servings else None,
        times=video.times,
        ingredients=[_ingredient(text, scale) for text in guide.needs],
        steps=list(map(scaled_step, guide.steps)),
    )


def _require_short(guide: Guide) -> None:
    texts = [*guide.needs, *(x for line in guide.lines() for x in (line.text, *line.cautions))]
    if sum(map(len, texts)) > _MOST_CHARACTERS or len(guide.needs) > _MOST_INGREDIENTS:
        message = (
            f"This is too long to follow: the most is {_MOST_CHARACTERS:,} characters and "
            f"{_MOST_INGREDIENTS:,} ingredients."
        )
        raise ConceptreeError("too_long", message)


def _ingredient(text: str, scale: Scale) -> ScaledIngredient:
    phrases = ingredient_phrases(text, scale)
    roles = {phrase.role for phrase in phrases}
    scaled = ScaledIngredient(original=text, phrases=phrases, unscaled=None)
    if "fixed" in roles or ("amount" not in roles and text[:1].isnumeric()):
        scaled.unscaled = "unclear"
    elif "amount" not in roles:
        scaled.unscaled = "no_amount"
    return scaled


def _yield(servings: str, scale: Scale) -> ScaledYield:
    amount = leading_amount(servings)
    figures = amount.measure.figures if amount else ()
    whole = figures and figures[0] == int(figures[0]) and figures[0] <= _MOST_STEPPED
    text = "".join(phrase.text for phrase in ingredient_phrases(servings, scale))
    if not figures and scale.factor != 1:
        text = f"{scale.factor:.3g} × {text}"
    return ScaledYield(
        text=text,
        count=int(figures[0]) if whole else None,
        servings=bool(amount and amount.end == len(servings) and not amount.measure.unit),
    )
