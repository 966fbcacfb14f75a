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
    stands_for: list[str] = field(default_factory=list)  # these lines of the recipe


def method(video: VideoAnalysis) -> list[Instruction]:
    """The steps. A line of the recipe that is none goes in its step, or after the line before."""
    recipe = Counter(video.commentary)
    missing = Counter(video.unmatched_commentary) & recipe
    # A person has since placed it.
    missing -= Counter(step.caption for step in video.concepts) - (recipe - missing)
    instructions = []
    for step in _without_repeats(video.concepts, recipe):
        displaced = Counter(x for x in _cited(step) if x != _own_words(step)) & missing
        missing -= displaced
        instructions += _instructions(step, [*displaced.elements()], video.commentary)
    place = 0
    for text in video.commentary:
        shown = [n for n, each in enumerate(instructions) if text in each.stands_for]
        found = next((n for n in shown if n >= place or recipe[text] == 1), None)
        if found is None and missing[text]:
            missing[text] -= 1
            instructions.insert(place, Instruction(one_line(text)))
        place = min(place + 1, len(instructions)) if found is None else found + 1
    return instructions


def _own_words(step: Concept) -> str:
    return step.own_caption or step.caption


def _cited(step: Concept) -> list[str]:
    return [each.text for each in step.evidence or () if each.kind == "recipe"]


def _instructions(step: Concept, displaced: list[str], recipe: list[str]) -> list[Instruction]:
    """One, unless the step is a line of the recipe and holds others, which may come before it."""
    lines = (x for x in [_own_words(step), *_cited(step)] if x in recipe and x not in displaced)
    if (own := next(lines, None)) is None:
        return [_instruction(step, displaced, None)]
    shared = [Instruction(one_line(line), step, stands_for=[line]) for line in displaced]
    shared.append(_instruction(step, [own] if step.own_caption == own else [], own))
    return sorted(shared, key=lambda each: recipe.index(each.stands_for[0]))


def _without_repeats(steps: list[Concept], recipe: Counter[str]) -> list[Concept]:
    """A line whose step was split, or cut around another, is still to be done only once."""
    kept: list[Concept] = []
    places: dict[str, list[int]] = {}
    for step in steps:
        line = next(iter(_cited(step)), _own_words(step))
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


def _instruction(step: Concept, lines: list[str], own_line: str | None) -> Instruction:
    # A recipe's line is whole without the model's actions, and so is a person's wording of one.
    chapter = any(x.kind == "chapter" for x in step.evidence or ())
    only_own_actions = own_line or (step.caption_source == "commentary" and not chapter)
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
    for line in lines:  # a person gave those too
        own = [x.caption_source == "user" for x in actions]
        texts[1:] = with_own_figures([(line, True), *zip(texts[1:], own, strict=True)])[1:]
    told = list(map(Action, texts[1:], actions))
    stands_for = [own_line] if own_line else lines
    return Instruction(
        texts[0], step, told, [*map(one_line, lines)], step.cautions or [], stands_for
    )


def _told(action: Concept) -> tuple[str, list[float]]:
    """The same for the halves of one action, but not for one that is told a second time."""
    return action.caption, [x.start for x in action.evidence or () if x.kind == "speech"]
