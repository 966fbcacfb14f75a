"""The moments of one analysis that answer a question."""

from bisect import bisect_right
from dataclasses import dataclass, field
from math import prod
from typing import Literal

from conceptree.core.hierarchy import Analysis, Concept, GameAnalysis, TimedText, VideoAnalysis
from conceptree.search.frames import Frames
from conceptree.search.question import Question
from conceptree.search.words import coverage, searchable

Clue = Literal["caption", "speech", "screen", "picture"]

# The chance that a full match of each kind is the answer. A generated caption is itself a guess
# from the picture, so it counts for less than words that a person said, showed or typed.
_STATED, _GUESSED, _SEEN = 0.6, 0.35, 0.8
_INHERITED = 0.9  # so that, of a step's actions, one whose own caption matches comes first
_FAINTEST = 0.04


@dataclass(frozen=True)
class Moment:
    """A place to jump to. `concept` is None in a gap between steps."""

    concept: Concept | None
    start: float
    end: float
    time: float
    score: float
    matched: list[Clue]
    text: str | None  # the line that matched


@dataclass
class _Span:
    """An action, or a gap, and the best evidence of each kind: (strength, second, line)."""

    start: float
    end: float
    step: Concept | None = None
    action: Concept | None = None
    clues: dict[Clue, tuple[float, float, str | None]] = field(default_factory=dict)

    def note(self, clue: Clue, strength: float, time: float, text: str | None = None) -> None:
        if strength > self.clues.get(clue, (_FAINTEST,))[0]:
            self.clues[clue] = (strength, time, text)

    @property
    def score(self) -> float:
        return 1 - prod(1 - strength for strength, _, _ in self.clues.values())


def find_moments(question: Question, analysis: Analysis, frames: Frames | None) -> list[Moment]:
    """At most one for each step or gap, best first."""
    spans = _spans(analysis)
    starts = [span.start for span in spans]
    for span in spans:
        for concept, share in ((span.action, 1), (span.step, _INHERITED)):
            if concept:
                weight = share * (_GUESSED if concept.caption_source == "generated" else _STATED)
                span.note("caption", weight * _match(question, concept.caption), span.start)
    for clue, line in timed_lines(analysis) if spans else []:
        span = spans[max(bisect_right(starts, (line.start + line.end) / 2) - 1, 0)]
        span.note(clue, _STATED * _match(question, line.text), line.start, line.text)
    if frames is not None:
        likeness = question.likeness(frames.vectors)
        for span in spans:
            inside = frames.within(span.start, span.end)
            best = inside.start + int(likeness[inside].argmax())
            if span.start <= frames.times[best] < span.end:
                strength = _SEEN * min(float(likeness[best]), 1.2)
                span.note("picture", strength, float(frames.times[best]))

    found: dict[str | float, Moment] = {}
    for span in sorted((span for span in spans if span.clues), key=lambda span: -span.score):
        found.setdefault(span.step.id if span.step else span.start, _moment(question, span))
    return list(found.values())


def timed_lines(analysis: Analysis) -> list[tuple[Clue, TimedText]]:
    """The words that an analysis holds besides its captions."""
    lines: list[tuple[Clue, TimedText]] = []
    if isinstance(analysis, VideoAnalysis):
        lines += [("speech", line) for line in analysis.transcript]
        lines += [("screen", line) for line in analysis.screen_text]
    if isinstance(analysis, GameAnalysis) and (opening := analysis.opening):
        ply, name = max(opening.ply - 1, 0), f"{opening.eco} {opening.name}"
        lines.append(("caption", TimedText(start=ply, end=ply + 1, text=name)))
    return lines


def _match(question: Question, text: str) -> float:
    # Squared, so that all of a question's words count for much more than some of them.
    return coverage(question.terms, searchable(text)) ** 2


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


def _moment(question: Question, span: _Span) -> Moment:
    concept = span.action
    if span.step and concept:
        lead = _match(question, span.step.caption) - _match(question, concept.caption)
        if lead > 0 or (lead == 0 and len(span.step.children) == 1):
            concept = span.step
    matched = sorted(span.clues, key=lambda clue: -span.clues[clue][0])
    lines = [text for clue in matched if (text := span.clues[clue][2])]
    # A caption says only which span; a line or a frame says when in it.
    timed = [clue for clue in matched if clue != "caption"] or matched
    return Moment(
        concept=concept,
        start=(concept or span).start,
        end=(concept or span).end,
        time=min(max(span.clues[timed[0]][1], span.start), span.end),
        score=span.score,
        matched=matched,
        text=lines[0] if lines else None,
    )
