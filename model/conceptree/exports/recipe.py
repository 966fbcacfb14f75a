"""A video as a recipe to keep: schema.org's Recipe, which recipe managers import."""

from datetime import timedelta
from typing import IO, Any

from isodate import duration_isoformat

from conceptree.core.hierarchy import VideoAnalysis
from conceptree.exports.exportable import Exportable
from conceptree.exports.guide.pictures import (
    COVER_SIDE,
    cover_moment,
    data_address,
    frames_at,
    web_cover,
)
from conceptree.exports.method import Instruction, method
from conceptree.exports.moments import moment_link
from conceptree.exports.plain import json_ld, one_line, warning
from conceptree.language.tokens import tokens


def write_recipe(item: Exportable, out: IO[bytes]) -> None:
    out.write(recipe_markup(item, web_cover(item) or _own_cover(item)).encode() + b"\n")


def recipe_markup(item: Exportable, image: str | None) -> str:
    video = item.video
    times = video.times.model_dump(exclude_none=True) if video.times else {}
    recipe = {
        "name": item.heading,
        "recipeYield": video.servings and one_line(video.servings),
        **{f"{name}Time": duration_isoformat(timedelta(seconds=x)) for name, x in times.items()},
        "recipeIngredient": [one_line(each.text) for each in video.ingredients],
        "recipeInstructions": [_how_to(video, step) for step in method(video)],
        "image": image,
        "url": moment_link(video),
    }
    return json_ld("Recipe", recipe)


def _own_cover(item: Exportable) -> str | None:
    frames = frames_at(item, [cover_moment(item.analysis.concepts)], COVER_SIDE)
    return next(map(data_address, frames.values()), None)


def _how_to(video: VideoAnalysis, instruction: Instruction) -> dict[str, Any]:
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
    link = {"url": url} if (url := moment_link(video, step)) else {}
    return {"@type": "HowToStep", "text": text, "video": clip | link, **link}
