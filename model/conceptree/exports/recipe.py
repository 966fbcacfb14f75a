"""A video as a recipe to keep: schema.org's Recipe, which recipe managers import."""

import json
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import IO, Any

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Concept, VideoAnalysis
from conceptree.exports.exportable import Exportable
from conceptree.exports.plain import one_line
from conceptree.language.english import topics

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
    """The name that a person gave it, else its recipe's, else its file's."""
    given = item.title if item.title != item.analysis.source else None
    return one_line(given or video_of(item).title or "") or sentence(item.stem.replace("_", " "))


def method(video: VideoAnalysis) -> list[Concept | str]:
    """The steps, and each one of the recipe that the video skips, after the one it follows."""
    steps: list[Concept | str] = list(video.concepts)
    captions = Counter(step.caption for step in video.concepts)
    missing = Counter(video.unmatched_commentary)
    missing -= captions - (Counter(video.commentary) - missing)  # a person has since placed it
    place = 0
    for text in video.commentary:
        shown = (n for n, x in enumerate(steps) if not isinstance(x, str) and x.caption == text)
        found = next((n for n in shown if n >= place or captions[text] == 1), None)
        if found is None and missing[text]:
            missing[text] -= 1
            steps.insert(place, text)
        place = min(place + 1, len(steps)) if found is None else found + 1
    return steps


def actions_of(step: Concept) -> list[Concept]:
    """All in order, if any says more than the step. A recipe's own line needs only a person's."""
    own = [next(same) for _, same in groupby(step.children, lambda low: low.caption)]
    if step.caption_source == "commentary":
        return [low for low in own if low.caption_source == "user"]
    named = [low for low in own if low.caption_source != "none"]
    news = any(
        x.caption_source == "user" or not topics(x.caption) <= topics(step.caption)
        for x in named
        if x.caption != step.caption
    )
    return named if news else []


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


def _how_to(step: Concept | str) -> dict[str, Any]:
    if isinstance(step, str):
        return {"@type": "HowToStep", "text": one_line(step)}
    caption = one_line(step.caption)
    told = [one_line(low.caption) for low in actions_of(step)]
    actions = "; ".join(action.rstrip(".") for action in told)
    joint = " " if caption.endswith((".", "!", "?", ":")) else ": "
    clip = {"@type": "Clip", "name": caption, "startOffset": step.start, "endOffset": step.end}
    heading = "" if caption in told else caption + joint
    text = f"{heading}{actions}." if told else caption
    return {"@type": "HowToStep", "text": text, "video": clip}
