"""A video's steps and ingredients to follow, scaled."""

from typing import Annotated

from fastapi import APIRouter, Query

from conceptree.core.hierarchy import VideoAnalysis
from conceptree.facade.presenting import Walkthrough, steps_to_follow
from conceptree_app.api.dependencies import Db, Finished
from conceptree_app.api.problems import problems
from conceptree_app.errors import Problem
from conceptree_app.store.editing.revisions import current_tree

router = APIRouter(prefix="/analyses/{id}", tags=["analyses"], responses=problems(409))


@router.get("/walkthrough")
def get_walkthrough(
    row: Finished,
    db: Db,
    factor: Annotated[float, Query(ge=0.01, le=100, description="2 doubles the recipe.")] = 1,
    metric: Annotated[bool, Query(description="Turn cups, pounds, inches and °F metric.")] = False,
) -> Walkthrough:
    """The current tree as instructions, with its amounts scaled and its times marked."""
    video = current_tree(db, row).analysis if row.kind == "video" else None
    if not isinstance(video, VideoAnalysis):
        raise Problem(409, "not_a_video", "Only a video has steps to follow.")
    return steps_to_follow(video, row.title, factor, metric)
