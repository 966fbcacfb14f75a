"""A tree as a person sends it, checked and completed. Nothing here touches the database."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Analysis, CaptionSource, Caution, Concept, Level
from conceptree.exports.plain import one_line
from conceptree.facade.search import Frames
from conceptree.facade.wording import is_worded, type_of
from conceptree_app.store.concept_types.type_names import TypeNames
from conceptree_app.store.editing.cautions import edit_cautions

AnalysisT = TypeVar("AnalysisT", bound=Analysis)
_Seen = tuple[Literal["shown", "under a name"], str]

MOST_CONCEPTS = 20_000
_LONGEST_CAPTION = 1000
_MOST_CAUTIONS = 2000
_REGENERATED = 0.5  # the confidence of a wording that was not the first choice


class EditedCaution(BaseModel):
    """A caution to save. It goes to the step in which it is told."""

    model_config = ConfigDict(allow_inf_nan=False)

    text: str = Field(examples=["do not use ice"])
    start: float = Field(strict=True)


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
    regenerated: bool = Field(
        False, description="A new `caption` is one of the model's other wordings, and not your own."
    )
    type_name: str | None = Field(
        None, description="As it was read. A `caption` that still equals it is not your own."
    )
    own_caption: str | None = Field(None, description="As it was read.")
    cautions: list[EditedCaution] | None = Field(
        None, description="If absent, they stay as they are. Send `[]` to remove a step's last one."
    )
    picture: Annotated[float, Field(strict=True)] | Literal["none"] | None = Field(
        None,
        description="Any second of the video, `none`, or null for the model's choice. "
        "If absent, it stays as it is.",
    )
    children: list["EditedConcept"] = []


def every_concept(concepts: list[Concept]) -> Iterator[Concept]:
    for high in concepts:
        yield high
        yield from high.children


def apply_edits(
    sent: list[EditedConcept],
    *,
    model: AnalysisT,
    saved: list[Concept],
    names: TypeNames,
    frames: Frames | None,
) -> AnalysisT:
    """The model's analysis with the sent tree in it, or `invalid_tree`."""
    if not sent:
        raise _invalid("a tree needs at least one concept")
    if sum(1 + len(high.children) for high in sent) > MOST_CONCEPTS:
        raise _invalid(f"a tree may hold {MOST_CONCEPTS:,} concepts at most")
    completer, numbers = _Completer(model, saved, names), count(2)
    ids = {concept.id for high in sent for concept in (high, *high.children)}
    try:
        concepts = [completer.complete(high) for high in sent]
        for high in concepts:
            high.children = high.children or [_only_child(high, ids, numbers)]
        edited = type(model)(**{**dict(model), "concepts": concepts})
    except ValidationError as error:
        raise _invalid(error.errors()[0]["msg"].removeprefix("Value error, ")) from error
    edited.concepts = edit_cautions(edited.concepts, saved or model.concepts)
    if sum(len(step.cautions or ()) for step in edited.concepts) > _MOST_CAUTIONS:
        raise _invalid(f"a tree may hold {_MOST_CAUTIONS:,} cautions at most")
    # Only now, since spans that overlap would have the same frames read again and again.
    set_key_frames(edited.concepts, model, frames)
    return edited


def set_key_frames(concepts: list[Concept], model: Analysis, frames: Frames | None) -> None:
    """Give a key frame to each concept that has none within its span, unless a person chose."""
    has_picture = any(concept.key_frame is not None for concept in every_concept(model.concepts))
    for concept in every_concept(concepts):
        start, end = concept.start, concept.end
        if concept.picture is not None:
            concept.key_frame = None if concept.picture == "none" else concept.picture
        elif concept.key_frame is None or not start <= concept.key_frame < end:
            middle = (start + end) / 2 if has_picture else None
            concept.key_frame = frames.key_frame(start, end) if frames else middle


def _invalid(reason: str) -> ConceptreeError:
    return ConceptreeError("invalid_tree", f"The tree was not saved: {reason}.")


def _only_child(high: Concept, taken: set[str], numbers: Iterator[int]) -> Concept:
    child_id = f"{high.id[:90]}.1"
    while child_id in taken:
        child_id = f"{high.id[:90]}.{next(numbers)}"
    taken.add(child_id)
    return high.model_copy(update={"id": child_id, "concept_type": "", "picture": None})


