"""Searching an owner's library: a pass over the index picks the analyses, then each is read."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Notice
from conceptree.search.frames import Vectors, unit
from conceptree.search.moments import Moment, find_moments
from conceptree.search.question import ENCODER, Question, ask
from conceptree.search.words import coverage, searchable
from conceptree_app.store.index import stored_frames
from conceptree_app.store.library_tables import IndexedAnalysis, IndexedConcept, TypeNameRow
from conceptree_app.store.revisions import current_tree
from conceptree_app.store.tables import AnalysisRow
from conceptree_app.store.type_names import NAME_SHOWS

BATCH = 2000
_SHORTLIST = 30


@dataclass(frozen=True)
class Found:
    row: AnalysisRow
    moment: Moment


def find(
    session: Session, owner: str, text: str, *, within: AnalysisRow | None, limit: int
) -> tuple[list[Found], list[Notice]]:
    """The best moments, and a warning if the picture could not be searched."""
    scope = AnalysisRow.id == within.id if within else AnalysisRow.owner == owner
    pictures = exists().where(
        scope, IndexedAnalysis.analysis_id == AnalysisRow.id, IndexedAnalysis.encoder == ENCODER
    )
    warnings = []
    try:
        question = ask(text, picture=bool(session.scalar(select(pictures))))
    except ConceptreeError as error:
        question = ask(text, picture=False)
        message = f"Only words were searched, and not the picture. {error.message}"
        warnings.append(Notice(code=error.code, message=message))
    if not question.terms:
        return [], warnings

    found = []
    for row in [within] if within else _shortlist(session, owner, question, max(limit, _SHORTLIST)):
        indexed = session.get(IndexedAnalysis, row.id)
        frames = stored_frames(session, row.id) if indexed and indexed.encoder == ENCODER else None
        moments = find_moments(question, current_tree(session, row).analysis, frames)
        found += [Found(row, moment) for moment in moments[:limit]]
    found.sort(key=lambda hit: -hit.moment.score)
    return found[:limit], warnings


def vectors_of(packed: Sequence[Any]) -> Vectors:
    return unit(np.frombuffer(b"".join(packed), np.int8).reshape(len(packed), -1))


def _shortlist(session: Session, owner: str, question: Question, count: int) -> list[AnalysisRow]:
    """The likeliest analyses: of those that share a file, only the best, or else the newest."""
    owned = AnalysisRow.owner == owner
    worded: dict[str, float] = defaultdict(float)
    seen: dict[str, float] = {}
    concepts = (
        select(
            IndexedConcept.analysis_id,
            IndexedConcept.words,
            TypeNameRow.name,
            IndexedAnalysis.encoder,
            IndexedConcept.vector,
        )
        .join(AnalysisRow, AnalysisRow.id == IndexedConcept.analysis_id)
        .join(IndexedAnalysis, IndexedAnalysis.analysis_id == AnalysisRow.id)
        .outerjoin(TypeNameRow, NAME_SHOWS)
        .where(owned)
    )
    for batch in session.execute(concepts.execution_options(yield_per=BATCH)).partitions():
        for analysis_id, words, name, _, _ in batch:
            matched = coverage(question.terms, searchable(name) if name else words)
            worded[analysis_id] = max(worded[analysis_id], matched)
        pictured = [(row[0], row[4]) for row in batch if row[3] == ENCODER and row[4]]
        if pictured and question.vector is not None:
            ids, packed = zip(*pictured, strict=True)
            for analysis_id, cosine in zip(ids, vectors_of(packed) @ question.vector, strict=True):
                seen[analysis_id] = max(seen.get(analysis_id, -1), float(cosine))

    analyses = (
        select(AnalysisRow.id, AnalysisRow.media_id, IndexedAnalysis.words)
        .join(IndexedAnalysis, IndexedAnalysis.analysis_id == AnalysisRow.id)
        .where(owned)
        .order_by(AnalysisRow.created_at.desc())
    )
    best: dict[str, tuple[float, str]] = {}
    for analysis_id, media_id, words in session.execute(
        analyses.execution_options(yield_per=BATCH)
    ):
        captioned, spoken = worded[analysis_id], coverage(question.terms, words)
        if captioned or spoken or analysis_id in seen:
            # A tenth of a cosine is the distance from an unrelated picture to a clear match.
            score = captioned**2 + spoken**2 + 10 * seen.get(analysis_id, 0)
            if media_id not in best or score > best[media_id][0]:
                best[media_id] = (score, analysis_id)
    chosen = [analysis_id for _, analysis_id in sorted(best.values(), reverse=True)[:count]]
    newest = select(AnalysisRow).order_by(AnalysisRow.created_at.desc())
    return list(session.scalars(newest.where(AnalysisRow.id.in_(chosen))))
