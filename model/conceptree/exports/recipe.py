"""A video as a recipe to keep: schema.org's Recipe, which recipe managers import."""

import json
from base64 import b64encode
from collections.abc import Sequence
from typing import IO, Any

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Concept, VideoAnalysis
from conceptree.exports.exportable import Exportable
from conceptree.exports.method import Instruction, method
from conceptree.exports.plain import one_line, warning
from conceptree.language.tokens import tokens

_PICTURE_WIDTH = 480
# JSON reads these the same, and no HTML parser can take them for the end of a script.
_ESCAPED = {ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&"}


def write_recipe(item: Exportable, out: IO[bytes]) -> None:
    out.write(recipe_markup(item, pictures(item, item.analysis.concepts[-1:])).encode() + b"\n")


def recipe_markup(item: Exportable, shown: Sequence[str]) -> str:
    """JSON-LD that is safe inside a script tag. The last picture `shown` stands for the dish."""
    video = video_of(item)
    recipe = {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "name": dish_name(item),
        "recipeYield": video.servings and one_line(video.servings),
        "recipeIngredient": [one_line(each.text) for each in video.ingredients],
        "recipeInstructions": [_how_to(step) for step in method(video)],
        "image": shown[-1] if shown else None,
    }
    given = {key: value for key, value in recipe.items() if value not in (None, "")}
    return json.dumps(given, ensure_ascii=False, indent=1).translate(_ESCAPED)


def video_of(item: Exportable) -> VideoAnalysis:
    assert isinstance(item.analysis, VideoAnalysis)
    return item.analysis


def dish_name(item: Exportable) -> str:
    """The name that a person gave it, else the analysis's title, else its file's."""
    given = item.title if item.title != item.analysis.source else None
    return one_line(given or "") or sentence(video_of(item).title or item.stem.replace("_", " "))


def pictures(item: Exportable, steps: Sequence[Concept]) -> list[str]:
    """A data address for each step; empty where there is no picture to take."""
    from conceptree.media.thumbnails import thumbnails

    seconds = [(s.start + s.end) / 2 if s.key_frame is None else s.key_frame for s in steps]
    try:
        taken = thumbnails(item.required_media(), seconds, _PICTURE_WIDTH)
    except ConceptreeError:
        taken = []
    addresses = [x and f"data:image/jpeg;base64,{b64encode(x).decode()}" for x in taken]
    return [address or "" for address in addresses] or [""] * len(steps)


def sentence(text: str) -> str:
    line = one_line(text)
    return line[:1].upper() + line[1:]


def _how_to(instruction: Instruction) -> dict[str, Any]:
    step, heading, cautions = instruction.step, instruction.text, instruction.cautions
    told = [action.text for action in instruction.actions]
    joint = " " if heading.endswith((".", "!", "?", ":")) else ": "
    actions = "; ".join(action.rstrip(".") for action in told)
    written = step is not None and step.caption_source == "user"
    says_no_more = heading in told or (
        not written and {*tokens(heading)} - {"and"} <= {*tokens(actions)}
    )
    text = f"{'' if says_no_more else heading + joint}{actions}." if told else heading
    # Recipe managers pass over a HowToTip, so a caution goes into the text.
    if further := [*instruction.lines, *map(warning, cautions)]:
        text = " ".join(x if x.endswith((".", "!", "?")) else f"{x}." for x in (text, *further))
    if step is None:
        return {"@type": "HowToStep", "text": text}
    clip = {"@type": "Clip", "name": heading, "startOffset": step.start, "endOffset": step.end}
    return {"@type": "HowToStep", "text": text, "video": clip}
