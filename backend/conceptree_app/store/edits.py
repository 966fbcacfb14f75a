"""A tree as a person sends it, checked and completed. Nothing here touches the database."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Analysis, CaptionSource, Concept
from conceptree.exports.plain import one_line
from conceptree.search.frames import Frames

AnalysisT = TypeVar("AnalysisT", bound=Analysis)

MOST_CONCEPTS = 20_000
_LONGEST_CAPTION = 1000


class EditedConcept(BaseModel):
    """A concept to save. Other fields of a concept may be sent too, and are worked out again."""

    model_config = ConfigDict(allow_inf_nan=False)

    id: str = Field(
        pattern=r"^[^/\x00-\x1f]{1,100}$", description="Any that is unique in the tree."
    )
    start: float = Field(strict=True)
    end: float = Field(strict=True)
    caption: str
    caption_source: CaptionSource | None = Field(
        None,
        description="Only `none` is heeded: it marks a new concept's caption as a placeholder.",
    )
    concept_type: str | None = Field(None, description="If absent, the concept keeps its type.")
    children: list["EditedConcept"] = []


def every_concept(concepts: list[Concept]) -> Iterator[Concept]:
    for high in concepts:
        yield high
        yield from high.children


def named(concept: Concept, names: Mapping[str, str]) -> Concept:
    """The concept under its type's name, unless a person has captioned this one."""
    changes: dict[str, Any] = {"children": [named(child, names) for child in concept.children]}
    if concept.concept_type in names and concept.caption_source != "user":
        changes.update(caption=names[concept.concept_type], caption_source="user")
    return concept.model_copy(update=changes)


def apply_edits(
    sent: list[EditedConcept],
    *,
    model: AnalysisT,
    saved: list[Concept],
    names: Mapping[str, str],
    frames: Frames | None,
) -> AnalysisT:
    """The model's analysis with the sent tree in it, or `invalid_tree`."""
    if not sent:
        raise _invalid("a tree needs at least one concept")
    if sum(1 + len(high.children) for high in sent) > MOST_CONCEPTS:
        raise _invalid(f"a tree may hold {MOST_CONCEPTS:,} concepts at most")
    completer = _Completer(model, saved, names, frames)
    ids = {concept.id for high in sent for concept in (high, *high.children)}
    try:
        concepts = [completer.complete(high) for high in sent]
        for high in concepts:
            high.children = high.children or [_only_child(high, ids)]
        return type(model)(**{**dict(model), "concepts": concepts})
    except ValidationError as error:
        raise _invalid(error.errors()[0]["msg"].removeprefix("Value error, ")) from error


def _invalid(reason: str) -> ConceptreeError:
    return ConceptreeError("invalid_tree", f"The tree was not saved: {reason}.")


def _only_child(high: Concept, taken: set[str]) -> Concept:
    number = 1
    while (child_id := f"{high.id[:90]}.{number}") in taken:
        number += 1
    taken.add(child_id)
    return high.model_copy(update={"id": child_id, "concept_type": ""})


class _Completer:
    """Works out what a client cannot be trusted with, from the concepts that came before."""

    def __init__(
        self, model: Analysis, saved: list[Concept], names: Mapping[str, str], frames: Frames | None
    ) -> None:
        self._model = model
        self._frames = frames
        earlier = [*every_concept(saved), *every_concept(model.concepts)]
        self._by_id = {concept.id: concept for concept in reversed(earlier)}
        self._types = {"", *(concept.concept_type for concept in earlier)}
        self._has_picture = any(concept.key_frame is not None for concept in earlier)
        # A client sends back the captions that it was shown, which may be types' names.
        self._by_caption: dict[str, list[Concept]] = defaultdict(list)
        for concept in earlier:
            self._by_caption[one_line(named(concept, names).caption)].append(concept)
        self._names = names

    def complete(self, sent: EditedConcept) -> Concept:
        start, end = self._position(sent, sent.start), self._position(sent, sent.end)
        before = self._by_id.get(sent.id)
        concept_type = sent.concept_type
        if concept_type is None or concept_type not in self._types:
            concept_type = before.concept_type if before else ""
        caption, source, confidence = self._caption(sent, concept_type)
        same_span = before and (before.start, before.end) == (start, end)
        return Concept(
            id=sent.id,
            start=start,
            end=end,
            caption=caption,
            caption_source=source,
            confidence=confidence,
            concept_type=concept_type,
            children=[self.complete(child) for child in sent.children],
            key_frame=self._key_frame(before, start, end),
            shared_with=before.shared_with if before and same_span else None,
        )

    def _position(self, sent: EditedConcept, value: float) -> float:
        if not 0 <= value <= self._model.length:
            limit = self._model.length
            raise _invalid(f"concept {sent.id} must lie between 0 and the end, {limit}")
        if self._model.unit == "second":
            return value
        if not value.is_integer():
            raise _invalid(f"concept {sent.id} must start and end on a whole ply")
        return int(value)

    def _caption(self, sent: EditedConcept, concept_type: str) -> tuple[str, CaptionSource, float]:
        text = one_line(sent.caption)
        if not text:
            raise _invalid(f"concept {sent.id} needs a caption")
        alike = self._by_caption.get(text, [])
        # The same concept, or else the one that this was split or merged from.
        origin = next((concept for concept in alike if concept.id == sent.id), None) or next(
            (c for c in alike if c.start < sent.end and sent.start < c.end), None
        )
        if origin:
            kept = origin.model_copy(update={"concept_type": concept_type, "children": []})
            if one_line(named(kept, self._names).caption) == text:
                return origin.caption, origin.caption_source, origin.confidence
        if len(text) > _LONGEST_CAPTION:
            raise _invalid(f"concept {sent.id}'s caption is over {_LONGEST_CAPTION} characters")
        # A client that retypes a placeholder may leave its old source in place.
        is_placeholder = sent.caption_source == "none" and sent.id not in self._by_id
        return (text, "none", 0.0) if is_placeholder else (text, "user", 1.0)

    def _key_frame(self, before: Concept | None, start: float, end: float) -> float | None:
        if before and before.key_frame is not None and start <= before.key_frame < end:
            return before.key_frame
        if self._frames and start < end:
            return self._frames.key_frame(start, end)
        return (start + end) / 2 if self._has_picture else None
