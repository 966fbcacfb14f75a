"""A video's steps as instructions to follow: all that is told or given, once, and in order."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from conceptree.core.hierarchy import Caution, Concept, VideoAnalysis
from conceptree.exports.figures import with_own_figures
from conceptree.exports.plain import one_line


class Action(NamedTuple):
    text: str
    concept: Concept


@dataclass
class Instruction:
    """A step. Without a `step`, it is a line of the recipe that has no time in the video."""

    text: str
    step: Concept | None = None
    actions: list[Action] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # the recipe's that fall under another caption
    cautions: list[Caution] = field(default_factory=list)


def method(video: VideoAnalysis) -> list[Instruction]:
    """The steps. A line of the recipe that is none goes in its step, or after the line before."""
    recipe = Counter(video.commentary)
    missing = Counter(video.unmatched_commentary) & recipe
    # A person has since placed it.
    missing -= Counter(step.caption for step in video.concepts) - (recipe - missing)
    instructions = []
    for step in _without_repeats(video.concepts, recipe):
        cited = [x.text for x in step.evidence or () if x.kind == "recipe"]
        lines = [step.own_caption] if step.own_caption and step.own_caption in recipe else []
        displaced = Counter(x for x in cited if x != _own_words(step)) & missing
        missing -= displaced
        # A recipe's line is whole without the model's actions, and so is a person's wording of one.
        chapter = any(x.kind == "chapter" for x in step.evidence or ())
        given = step.caption_source == "commentary" or len(cited) > displaced.total()
        given = given and not chapter
        instructions.append(_instruction(step, [*lines, *displaced.elements()], given))
    place = 0
    for text in video.commentary:
        shown = [n for n, each in enumerate(instructions) if each.step and _has(each.step, text)]
        found = next((n for n in shown if n >= place or recipe[text] == 1), None)
        if found is None and missing[text]:
            missing[text] -= 1
            instructions.insert(place, Instruction(one_line(text)))
        place = min(place + 1, len(instructions)) if found is None else found + 1
    return instructions


def _own_words(step: Concept) -> str:
    return step.own_caption or step.caption


def _has(step: Concept, line: str) -> bool:
    cited = (x.text for x in step.evidence or () if x.kind == "recipe")
    return line == _own_words(step) or line in cited


def _without_repeats(steps: list[Concept], recipe: Counter[str]) -> list[Concept]:
    """A line whose step was split, or cut around another, is still to be done only once."""
    kept: list[Concept] = []
    places: dict[str, list[int]] = {}
    for step in steps:
        line = next((x.text for x in step.evidence or () if x.kind == "recipe"), _own_words(step))
        earlier = places.setdefault(line, [])
        if not 0 < recipe[line] <= len(earlier) or kept[earlier[-1]].caption != step.caption:
            earlier.append(len(kept))
            kept.append(step)
            continue
        first = kept[earlier[-1]]
        more = [x for x in step.evidence or () if x.text != line]
        kept[earlier[-1]] = first.model_copy(
            update={
                "end": step.end if earlier[-1] == len(kept) - 1 else first.end,
                "children": first.children + step.children,
                "evidence": [*(first.evidence or ()), *more],
                "cautions": [*(first.cautions or ()), *(step.cautions or ())],
            }
        )
    return kept


def _instruction(step: Concept, lines: list[str], only_own_actions: bool) -> Instruction:
    actions: list[Concept] = []
    for action in step.children:
        wanted = action.caption_source == "user" or not only_own_actions
        again = actions and _told(actions[-1]) == _told(action)
        if wanted and action.caption_source != "none" and not again:
            actions.append(action)
    if [action.caption for action in actions] == [step.caption]:
        actions = []
    concepts = [step, *actions]
    texts = with_own_figures([(one_line(x.caption), x.caption_source == "user") for x in concepts])
    told = list(map(Action, texts[1:], actions))
    return Instruction(texts[0], step, told, list(map(one_line, lines)), step.cautions or [])


def _told(action: Concept) -> tuple[str, list[float]]:
    """The same for the halves of one action, but not for one that is told a second time."""
    return action.caption, [x.start for x in action.evidence or () if x.kind == "speech"]
