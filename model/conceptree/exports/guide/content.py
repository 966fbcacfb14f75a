"""What the card and the Markdown both say, in the order in which they say it."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from conceptree.core.hierarchy import Concept, VideoAnalysis
from conceptree.exports.exportable import Exportable
from conceptree.exports.guide.pictures import COVER_SIDE, differ, frames_at, moment_of
from conceptree.exports.method import Instruction, method
from conceptree.exports.moments import moment_link
from conceptree.exports.plain import clock, one_line, sentence

GUESS = "a guess"
_SURE = 0.5  # more likely right than wrong
_SCREEN_SIDE = 1920  # pixels: a whole screen, so that its smallest text can be read
_MOST_PICTURES = 200  # about 40 MB. A longer guide has one for each step, and those chosen.


@dataclass
class Line:
    """A step's heading or one of its actions, with what is shown under it."""

    number: str
    text: str
    concept: Concept | None = None
    note: str = ""
    cautions: list[str] = field(default_factory=list)
    moment: float | None = None
    picture: bytes | None = None


@dataclass
class Step:
    heading: Line
    actions: list[Line]
    link: str | None = None  # to its moment at the source

    @property
    def when(self) -> str:
        step = self.heading.concept
        return f"{clock(step.start)} – {clock(step.end)}" if step else "Not found in the video"


@dataclass
class Guide:
    """A recipe has a small picture for each step, and any other guide a large one for an action."""

    title: str
    is_recipe: bool
    facts: list[str]
    needs: list[str]
    steps: list[Step]

    @property
    def needs_heading(self) -> str:
        return "Ingredients" if self.is_recipe else "What you need"

    def lines(self) -> Iterator[Line]:
        for step in self.steps:
            yield step.heading
            yield from step.actions


def is_recipe(video: VideoAnalysis) -> bool:
    """Unless it is known not to be cooking. A pasted text that gives servings overrules that."""
    return bool(video.servings) or all(notice.code != "not_cooking" for notice in video.warnings)


def guide_of(item: Exportable) -> Guide:
    """Without pictures, which take a decoder."""
    video, cooking = item.video, is_recipe(item.video)
    steps = [_step(str(n), each, cooking) for n, each in enumerate(method(video), 1)]
    for step in steps:
        step.link = moment_link(video, step.heading.concept) if step.heading.concept else None
    facts = [f"{len(steps)} step{'' if len(steps) == 1 else 's'}", clock(video.length)]
    times = video.times.model_dump(exclude_none=True) if video.times else {}
    facts[:0] = [f"{name.title()} {_duration(seconds)}" for name, seconds in times.items()]
    if video.servings:
        verb = "Makes" if video.servings[-1].isalpha() else "Serves"
        facts.insert(0, f"{verb} {one_line(video.servings)}")
    needs = [one_line(each.text) for each in video.ingredients]
    return Guide(item.heading, cooking, facts, needs, steps)


def illustrated(item: Exportable) -> Guide:
    guide = guide_of(item)
    by_action = not guide.is_recipe and sum(1 for _ in guide.lines()) <= _MOST_PICTURES
    done = set()
    for step in guide.steps:
        # Lines of a recipe that share a step share its picture, which is shown once.
        if (concept := step.heading.concept) and concept.id not in done:
            done.add(concept.id)
            _choose_moments(step, concept, by_action, guide.is_recipe)
    side = COVER_SIDE if guide.is_recipe else _SCREEN_SIDE
    frames = frames_at(item, (line.moment for line in guide.lines()), side)
    last = None
    for line in guide.lines():
        if line.moment is not None and (frame := frames.get(line.moment)):
            chosen = line.concept is not None and line.concept.picture is not None
            if chosen or guide.is_recipe or last is None or differ(last, frame):
                line.picture = last = frame
    return guide


def _duration(seconds: int) -> str:
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min".removeprefix("0 h ").removesuffix(" 0 min")


def _choose_moments(step: Step, concept: Concept, by_action: bool, cooking: bool) -> None:
    """A person's choice for a step stands in for every picture in it that they did not choose."""
    listed = [(line, line.concept) for line in step.actions if line.concept]
    choices = [action for action in concept.children if action.picture is not None]
    if concept.picture is None and choices and not listed:
        step.heading.concept = concept = concept.model_copy(update={"picture": choices[0].picture})
    each_has_one = by_action and concept.picture is None
    for line, action in listed:
        if each_has_one or action.picture is not None:
            line.moment = moment_of(action, while_told=not cooking)
    if not (each_has_one and listed):
        at = moment_of(concept)
        hidden = at is not None and any(
            each.picture == "none" and each.start <= at < each.end for each in choices
        )
        step.heading.moment = None if hidden and concept.picture is None else at


def _step(number: str, instruction: Instruction, cooking: bool) -> Step:
    heading = _line(number, instruction.text, instruction.step)
    told = instruction.actions
    # "Now let us check the result" gave the heading, and is nothing to do by itself.
    announced = not cooking and told and sentence(told[0].text) == heading.text
    told = told[1:] if announced and told[0].concept.picture is None else told
    actions = [_line(f"{number}.{n}", *each) for n, each in enumerate(told, 1)]
    starts = [action.concept.start for action in told]
    for caution in instruction.cautions:
        # "Do not use this one" is clear only beside the action that it was said of.
        during = actions and not cooking
        line = actions[max(bisect_right(starts, caution.start) - 1, 0)] if during else heading
        line.cautions.append(one_line(caution.text))
    note = "in the recipe" if cooking else "in the written steps"
    for text in instruction.lines:
        actions.append(Line(f"{number}.{len(actions) + 1}", sentence(text), note=note))
    return Step(heading, actions)


def _line(number: str, text: str, concept: Concept | None) -> Line:
    """A caption that the model wrote is a guess unless it is sure, and has words to go by."""
    sure = concept is None or concept.caption_source != "generated"
    if concept and concept.confidence >= _SURE:
        sure = sure or any(each.kind != "picture" for each in concept.evidence or [])
    return Line(number, sentence(text), concept, "" if sure else GUESS)
