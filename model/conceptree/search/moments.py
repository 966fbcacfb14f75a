"""The moments of one analysis that answer a question."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import islice
from math import inf, prod
from typing import Literal, NamedTuple

import numpy as np

from conceptree.core.hierarchy import Analysis, Concept, GameAnalysis, TimedText, VideoAnalysis
from conceptree.language.pantry import foods_in
from conceptree.search.frames import Frames
from conceptree.search.question import Question
from conceptree.search.wording import Wording
from conceptree.search.words import coverage, place_of, searchable

Clue = Literal["caption", "caution", "speech", "screen", "picture", "title"]

# The chance that a full match of each kind is the answer. A caption from the picture is itself a
# guess, so it counts for less than words that a person said, showed or typed.
_STATED, _MENTIONED, _GUESSED, _SEEN = 0.6, 0.45, 0.3, 0.8
_INHERITED = 0.7  # so that, of a step's actions, one whose own caption matches comes first
_SUBJECT_ALONE = 0.5  # of a full match
_UNWORDED = 0.8  # what a picture counts where no word bears it out
_MANY_FOODS = 3
_STILL_MEANT = 10.0  # seconds after a thing was named
_NO_OBJECT = re.compile(r"(\w+) (?:with|it|them)\b")
_STATE = re.compile(r"\b(?:of|the|some) \w+ed\b")  # nothing is crushed in "the crushed tomatoes"
_LISTED = 0.6  # what "get the eggs" counts, beside their use
_LEAD, _PICTURE_LEAD = 2.0, 1.0  # seconds by which a jump comes before its word, or its frame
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


class _Match(NamedTuple):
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
    clues: dict[Clue, _Match] = field(default_factory=dict)

    def note(self, clue: Clue, match: _Match) -> None:
        if match.strength > self.clues.get(clue, (0,))[0]:
            self.clues[clue] = match

    @property
    def score(self) -> float:
        listed = self.action and self.action.caption.startswith("get ")
        return (_LISTED if listed else 1) * (1 - prod(1 - x.strength for x in self.clues.values()))


def find_moments(question: Question, analysis: Analysis, frames: Frames | None) -> list[Moment]:
    """At most one for each step or gap, best first."""
    wording, spans, lines = question.wording, _spans(analysis), timed_lines(analysis)
    stated = " . ".join(line.text for _, line in lines)
    captions = (x.caption for step in analysis.concepts for x in (step, *step.children))
    if worded := spans and wording.possible_in(searchable(" ".join([stated, *captions]))):
        _note_words(wording, lines, spans)
    if frames is not None:
        others = islice(foods_in(stated if wording.gets_named and not worded else ""), _MANY_FOODS)
        _note_pictures(question, frames, spans, unnamed=len(list(others)) == _MANY_FOODS)
    found: dict[str | float, Moment] = {}
    for span in sorted((span for span in spans if span.clues), key=lambda span: -span.score):
        found.setdefault(span.step.id if span.step else span.start, _moment(wording, span))
    return list(found.values())


def titled_moment(question: Question, titled: str) -> Moment | None:
    """The start, if a `searchable` title has all the words. The more of it they are, the better."""
    wording = question.wording
    if wording.asks_when or coverage(wording.content, titled) < 1:
        return None
    share = min(len(wording.content) / len(titled.split()), 1)
    return Moment(None, 0, 0, 0, _STATED + (1 - _STATED) * share**2, ["title"], None)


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


def _note_words(wording: Wording, lines: list[tuple[Clue, TimedText]], spans: list[_Span]) -> None:
    starts = [span.start for span in spans]
    for span in spans:
        for concept, share in ((span.action, 1), (span.step, _INHERITED)):
            if concept:
                guessed = {x.kind for x in concept.evidence or ()} == {"picture"}
                weight = share * (_GUESSED if guessed else _STATED)
                span.note("caption", _Match(weight * _match(wording, concept.caption), span.start))
    for clue, line in lines:
        if strength := _MENTIONED * _match(wording, line.text):
            into = place_of(wording.subject, line.text) if clue == "speech" else 0.5
            time = line.start + into * (line.end - line.start)
            entered = max(time - _LEAD, line.start) if clue == "speech" else line.start
            span = spans[max(bisect_right(starts, time) - 1, 0)]
            span.note(clue, _Match(strength, entered, line.text))
    # A cook names the pork once, and then says only "season with salt".
    verbs = [verb for verb in wording.verbs if not coverage([verb], " add ")]
    named = -inf
    for span in spans:
        if span.clues:
            named = span.end
        elif verbs and span.action and span.start - named < _STILL_MEANT:
            done = coverage(verbs, searchable(" ".join(_NO_OBJECT.findall(span.action.caption))))
            span.note("caption", _Match(_MENTIONED * done, span.start))


def _note_pictures(question: Question, frames: Frames, spans: list[_Span], unnamed: bool) -> None:
    """Where words match, any likeness adds to them. Elsewhere the picture must be clear."""
    likeness, shown = question.likeness(frames.vectors), question.shown_by(frames.vectors, unnamed)
    for span in spans:
        inside = frames.within(span.start, span.end)
        own = likeness[inside] * (1 if span.clues else _UNWORDED * shown[inside])
        time = float(frames.times[inside][np.argmax(own >= _NEARLY_BEST * own.max())])
        if span.start <= time < span.end:
            span.note("picture", _Match(_SEEN * min(float(own.max()), 1.2), time - _PICTURE_LEAD))


def _match(wording: Wording, text: str) -> float:
    if not (subject := wording.subject_in(text)):
        return 0
    rest = coverage(wording.rest, searchable(_STATE.sub("", text)))
    return subject * (_SUBJECT_ALONE + (1 - _SUBJECT_ALONE) * rest)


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


def _moment(wording: Wording, span: _Span) -> Moment:
    concept = span.action
    if span.step and concept:
        lead = _match(wording, span.step.caption) - _match(wording, concept.caption)
        if lead > 0 or (lead == 0 and len(span.step.children) == 1):
            concept = span.step
    matched = sorted(span.clues, key=lambda clue: -span.clues[clue].strength)
    if matched[0] == "caution":
        concept = span.step
    lines = [text for clue in matched if (text := span.clues[clue].text)]
    # An action that is told starts at its words. Any other caption says only which span.
    told = span.action and any(x.kind == "speech" for x in span.action.evidence or ())
    timed = [clue for clue in matched if clue != "caption" or told] or matched
    return Moment(
        concept=concept,
        start=(concept or span).start,
        end=(concept or span).end,
        time=min(max(span.clues[timed[0]].time, span.start), span.end),
        score=span.score,
        matched=matched,
        text=lines[0] if lines else None,
    )
