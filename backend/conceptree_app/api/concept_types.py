"""The concepts that recur across a library."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from conceptree.core.hierarchy import Level, Record
from conceptree_app.api.dependencies import Db, Limit, Owner, Storage
from conceptree_app.api.places import Place
from conceptree_app.store import concept_types
from conceptree_app.store.tables import Kind

router = APIRouter(prefix="/concept-types", tags=["concept types"])


class ConceptType(Record):
    """The concepts that a checkpoint takes to be the same."""

    checkpoint: str
    concept_type: str
    kind: Kind
    level: Level
    name: str = Field(description="The name that you gave it; else its commonest caption.")
    renamed: bool
    count: int = Field(description="How many concepts have this type.")
    analyses: int = Field(description="How many different videos or games hold it.")
    examples: list[Place]


class ConceptTypes(Record):
    """Most widespread first."""

    items: list[ConceptType]
    total: int


class TypeName(BaseModel):
    name: str = Field(min_length=1, max_length=300, examples=["Grate the cheese"])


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


@router.put("/{checkpoint}/{concept_type}")
def rename_concept_type(
    checkpoint: str, concept_type: str, body: TypeName, owner: Owner, db: Db
) -> ConceptType:
    """Caption this type in all your analyses and exports, but where you captioned one yourself."""
    group = concept_types.rename(db, owner, checkpoint, concept_type, body.name)
    db.commit()
    return _shown(group)


@router.delete("/{checkpoint}/{concept_type}", status_code=204)
def unname_concept_type(
    checkpoint: str, concept_type: str, owner: Owner, db: Db, store: Storage
) -> None:
    """Show the model's captions for this type again."""
    concept_types.rename(db, owner, checkpoint, concept_type, None)
    db.commit()
    store.erase_deleted()
