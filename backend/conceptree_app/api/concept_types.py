"""The concepts that recur across a library."""

from typing import Annotated, get_args

import numpy as np
from fastapi import APIRouter, Query
from pydantic import BaseModel, Field
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import Level, Record, VideoAnalysis
from conceptree_app.api.dependencies import Db, Limit, Owner, Storage
from conceptree_app.api.places import Place
from conceptree_app.api.problems import problems
from conceptree_app.errors import Problem
from conceptree_app.store.concept_map.graph import Relation, TypeNode, graph_of
from conceptree_app.store.concept_types import occurrences
from conceptree_app.store.editing.revisions import current_tree
from conceptree_app.store.tables import Kind

router = APIRouter(prefix="/concept-types", tags=["concept types"])

_EXAMPLES = 6
_NEIGHBOURS = 10
_LONGEST_QUOTE = 400  # characters
Offset = Annotated[int, Query(ge=0, le=10**6)]


class TypeSummary(Record):
    """Concepts that are taken to be the same."""

    checkpoint: str = Field(description="Of a type that several checkpoints give: one of them.")
    concept_type: str
    kind: Kind
    level: Level
    name: str = Field(
        description="The name that you gave it; else its own, or its commonest caption."
    )
    renamed: bool
    count: int = Field(description="How many concepts have this type.")
    analyses: int = Field(description="How many different videos or games hold it.")


class ConceptType(TypeSummary):
    """A type, with examples from different files."""

    examples: list[Place]


class Neighbour(Record):
    """Another type, and how often it stands in that place."""

    checkpoint: str
    concept_type: str
    name: str
    count: int


class Duration(Record):
    """Seconds of video, or plies. Half of a type's concepts lie between the quartiles."""

    lower_quartile: float
    median: float
    upper_quartile: float


class ConceptTypeInContext(ConceptType):
    """A type with its ten commonest neighbours of each kind, the commonest first."""

    parents: list[Neighbour] = Field(description="The steps that it is an action of.")
    children: list[Neighbour] = Field(description="Its actions.")
    before: list[Neighbour] = Field(description="What comes just before it, on its level.")
    after: list[Neighbour] = Field(description="What comes just after it.")
    related: list[Neighbour] = Field(
        description="Types that share an act and its thing with it, the likest first. "
        "`count` is of all their concepts."
    )
    duration: Duration


class ConceptTypes(Record):
    """Most widespread first."""

    items: list[ConceptType]
    total: int


class Clip(Place):
    """One occurrence of a type."""

    playable: bool = Field(description="Whether the analysis's /media has something to play.")
    step: str | None = Field(description="Of an action: its step's caption.")
    actions: list[str] = Field(description="Of a step: its actions' captions.")
    said: str = Field(description="The start of what is said in it.")


class Clips(Record):
    """One from each file first."""

    items: list[Clip]
    total: int


class Member(Place):
    """A concept of a type, under its own caption."""

    left_out: bool = Field(description="Whether the type's name leaves it out.")
    yours: bool = Field(description="You wrote its caption, which no name replaces.")


class Members(Record):
    items: list[Member]


class ConceptAddress(BaseModel):
    analysis_id: str
    concept_id: str


class TypeName(BaseModel):
    name: str = Field(min_length=1, max_length=300, examples=["Grate the cheese"])
    leave_out: list[ConceptAddress] | None = Field(
        None, description="Members that keep their captions. If absent, those that did before."
    )


class Library:
    """An owner's types, under the names that they have today."""

    def __init__(self, session: Session, owner: str) -> None:
        self._session, self._owner = session, owner
        self.graph = graph_of(session, owner)
        self._names = occurrences.given_names(session, owner)

    def find(self, checkpoint: str, concept_type: str) -> TypeNode:
        key = occurrences.addressed(self._session, self._owner, checkpoint, concept_type)
        if key not in self.graph.nodes:
            raise Problem(404, "not_found", "No analysis of yours has a concept of that type.")
        return self.graph.nodes[key]

    def name(self, node: TypeNode) -> str:
        return self._names.get(node.key) or node.own_name

    def summary(self, node: TypeNode) -> TypeSummary:
        return TypeSummary(
            **dict(self.neighbour(node, node.count)),
            kind=node.kind,
            level=node.level,
            renamed=node.key in self._names,
            analyses=len(node.files),
        )

    def neighbour(self, node: TypeNode, count: int) -> Neighbour:
        address = {"checkpoint": node.checkpoint, "concept_type": node.key[1]}
        return Neighbour(**address, name=self.name(node), count=count)

    def with_examples(self, node: TypeNode) -> ConceptType:
        examples = occurrences.occurrences_of(self._session, node.members[:_EXAMPLES])
        return ConceptType(**dict(self.summary(node)), examples=list(map(Place.of, examples)))


