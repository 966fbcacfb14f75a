"""Reading and correcting an analysis's tree."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Header, Path, Query, Response
from pydantic import BaseModel, Field

from conceptree.core.hierarchy import Concept, Ingredient, Record, VideoAnalysis
from conceptree_app.api.dependencies import Db, Finished
from conceptree_app.api.problems import problems
from conceptree_app.api.schemas import with_thumbnails
from conceptree_app.store.editing import revisions
from conceptree_app.store.editing.edits import EditedConcept
from conceptree_app.store.editing.ingredients import EditedIngredient, ingredients_of

router = APIRouter(prefix="/analyses/{id}", tags=["edits"], responses=problems(409))

IfMatch = Annotated[
    str | None,
    Header(description="Required: the ETag of the tree that you edited.", examples=['"0"']),
]


class Tree(Record):
    """An analysis's concepts at one revision."""

    etag: str = Field(description="Send it as If-Match to save a change.", examples=['"3"'])
    revision: int
    edited: bool = Field(description="False while the tree is the model's own.")
    based_on: int = Field(description="The refinement under it, as a revision; else 0.")
    concepts: list[Concept]
    ingredients: list[Ingredient]
    unmatched_commentary: list[str] = Field(description="The recipe's lines that are no step.")


class Edits(BaseModel):
    """The whole tree, as it should be."""

    concepts: list[EditedConcept]
    ingredients: list[EditedIngredient] | None = Field(
        None, max_length=10_000, description="A video's whole list. If absent, it stays as it is."
    )
    amend: bool = Field(
        False,
        description="Replace the latest revision, if that is an edit, in place of adding one.",
    )


class Revision(Record):
    """A tree that was saved."""

    revision: int
    created_at: datetime
    reset: bool = Field(description="Whether it was a return to the model's answer.")
    refined: bool = Field(description="Whether a refinement made it.")
    summary: str = Field(description="What changed.", examples=["Renamed to “dice the onion”"])


class Revisions(Record):
    """Newest first."""

    items: list[Revision]


def _tree(version: revisions.Version, analysis_id: str, response: Response) -> Tree:
    response.headers["ETag"] = version.etag
    video = with_thumbnails(version.analysis, analysis_id)
    return Tree(
        etag=version.etag,
        revision=version.revision,
        edited=version.edited,
        based_on=version.based_on,
        concepts=video.concepts,
        ingredients=ingredients_of(version.analysis),
        unmatched_commentary=video.unmatched_commentary if isinstance(video, VideoAnalysis) else [],
    )


@router.get("/concepts")
def get_concepts(
    row: Finished,
    db: Db,
    response: Response,
    revision: Annotated[
        int | None, Query(ge=0, description="0 is the model's first answer.")
    ] = None,
) -> Tree:
    """The current tree, or an earlier one."""
    if revision == 0:
        version = revisions.first_tree(row)
    else:
        version = revisions.tree_at(db, row, revision or row.revision)
    return _tree(version, row.id, response)


@router.put("/concepts", responses=problems(412, 428))
def save_concepts(
    edits: Edits, row: Finished, db: Db, response: Response, if_match: IfMatch = None
) -> Tree:
    """Save a corrected tree as a new revision. The model's answer is kept."""
    version = revisions.save_tree(
        db, row.id, edits.concepts, if_match, edits.ingredients, edits.amend
    )
    return _tree(version, row.id, response)


@router.delete("/concepts", responses=problems(412, 428))
def reset_concepts(row: Finished, db: Db, response: Response, if_match: IfMatch = None) -> Tree:
    """Return to the model's latest answer, as a new revision. Earlier revisions are kept."""
    version = revisions.save_tree(db, row.id, None, if_match)
    return _tree(version, row.id, response)


@router.get("/revisions")
def list_revisions(row: Finished, db: Db) -> Revisions:
    """Every saved revision. `/concepts?revision=` gives its tree."""
    return Revisions(
        items=[
            Revision(
                revision=number,
                created_at=created_at,
                reset=unedited and based_on != number,
                refined=based_on == number,
                summary=summary or ("Reset to the model's answer" if unedited else "Edited"),
            )
            for number, created_at, based_on, summary, unedited in revisions.history(db, row.id)
        ]
    )


@router.post("/revisions/{revision}/restore", responses=problems(412, 428))
def restore_revision(
    revision: Annotated[int, Path(ge=0, description="0 is the model's first answer.")],
    row: Finished,
    db: Db,
    response: Response,
    if_match: IfMatch = None,
) -> Tree:
    """Return to an earlier tree, and to the options that it had, as a new revision."""
    version = revisions.restore(db, row.id, revision, if_match)
    return _tree(version, row.id, response)
