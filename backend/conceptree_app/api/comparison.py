"""Recordings of one task, side by side."""

import csv
import io
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic import Field
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import Analysis, Notice, Record, VideoAnalysis
from conceptree.exports.plain import spreadsheet_text
from conceptree.facade.presenting import Performance, Recording, compare
from conceptree_app.api.dependencies import Db, Owner
from conceptree_app.api.problems import problems
from conceptree_app.errors import Problem
from conceptree_app.store.editing.revisions import current_tree
from conceptree_app.store.library import analyses
from conceptree_app.store.tables import AnalysisRow, storable

router = APIRouter(prefix="/comparison", tags=["comparison"], responses=problems(409))

_MOST_STEPS = 500  # in one recording


class ComparedRecording(Recording):
    analysis_id: str
    title: str


class LeftOutVideo(Notice):
    analysis_id: str


class Comparison(Record):
    steps: list[str] = Field(description="Their names, in the usual order.")
    recordings: list[ComparedRecording]
    steps_left_out: int = Field(description="The rarest, beyond a table of 50,000 cells.")
    left_out: list[LeftOutVideo] = Field(description="With `partial`: each video, and why.")


def _steps_of(db: Session, row: AnalysisRow) -> Analysis:
    """Without its transcript, since a hundred are held at once."""
    if row.kind != "video" or (row.concept_count or 0) > _MOST_STEPS:
        message = f"{row.title} is not a video of {_MOST_STEPS} steps at most."
        raise Problem(422, "not_comparable", message)
    tree = current_tree(db, row).analysis
    steps = tree.concepts
    return VideoAnalysis(source="", checkpoint=tree.checkpoint, length=tree.length, concepts=steps)


def _comparison(
    ids: Annotated[list[str], Query(alias="id", min_length=1, max_length=100)],
    owner: Owner,
    db: Db,
    partial: Annotated[
        bool, Query(description="Leave out what cannot be compared, such as a deleted video.")
    ] = False,
) -> Comparison:
    titles, trees, left_out = {}, [], []
    for analysis_id in dict.fromkeys(ids):
        try:
            row = analyses.owned(db, analysis_id, owner)
            trees.append(_steps_of(db, row))
            titles[row.id] = row.title
        except Problem as why:
            if not partial:
                raise
            whose = storable(analysis_id)
            left_out.append(LeftOutVideo(analysis_id=whose, code=why.code, message=why.message))
    table = compare(trees)
    return Comparison(
        steps=table.steps,
        recordings=[
            ComparedRecording(analysis_id=analysis_id, title=title, **dict(recording))
            for (analysis_id, title), recording in zip(
                titles.items(), table.recordings, strict=True
            )
        ],
        steps_left_out=table.steps_left_out,
        left_out=left_out,
    )


Compared = Annotated[Comparison, Depends(_comparison, scope="function")]


@router.get("")
def get_comparison(comparison: Compared) -> Comparison:
    """Each recording's order and durations, and what it skipped or did out of the usual order."""
    return comparison


@router.get("/export", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
def export_comparison(comparison: Compared) -> Response:
    """The same as CSV, with a row for each recording and step."""
    out = io.StringIO()
    table = csv.writer(out)
    table.writerow(["analysis_id", "recording", "step", "usual_order", *Performance.model_fields])
    for recording in comparison.recordings:
        whose = recording.analysis_id, spreadsheet_text(recording.title)
        for number, (name, done) in enumerate(zip(comparison.steps, recording.steps, strict=True)):
            table.writerow([*whose, spreadsheet_text(name), number + 1, *dict(done).values()])
    headers = {"Content-Disposition": 'attachment; filename="comparison.csv"'}
    return Response(out.getvalue().encode("utf-8-sig"), headers=headers, media_type="text/csv")