class _Completer:
    """Works out what a client cannot be trusted with, from the concepts that came before."""

    def __init__(self, model: Analysis, saved: list[Concept], names: TypeNames) -> None:
        self._model = model
        self._names = names
        earlier = [*every_concept(saved), *every_concept(model.concepts)]
        self._cautions = {(x.text, x.start) for c in earlier for x in c.cautions or ()}
        self._by_id = {concept.id: concept for concept in reversed(earlier)}
        self._key_frames = {c.id: c.key_frame for c in every_concept(model.concepts)}
        self._by_id_and_caption = {
            (c.id, seen): c for c in reversed(earlier) for seen in self._ways_seen(c)
        }
        # Within one level of one tree, concepts are in order and never overlap.
        self._levels: list[dict[_Seen, list[Concept]]] = []
        for tree in (saved, model.concepts):
            for level in (tree, [low for high in tree for low in high.children]):
                self._levels.append(defaultdict(list))
                for concept in level:
                    for seen in self._ways_seen(concept):
                        self._levels[-1][seen].append(concept)

    def _ways_seen(self, concept: Concept) -> tuple[_Seen, _Seen]:
        """A client sends back the captions that it was shown, which may be types' names."""
        shown = self._names.name_of(concept) or concept.caption
        return ("shown", one_line(shown)), ("under a name", one_line(concept.caption))

    def complete(self, sent: EditedConcept, level: Level = "high") -> Concept:
        start, end = self._position(sent, sent.start), self._position(sent, sent.end)
        before = self._by_id.get(sent.id)
        origin = self._origin(sent)
        caption, source, confidence = self._caption(sent, origin)
        if self._model.kind == "chess":  # a game's types are its moves, whatever they are called
            concept_type = kept.concept_type if (kept := before or origin) else ""
        elif origin and (not is_worded(origin.concept_type) or origin.concept_type[0] == level[0]):
            concept_type = origin.concept_type
        else:
            concept_type = type_of(caption, level, stated=source != "none")
        same_span = before and (before.start, before.end) == (start, end)
        cautions = [self._caution(sent, each) for each in sent.cautions or ()]
        worked_out = {
            "id": sent.id,
            "start": start,
            "end": end,
            "caption": caption,
            "caption_source": source,
            "confidence": confidence,
            "concept_type": concept_type,
            "children": [self.complete(child, "low") for child in sent.children],
            "cautions": None if sent.cautions is None else cautions,
            "key_frame": self._models_key_frame(before),
            "picture": self._picture(sent, before),
            "shared_with": before.shared_with if before and same_span else None,
        }
        if source == "user":
            worked_out["evidence"] = None  # it bore out the model's words, not these
        return Concept.model_validate(dict(origin or before or {}) | worked_out)

    def _origin(self, sent: EditedConcept) -> Concept | None:
        """The concept whose caption this is: itself, or what it was split or merged from."""
        seen: _Seen = "shown", one_line(sent.caption)
        if sent.own_caption and sent.caption == sent.type_name:  # which may have changed since
            seen = "under a name", one_line(sent.own_caption)
        if same := self._by_id_and_caption.get((sent.id, seen)):
            return same
        for level in self._levels:
            alike = level.get(seen, [])
            at = bisect_right(alike, sent.start, key=lambda concept: concept.end)
            if at < len(alike) and alike[at].start < sent.end:
                return alike[at]
        return None

    def _position(self, sent: EditedConcept, value: float) -> float:
        if not 0 <= value <= self._model.length:
            limit = self._model.length
            raise _invalid(f"concept {sent.id} must lie between 0 and the end, {limit}")
        if self._model.unit == "second":
            return value
        if not value.is_integer():
            raise _invalid(f"concept {sent.id} must start and end on a whole ply")
        return int(value)

    def _models_key_frame(self, before: Concept | None) -> float | None:
        if before and before.picture is not None:
            return self._key_frames.get(before.id)
        return before.key_frame if before else None

    def _picture(self, sent: EditedConcept, before: Concept | None) -> float | str | None:
        if "picture" not in sent.model_fields_set:
            return before.picture if before else None
        if isinstance(sent.picture, float):
            if all(second is None for second in self._key_frames.values()):
                raise _invalid(f"concept {sent.id} cannot have a picture, as the file has none")
            if not 0 <= sent.picture <= (end := self._model.length):
                raise _invalid(f"concept {sent.id}'s picture must lie between 0 and the end, {end}")
        return sent.picture

    def _caution(self, sent: EditedConcept, caution: EditedCaution) -> Caution:
        if (caution.text, caution.start) in self._cautions:
            return Caution(text=caution.text, start=caution.start)
        if self._model.kind != "video":
            raise _invalid("a game has no cautions")
        text, length = one_line(caution.text), self._model.length
        if not 0 < len(text) <= _LONGEST_CAPTION or not 0 <= caution.start <= length:
            raise _invalid(
                f"a caution of concept {sent.id} needs a text of 1 to {_LONGEST_CAPTION} "
                f"characters, and a start between 0 and {length}"
            )
        return Caution(text=text, start=caution.start)

    def _caption(
        self, sent: EditedConcept, origin: Concept | None
    ) -> tuple[str, CaptionSource, float]:
        text = one_line(sent.caption)
        if not text:
            raise _invalid(f"concept {sent.id} needs a caption")
        if origin:
            return origin.caption, origin.caption_source, origin.confidence
        if named := sent.own_caption and sent.caption == sent.type_name:  # moved off its origin
            text = one_line(sent.own_caption or "") or text
        if len(text) > _LONGEST_CAPTION:
            raise _invalid(f"concept {sent.id}'s caption is over {_LONGEST_CAPTION} characters")
        # A client that retypes a placeholder may leave its old source in place.
        if sent.caption_source == "none" and sent.id not in self._by_id:
            return text, "none", 0.0
        if sent.regenerated:
            return text, "generated", _REGENERATED
        return (text, "generated", 0.0) if named else (text, "user", 1.0)
