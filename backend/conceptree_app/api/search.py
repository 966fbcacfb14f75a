"""Questions put to a library: where does this happen, what is like this, and why cut here."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import Field

from conceptree.core.hierarchy import Notice, Record
from conceptree.facade.search import Clue
from conceptree_app.api.dependencies import Db, Finished, Limit, Owner
from conceptree_app.api.places import Place
from conceptree_app.api.problems import problems
from conceptree_app.errors import Problem
from conceptree_app.store.library import analyses
from conceptree_app.store.search.index import stored_frames
from conceptree_app.store.search.questions import Found, find
from conceptree_app.store.search.similar import similar

router = APIRouter(tags=["search"], responses=problems(409))


class Hit(Place):
    """A place that answers."""

    time: float = Field(description="The second, or ply, to jump to.")
    score: float = Field(ge=0, le=1, description="For ranking only: it is not a probability.")
    matched: list[Literal[Clue, "concept_type"]] = Field(
        description="What matched, strongest first."
    )
    text: str | None = Field(description="The caution, speech or screen text that matched.")


class Hits(Record):
    """Best first."""

    items: list[Hit]
    guesses: list[Hit] = Field(
        description="A few that rest on a weak likeness alone, such as the picture, or the right "
        "thing with another act. They are never in `items`."
    )
    warnings: list[Notice]


class SelfSimilarity(Record):
    """How alike each slice of a video looks to every other. A step shows as a bright square."""

    size: int
    length: float = Field(description="Slice i covers seconds [i, i + 1) * length / size.")
    values: list[list[int]] = Field(description="255 for alike, 0 for the video's most unlike.")


def _hit(found: Found) -> Hit:
    moment, concept = found.moment, found.moment.concept
    shown = found.row.key_frame if moment.matched == ["title"] else moment.time
    return Hit.within(
        found.row,
        shown if found.row.media.has_picture else None,
        concept_id=concept and concept.id,
        caption=concept and concept.caption,
        start=moment.start,
        end=moment.end,
        time=round(moment.time, 3),
        score=round(moment.score, 3),
        matched=moment.matched,
        text=moment.text,
    )


@router.get("/search")
def search(
    q: Annotated[str, Query(max_length=500, examples=["when does the cheese go in?"])],
    owner: Owner,
    db: Db,
    analysis: Annotated[str | None, Query(description="Search only this analysis.")] = None,
    limit: Limit = 20,
) -> Hits:
    """Find moments by their captions, speech, text on screen and picture, and titles too."""
    within = analyses.owned(db, analysis, owner) if analysis else None
    hits, guesses, warnings = find(db, owner, q, within=within, limit=limit)
    return Hits(items=list(map(_hit, hits)), guesses=list(map(_hit, guesses)), warnings=warnings)


@router.get("/analyses/{id}/concepts/{concept_id}/similar")
def similar_concepts(concept_id: str, row: Finished, db: Db, limit: Limit = 20) -> Hits:
    """More like this: the same activity in each other video or game that has it."""
    return Hits(
        items=[
            Hit.of(
                like.occurrence,
                time=like.occurrence.concept.start,
                score=round(like.score, 3),
                matched=like.matched,
                text=None,
            )
            for like in similar(db, row, concept_id, limit)
        ],
        guesses=[],
        warnings=[],
    )


@router.get("/analyses/{id}/similarity")
def get_similarity(
    row: Finished, db: Db, size: Annotated[int, Query(ge=2, le=512)] = 160
) -> SelfSimilarity:
    """The video's self-similarity, from the embeddings that its analysis saw."""
    frames = stored_frames(db, row.id)
    if frames is None or row.length is None:
        raise Problem(404, "no_frames", "This analysis has no picture to compare with itself.")
    values = frames.self_similarity(row.length, size).tolist()
    return SelfSimilarity(size=size, length=row.length, values=values)
