"""What the model writes again from a concept."""

from fastapi import APIRouter
from pydantic import Field

from conceptree.core.hierarchy import Record, VideoAnalysis
from conceptree.facade.videos import regenerated
from conceptree_app.api.dependencies import Db, Finished
from conceptree_app.api.problems import problems
from conceptree_app.errors import Problem
from conceptree_app.store.editing.revisions import current_tree

router = APIRouter(prefix="/analyses/{id}", tags=["edits"], responses=problems(409))


class Regenerated(Record):
    """All are empty for a concept with no English words."""

    captions: list[str] = Field(description="Other wordings of it, the best first.")
    children: list[str] = Field(
        description="For a step, the actions that the model expects under one like it. "
        "They need not be in this video."
    )
    title: str | None = Field(
        description="For a step that the model titled, its title for the actions that it has now."
    )


@router.get("/concepts/{concept_id}/regenerated")
def get_regenerated(concept_id: str, row: Finished, db: Db) -> Regenerated:
    """Of a concept in a video's current tree."""
    video = current_tree(db, row).analysis if row.kind == "video" else None
    if not isinstance(video, VideoAnalysis):
        raise Problem(409, "not_a_video", "Only a video's concepts are regenerated.")
    if found := regenerated(video, concept_id):
        return Regenerated(**found._asdict())
    raise Problem(404, "not_found", "The analysis has no such concept.")
