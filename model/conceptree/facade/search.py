"""Searching many analyses: what an index keeps of each, and how a question or a concept fits."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from conceptree.activities.names import is_placeholder, name_key
from conceptree.activities.types import acts_on_things, is_worded, shared_activity, type_of
from conceptree.core.hierarchy import Analysis, Concept
from conceptree.language.english import stems
from conceptree.search.frames import Frames, Vectors, quantize, unit
from conceptree.search.moments import Clue, Moment, find_moments, timed_lines, titled_moment
from conceptree.search.question import ENCODER, Question, ask
from conceptree.search.words import coverage, searchable

__all__ = [
    "ENCODER",
    "Card",
    "Clue",
    "Frames",
    "Likeness",
    "Moment",
    "Question",
    "Vectors",
    "ask",
    "find_moments",
    "fit_of_words",
    "indexed_vector",
    "indexed_words",
    "likeness",
    "searchable",
    "titled_moment",
    "unit",
]

Likeness = Literal["picture", "concept_type", "caption"]

_SAME_ACTIVITY = 0.5  # more than this of both types: "add salt and oil" is not "add salt and rum"
# Cosines between SigLIP pictures: any two kitchens reach the first, the same footage the second.
_UNRELATED, _SAME_FOOTAGE = 0.65, 0.97


class Card(NamedTuple):
    """A concept, with the caption that people see."""

    concept_id: str
    level: str
    scope: str
    concept_type: str
    caption: str


def indexed_words(analysis: Analysis) -> str:
    """All that is said or written on screen, `searchable`."""
    return searchable(" ".join(line.text for _, line in timed_lines(analysis)))


def indexed_vector(frames: Frames, concept: Concept) -> bytes:
    """What it looks like, at a byte a number."""
    return quantize(frames.pooled(concept.start, concept.end)).tobytes()


def fit_of_words(
    question: Question, cards: Iterable[Card], title: str, captions: str, words: str
) -> float:
    """How likely an analysis is to answer, judged from its `searchable` texts alone."""
    wording = question.wording
    asked = {(wording.act, thing.name) for thing in wording.things} or {(wording.act, "")}
    typed = any(not asked.isdisjoint(acts_on_things(card.concept_type)) for card in cards)
    titled = any(x.possible_in(title) for x in wording.things + wording.settings)
    return 3 * titled + typed + sum(coverage(wording.content, x) for x in (captions, words))


def likeness(this: Card, other: Card, cosine: float, video: bool) -> tuple[float, list[Likeness]]:
    """A score, which is 0 for another activity, and what matched. `cosine` is their pictures'."""
    if not (strengths := _strengths(this, other, cosine, video)):
        return 0, []
    looks = min(max((cosine - _UNRELATED) / (1 - _UNRELATED), 0), 1)
    score = 0.6 * max(strengths.values()) + 0.3 * looks + 0.1 * (other.level == this.level)
    return score, list(strengths)


def _strengths(this: Card, other: Card, cosine: float, video: bool) -> dict[Likeness, float]:
    """A like picture is not enough, since one kitchen looks the same whatever is done in it."""
    strengths: dict[Likeness, float] = {}
    same_type = (this.scope, this.concept_type) == (other.scope, other.concept_type)
    same_type = same_type and bool(this.concept_type)
    # Typing every caption of a library would be slow, so one with no such type needs a reason.
    reason = is_worded(other.concept_type) or same_type or cosine >= _SAME_FOOTAGE
    if video and not (reason or stems(this.caption) & stems(other.caption)):
        return {}
    ours, theirs = (_worded(this), _worded(other)) if video else ("", "")
    both_tell = _names_a_thing(ours) and _names_a_thing(theirs)
    if both_tell:
        if (shared := shared_activity(ours, theirs)) <= _SAME_ACTIVITY:
            return {}
        strengths["caption"] = shared
    elif not video and name_key(this.caption) == name_key(other.caption):
        strengths["caption"] = 1
    # A video's type that a checkpoint numbered is a mere cluster, unless the captions agree.
    if same_type:
        same_name = this.caption == other.caption and not is_placeholder(this.caption)
        if both_tell or same_name or not (video and this.scope):
            strengths["concept_type"] = 1
    if cosine >= _SAME_FOOTAGE:
        strengths["picture"] = 1
    return strengths


def _worded(card: Card) -> str:
    return card.concept_type if is_worded(card.concept_type) else type_of(card.caption, "high")


def _names_a_thing(concept_type: str) -> bool:
    return any(thing for _, thing in acts_on_things(concept_type))
