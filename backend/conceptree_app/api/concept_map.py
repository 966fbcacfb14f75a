"""A picture of the steps and actions of a library's videos."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from conceptree.core.hierarchy import Record
from conceptree_app.api.concept_types import Library, Offset, TypeSummary
from conceptree_app.api.dependencies import Db, Owner
from conceptree_app.store.concept_map import excerpt

router = APIRouter(prefix="/concept-map", tags=["concept types"])

Width = Annotated[int, Query(ge=2, le=40, description="The most concepts in the bottom row.")]


class TypeLink(Record):
    """An action under a step, both by their places in the picture's lists."""

    step: int
    action: int
    count: int


class TypePicture(Record):
    """Steps over their commonest actions, with every link between the two."""

    steps: list[TypeSummary]
    actions: list[TypeSummary]
    links: list[TypeLink]
    total: int = Field(description="The steps that recur or have an action that does.")
    recurring: int = Field(description="Of those, the ones that are in several videos.")
    videos: int


@router.get("/videos")
def draw_videos(
    owner: Owner,
    db: Db,
    checkpoint: str = "",
    concept_type: Annotated[str | None, Query(description="Draw what is around this one.")] = None,
    width: Width = 12,
    offset: Offset = 0,
) -> TypePicture:
    """The most widespread steps, from `offset` on; or those around one type."""
    library = Library(db, owner)
    graph, most = library.graph, width * 2 // 3
    every = excerpt.worth_showing(graph)
    if concept_type is None:
        steps, actions = excerpt.under(graph, every[offset : offset + most], width)
    else:
        steps, actions = excerpt.around(graph, library.find(checkpoint, concept_type), most, width)
    return TypePicture(
        steps=list(map(library.summary, steps)),
        actions=list(map(library.summary, actions)),
        links=[
            TypeLink(step=above, action=below, count=count)
            for above, step in enumerate(steps)
            for below, action in enumerate(actions)
            if (count := step.around["children"][action.key])
        ],
        total=len(every),
        recurring=sum(len(step.files) > 1 for step in every),
        videos=graph.videos,
    )