@router.get("")
def list_concept_types(
    owner: Owner,
    db: Db,
    kind: Kind | None = None,
    level: Level | None = None,
    min_analyses: Annotated[int, Query(ge=1, le=10**6, description="2 shows what recurs.")] = 1,
    q: Annotated[str, Query(max_length=200, description="Words that its name must have.")] = "",
    limit: Limit = 50,
    offset: Offset = 0,
) -> ConceptTypes:
    """Your concepts grouped by type, each group with a name and examples."""
    library, words = Library(db, owner), q.casefold().split()
    nodes = [
        node
        for node in library.graph.ranked
        if kind in (None, node.kind) and level in (None, node.level)
        if len(node.files) >= min_analyses
        if all(word in library.name(node).casefold() for word in words)
    ]
    page = nodes[offset : offset + limit]
    return ConceptTypes(items=list(map(library.with_examples, page)), total=len(nodes))


@router.get("/{checkpoint}/{concept_type}")
def get_concept_type(
    checkpoint: str, concept_type: str, owner: Owner, db: Db
) -> ConceptTypeInContext:
    """A type, and the types around it in your library."""
    library = Library(db, owner)
    graph, node = library.graph, library.find(checkpoint, concept_type)
    around = {relation: graph.neighbours(node, relation) for relation in get_args(Relation)}
    around["related"] = [(other, other.count) for other in graph.related(node)]
    shown = {
        place: [library.neighbour(*other) for other in others[:_NEIGHBOURS]]
        for place, others in around.items()
    }
    low, median, high = np.percentile([one.end - one.start for one in node.members], [25, 50, 75])
    duration = Duration(lower_quartile=low, median=median, upper_quartile=high)
    return ConceptTypeInContext(**dict(library.with_examples(node)), **shown, duration=duration)


@router.get("/{checkpoint}/{concept_type}/occurrences")
def list_occurrences(
    checkpoint: str, concept_type: str, owner: Owner, db: Db, limit: Limit = 12, offset: Offset = 0
) -> Clips:
    """Every place where it is done, with what is done and said there."""
    node = Library(db, owner).find(checkpoint, concept_type)
    page = occurrences.occurrences_of(db, node.members[offset : offset + limit])
    return Clips(items=[_clip(db, one) for one in page], total=node.count)


def _clip(db: Session, one: occurrences.Occurrence) -> Clip:
    analysis, concept = current_tree(db, one.row).analysis, one.concept
    step, actions = None, []
    for high in analysis.concepts:
        if high.id == concept.concept_id:
            actions = [low.caption for low in high.children]
        elif any(low.id == concept.concept_id for low in high.children):
            step = high.caption
    lines = analysis.transcript if isinstance(analysis, VideoAnalysis) else []
    said = " ".join(x.text for x in lines if x.start < concept.end and x.end > concept.start)
    playable = one.row.media.playback == "ready"
    clip = Clip.of(one, playable=playable, step=step, actions=actions, said=said[:_LONGEST_QUOTE])
    if clip.title == clip.source:  # as in the library, a title beats a file's name
        clip.title = (one.row.preview or {}).get("title") or clip.title
    return clip


@router.get("/{checkpoint}/{concept_type}/members")
def list_members(checkpoint: str, concept_type: str, owner: Owner, db: Db) -> Members:
    """Every concept that a name for this type would show on."""
    key = occurrences.addressed(db, owner, checkpoint, concept_type)
    return Members(
        items=[
            Member.of(one, left_out=left_out, yours=one.concept.caption_source == "user")
            for one, left_out in occurrences.members(db, owner, *key)
        ]
    )


@router.put("/{checkpoint}/{concept_type}", responses=problems(409))
def rename_concept_type(
    checkpoint: str, concept_type: str, body: TypeName, owner: Owner, db: Db
) -> ConceptType:
    """Caption this type in all your analyses and exports, but where you captioned one yourself."""
    out = (
        None if body.leave_out is None else [(x.analysis_id, x.concept_id) for x in body.leave_out]
    )
    _, named = occurrences.rename(db, owner, checkpoint, concept_type, body.name, out)
    db.commit()
    library = Library(db, owner)
    return library.with_examples(library.find(checkpoint, named))


@router.delete("/{checkpoint}/{concept_type}", status_code=204)
def unname_concept_type(
    checkpoint: str, concept_type: str, owner: Owner, db: Db, store: Storage
) -> None:
    """Show the model's captions for this type again."""
    occurrences.rename(db, owner, checkpoint, concept_type, None, [])
    db.commit()
    store.erase_deleted()
