"""The moments of one analysis that answer a question."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from math import inf, prod
from typing import Literal, NamedTuple

import numpy as np

from conceptree.cooking.pantry import foods_in
from conceptree.core.hierarchy import Analysis, Concept, GameAnalysis, TimedText, VideoAnalysis
from conceptree.search.frames import Frames
from conceptree.search.matching import Match, Matcher, only_gathers
from conceptree.search.question import Question, Words
from conceptree.search.wording import Wording
from conceptree.search.words import coverage, searchable

Clue = Literal["caption", "caution", "speech", "screen", "picture", "title"]

# The chance that a full match of each kind is the answer. A caption from the picture is itself a
# guess, so it counts for less than words that a person said, showed or typed.
_STATED, _MENTIONED, _GUESSED, _SEEN = 0.6, 0.45, 0.3, 0.6
_INHERITED = 0.5  # what a step's caption counts for each of its actions
_UNWORDED = 0.8  # what a picture counts where no word bears it out
_MANY_FOODS = 3  # a video that names so many is taken to name all that it uses
_STILL_MEANT = 15.0  # seconds after a thing was named
_MAIN_THING = 0.4  # of the steps: a thing that so many name is meant in the others too
_NO_ACTION = 0.6  # what a list of ingredients or a greeting counts, beside an action
_LEAD, _PICTURE_LEAD = 2.0, 1.0  # seconds by which a jump comes before its word, or its frame
_SLOWEST = 0.8  # seconds to a word. A line that lasts longer has run on into a pause.
_NEARLY_BEST = 0.85  # of a span's best picture: the first that is so good is where it begins


@dataclass(frozen=True)
class Moment:
    """A place to jump to. `concept` is None in a gap between steps, and for a title."""

    concept: Concept | None
    start: float
    end: float
    time: float
    score: float
    matched: list[Clue]
    text: str | None  # the line that matched
    sure: bool = True  # else it is a guess
    of_the_dish: bool = False  # the question names this video


class _Evidence(NamedTuple):
    sure: bool
    strength: float
    time: float
    text: str | None = None


@dataclass
class _Span:
    """An action, or a gap, and the best evidence of each kind."""

    start: float
    end: float
    step: Concept | None = None
    action: Concept | None = None
    clues: dict[Clue, _Evidence] = field(default_factory=dict)
    names_thing: bool = False
    spoken_for: bool = False  # its words tell an act, or it is mere talk

    def note(self, clue: Clue, evidence: _Evidence) -> None:
        if evidence.strength and evidence[:2] > self.clues.get(clue, (False, 0))[:2]:
            self.clues[clue] = evidence


def find_moments(
    question: Question, analysis: Analysis, frames: Frames | None, title: str = ""
) -> list[Moment]:
    """At most one for each step or gap. The sure ones come first, and of those the best."""
    wording, spans, lines = question.wording, _spans(analysis), timed_lines(analysis)
    told_title = analysis.title if isinstance(analysis, VideoAnalysis) else None
    matcher = Matcher(wording, searchable(title) + searchable(told_title or ""))
    stated = [line.text for _, line in lines]
    texts = [*stated, *(x.caption for step in analysis.concepts for x in (step, *step.children))]
    talks = isinstance(analysis, VideoAnalysis) and any(map(_is_told, analysis.concepts))
    for span in spans:
        action = span.action
        span.spoken_for = talks and (not action or (_is_told(action) and bool(action.concept_type)))
    if spans and wording.possible_in(matcher.title + "".join(map(searchable, texts))):
        _note_words(matcher, lines, spans)
    if frames is not None:
        named = all(x.is_named_in([title, *texts]) for x in wording.things)
        made = any(x.food and not x.food.bought for x in wording.things)  # and may go unnamed
        others = foods_in(" . ".join(stated) if wording.of_food and not (named or made) else "")
        left_out = len(list(islice(others, _MANY_FOODS))) == _MANY_FOODS
        _note_pictures(question, frames, spans, left_out)
    # "The wine" is the white wine only where the video has called it that.
    longer = [thing for thing in wording.things if len(thing.words) > 1 and wording.verb]
    if not all(x.is_named_in(texts, matcher.title) for x in longer) and wording.of_food:
        for span in spans:
            span.clues = {
                k: x._replace(sure=x.sure and k == "picture") for k, x in span.clues.items()
            }
    moments = [_moment(matcher, span, texts) for span in spans if span.clues]
    steps = {x.id: step.id for step in analysis.concepts for x in (step, *step.children)}
    found: dict[str | float, Moment] = {}
    for moment in sorted(moments, key=lambda x: (x.sure, x.score), reverse=True):
        found.setdefault(steps[moment.concept.id] if moment.concept else moment.start, moment)
    return list(found.values())


def titled_moment(wording: Wording, titled: str) -> Moment | None:
    """The start, if a `searchable` title has all the words. The more of it they are, the better."""
    asked = [word for word in wording.content if not (word == wording.verb == "make")]
    if wording.asks or not asked or coverage(asked, titled) < 1:
        return None
    share = min(len(asked) / len(titled.split()), 1)
    score = _STATED + (1 - _STATED) * share**2
    return Moment(None, 0, 0, 0, score, ["title"], None, of_the_dish=True)


def timed_lines(analysis: Analysis) -> list[tuple[Clue, TimedText]]:
    """The words that an analysis holds besides its captions."""
    lines: list[tuple[Clue, TimedText]] = []
    if isinstance(analysis, VideoAnalysis):
        for step in analysis.concepts:
            for caution in step.cautions or ():
                # It leads to its step, even if it is told outside that.
                at = caution.start if step.start <= caution.start < step.end else step.start
                lines.append(("caution", TimedText(start=at, end=at, text=caution.text)))
        lines += [("speech", line) for line in analysis.transcript]
        lines += [("screen", line) for line in analysis.screen_text]
    if isinstance(analysis, GameAnalysis) and (opening := analysis.opening):
        ply, name = max(opening.ply - 1, 0), f"{opening.eco} {opening.name}"
        lines.append(("caption", TimedText(start=ply, end=ply + 1, text=name)))
    return lines


def _note_words(matcher: Matcher, lines: list[tuple[Clue, TimedText]], spans: list[_Span]) -> None:
    starts, named = [span.start for span in spans], list[float]()
    for clue, line in lines:
        # A cook names the pork once, and then says only "season with salt".
        implied = any(0 <= line.start - time < _STILL_MEANT for time in named[-1:])
        match = matcher.match(line.text, implied=implied, caution=clue == "caution")
        if match.strength:
            length = line.end - line.start
            spoken = min(length, _SLOWEST * len(line.text.split()))
            time = line.start + (match.place * spoken if clue == "speech" else length / 2)
            entered = max(time - _LEAD, line.start) if clue == "speech" else line.start
            evidence = _Evidence(match.sure, _MENTIONED * match.strength, entered, line.text)
            span = spans[max(bisect_right(starts, time) - 1, 0)]
            span.note(clue, evidence)
            span.names_thing |= match.names_thing
            named += [line.start if clue != "speech" else time] * match.names_thing
    steps = {span.step.id: span.step for span in spans if span.step}.values()
    naming = {x.id for x in steps if any(matcher.names_thing(y.caption) for y in (x, *x.children))}
    throughout = len(naming) >= max(_MAIN_THING * len(steps), 3)
    made = matcher.wording.of_food and not matcher.wording.of_ingredient
    throughout |= made and len(named) > 1  # as the dough is, once it has been mixed
    last = -inf
    for span in spans:
        if not (span.step and span.action):
            continue
        recent = any(0 <= span.start - time < _STILL_MEANT for time in (last, *named))
        meant = recent or throughout or span.step.id in naming
        own = matcher.match(span.action.caption, implied=meant)
        whole = matcher.match(span.step.caption) if span.step is not span.action else Match()
        sure = own.sure or whole.sure
        parts = ((own, _weight(span.action)), (whole, _INHERITED * _weight(span.step)))
        strength = _either(weight * x.strength for x, weight in parts if x.sure == sure)
        span.note("caption", _Evidence(sure, strength, span.start))
        span.names_thing |= own.names_thing and _weight(span.action) == _STATED
        last = span.end if own.names_thing else last


def _weight(concept: Concept) -> float:
    return _GUESSED if {x.kind for x in concept.evidence or ()} == {"picture"} else _STATED


def _either(chances: Iterable[float]) -> float:
    return 1 - prod(1 - chance for chance in chances)


def _note_pictures(question: Question, frames: Frames, spans: list[_Span], left_out: bool) -> None:
    """Where words match, any likeness adds to them. Elsewhere the picture must be clear."""
    likeness, suggested = question.likeness(frames.vectors), question.suggested_by(frames.vectors)
    for span in spans:
        inside = frames.within(span.start, span.end)
        worded = any(evidence.sure for evidence in span.clues.values())
        counted, sure = suggested[inside], False
        if not worded:
            otherwise = left_out or (span.spoken_for and not question.wording.any_use)
            said: Words = "the thing" if span.names_thing else "nothing"
            shown = question.shown_by(
                frames.vectors[inside], "something else" if otherwise else said
            )
            counted, sure = (shown, True) if shown.any() else (counted, False)
        own = likeness[inside] * (1 if worded else _UNWORDED ** (1 + 2 * left_out) * counted)
        time = float(frames.times[inside][np.argmax(own >= _NEARLY_BEST * own.max())])
        if span.start <= time < span.end:
            strength = _SEEN * min(float(own.max()), 1.2)
            span.note("picture", _Evidence(sure, strength, time - _PICTURE_LEAD))


def _spans(analysis: Analysis) -> list[_Span]:
    """Spans that tile the analysis."""
    spans: list[_Span] = []
    reached: float = 0
    for step in analysis.concepts:
        if step.start > reached:
            spans.append(_Span(reached, step.start))
        spans += [_Span(low.start, low.end, step, low) for low in step.children or [step]]
        reached = step.end
    if analysis.length > reached:
        spans.append(_Span(reached, analysis.length))
    return spans


def _moment(matcher: Matcher, span: _Span, texts: list[str]) -> Moment:
    wording, concept, clues = matcher.wording, span.action, span.clues
    matched = sorted(clues, key=lambda clue: -clues[clue].strength)
    if span.step and concept:
        whole, own = (matcher.match(x.caption).strength for x in (span.step, concept))
        if (
            whole > own
            or (whole == own and len(span.step.children) == 1)
            or matched[0] == "caution"
        ):
            concept = span.step
    # An action that is told starts at its words. Any other caption says only which span.
    told = span.action and _is_told(span.action)
    timed = [clue for clue in matched if clue != "caption" or told] or matched
    time = clues[timed[0]].time
    if timed[0] == "caption" and "speech" in clues:  # a long caption may tell it late
        time = clues["speech"].time
    sure = any(evidence.sure for evidence in clues.values())
    score = _either(x.strength for clue, x in clues.items() if x.sure == sure or clue == "picture")
    idle = span.action is None or only_gathers(span.action.caption)
    if idle and wording.asks != "how much" and wording.act != "gather":
        score *= _NO_ACTION ** (1 + bool(span.step and only_gathers(span.step.caption)))
    titled = [setting.possible_in(matcher.title) for setting in wording.settings]
    has_settings = all(
        in_title or setting.is_named_in(texts)
        for setting, in_title in zip(wording.settings, titled, strict=True)
    )
    # A picture was compared with the whole question, and shows a sink that no word names.
    has_settings |= clues.get("picture", (False,))[0] and not wording.any_use
    return Moment(
        concept=concept,
        start=(concept or span).start,
        end=(concept or span).end,
        time=min(max(time, span.start), span.end),
        score=score,
        matched=matched,
        text=next((text for clue in matched if (text := clues[clue].text)), None),
        sure=has_settings and sure,
        of_the_dish=any(titled) or (matcher.asks_of_the_dish and bool(wording.verb)),
    )


def _is_told(concept: Concept) -> bool:
    return any(evidence.kind == "speech" for evidence in concept.evidence or ())
