"""Recordings of one task, side by side."""

import csv
import io
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic import Field

from conceptree.core.hierarchy import Record
from conceptree.exports.plain import spreadsheet_text
from conceptree.video.comparison import Performance, Recording, compare
from conceptree_app.api.dependencies import Db, Owner
from conceptree_app.api.problems import problems
from conceptree_app.errors import Problem
from conceptree_app.store import analyses
from conceptree_app.store.revisions import current_tree

router = APIRouter(prefix="/comparison", tags=["comparison"], responses=problems(409))

_MOST_STEPS = 500  # in one recording: the table grows with their square


class ComparedRecording(Recording):
    analysis_id: str
    title: str


class Comparison(Record):
    steps: list[str] = Field(description="Their names, in the usual order.")
    recordings: list[ComparedRecording]


def _comparison(
    ids: Annotated[list[str], Query(alias="id", min_length=1, max_length=100)], owner: Owner, db: Db
) -> Comparison:
    rows = [analyses.owned(db, analysis_id, owner) for analysis_id in dict.fromkeys(ids)]
    for row in rows:
        if row.kind != "video" or (row.concept_count or 0) > _MOST_STEPS:
            message = f"{row.title} is not a video of {_MOST_STEPS} steps at most."
            raise Problem(422, "not_comparable", message)
    steps, recordings = compare([current_tree(db, row).analysis for row in rows])
    return Comparison(
        steps=steps,
        recordings=[
            ComparedRecording(analysis_id=row.id, title=row.title, **dict(recording))
            for row, recording in zip(rows, recordings, strict=True)
        ],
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
