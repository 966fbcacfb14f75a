"""The concepts that recur across a library."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from conceptree.core.hierarchy import Level, Record
from conceptree_app.api.dependencies import Db, Limit, Owner, Storage
from conceptree_app.api.places import Place
from conceptree_app.api.problems import problems
from conceptree_app.store import concept_types
from conceptree_app.store.tables import Kind
from conceptree_app.store.type_neighbours import neighbours

router = APIRouter(prefix="/concept-types", tags=["concept types"])


class ConceptType(Record):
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
    examples: list[Place]


class Neighbour(Record):
    """Another type, and how often it stands in that place."""

    checkpoint: str
    concept_type: str
    name: str
    count: int


class ConceptTypeInContext(ConceptType):
    """A type with its ten commonest neighbours of each kind, the commonest first."""

    parents: list[Neighbour] = Field(description="The steps that it is an action of.")
    children: list[Neighbour] = Field(description="Its actions.")
    before: list[Neighbour] = Field(description="What comes just before it, on its level.")
    after: list[Neighbour] = Field(description="What comes just after it.")


class ConceptTypes(Record):
    """Most widespread first."""

    items: list[ConceptType]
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


def _shown(group: concept_types.TypeGroup) -> ConceptType:
    return ConceptType(**vars(group) | {"examples": [Place.of(one) for one in group.examples]})


@router.get("")
def list_concept_types(
    owner: Owner,
    db: Db,
    kind: Kind | None = None,
    level: Level | None = None,
    min_analyses: Annotated[int, Query(ge=1, le=10**6, description="2 shows what recurs.")] = 1,
    limit: Limit = 50,
    offset: Annotated[int, Query(ge=0, le=10**6)] = 0,
) -> ConceptTypes:
    """Your concepts grouped by type, each group with a name and examples."""
    groups, total = concept_types.listed(
        db, owner, kind=kind, level=level, min_analyses=min_analyses, limit=limit, offset=offset
    )
    return ConceptTypes(items=[_shown(group) for group in groups], total=total)


@router.get("/{checkpoint}/{concept_type}")
def get_concept_type(
    checkpoint: str, concept_type: str, owner: Owner, db: Db
) -> ConceptTypeInContext:
    """A type, and the types around it in your library."""
    key = concept_types.addressed(db, owner, checkpoint, concept_type)
    (group,), _ = concept_types.listed(db, owner, only=key)
    around = {
        place: [Neighbour(**other._asdict()) for other in others]
        for place, others in neighbours(db, owner, *key).items()
    }
    return ConceptTypeInContext(**dict(_shown(group)), **around)


@router.get("/{checkpoint}/{concept_type}/members")
def list_members(checkpoint: str, concept_type: str, owner: Owner, db: Db) -> Members:
    """Every concept that a name for this type would show on."""
    key = concept_types.addressed(db, owner, checkpoint, concept_type)
    return Members(
        items=[
            Member.of(one, left_out=left_out, yours=one.concept.caption_source == "user")
            for one, left_out in concept_types.members(db, owner, *key)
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
    group = concept_types.rename(db, owner, checkpoint, concept_type, body.name, out)
    db.commit()
    return _shown(group)


@router.delete("/{checkpoint}/{concept_type}", status_code=204)
def unname_concept_type(
    checkpoint: str, concept_type: str, owner: Owner, db: Db, store: Storage
) -> None:
    """Show the model's captions for this type again."""
    concept_types.rename(db, owner, checkpoint, concept_type, None, [])
    db.commit()
    store.erase_deleted()
