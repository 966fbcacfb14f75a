"""The tree that people see: the model's, under their edits and their names for concept types."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import select
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import Concept, GameAnalysis, VideoAnalysis
from conceptree_app.errors import Problem
from conceptree_app.store.analyses import lock, model_result, summarize
from conceptree_app.store.chess.summary import GamesSummary
from conceptree_app.store.edits import EditedConcept, apply_edits, named
from conceptree_app.store.index import index_concepts, stored_frames
from conceptree_app.store.library_tables import RevisionRow, TypeNameRow
from conceptree_app.store.tables import AnalysisRow

_CONCEPTS = TypeAdapter(list[Concept])


@dataclass(frozen=True)
class Version:
    """An analysis at one revision. `edited` is false while its tree is the model's own."""

    analysis: VideoAnalysis | GameAnalysis
    revision: int
    edited: bool

    @property
    def etag(self) -> str:
        return f'"{self.revision}"'


def current_tree(session: Session, row: AnalysisRow) -> Version:
    return tree_at(session, row, row.revision)


def tree_at(session: Session, row: AnalysisRow, revision: int) -> Version:
    """The tree as it was saved, under today's names for concept types."""
    if revision > row.revision:
        raise Problem(404, "not_found", f"The latest revision is {row.revision}.")
    analysis = model_tree(row)
    saved = _saved(session, row.id, revision)
    concepts = saved or analysis.concepts
    if names := _type_names(session, row.owner, analysis.checkpoint):
        concepts = [named(concept, names) for concept in concepts]
    return Version(analysis.model_copy(update={"concepts": concepts}), revision, bool(saved))


def model_tree(row: AnalysisRow) -> VideoAnalysis | GameAnalysis:
    """The model's own answer, with no edit and no name."""
    result = model_result(row)
    if isinstance(result, GamesSummary):
        raise Problem(409, "many_games", "This analysis holds many games, and has no single tree.")
    return result


def save_tree(
    session: Session, analysis_id: str, sent: list[EditedConcept] | None, if_match: str | None
) -> Version:
    """Add a revision, unless the tree has changed since it was read. None resets it."""
    if not if_match:
        raise Problem(
            428, "precondition_required", "Send the ETag of the tree that you edited as If-Match."
        )
    row = lock(session, analysis_id)
    analysis = model_tree(row)
    # A proxy that compresses a response marks its ETag as weak, though the tree is the same.
    tags = {tag.strip().removeprefix("W/").strip('"') for tag in if_match.split(",")}
    if not tags & {str(row.revision), "*"}:
        raise Problem(
            412,
            "edit_conflict",
            f"The tree has changed since you read it, and is now at revision {row.revision}. "
            "Read it again, then repeat your edit.",
        )
    frames = stored_frames(session, row.id)
    content = None
    if sent is not None:
        saved = _saved(session, row.id, row.revision) or []
        names = _type_names(session, row.owner, analysis.checkpoint)
        analysis = apply_edits(sent, model=analysis, saved=saved, names=names, frames=frames)
        content = _CONCEPTS.dump_json(analysis.concepts).decode()
    row.revision += 1
    session.add(RevisionRow(analysis_id=row.id, number=row.revision, concepts=content))
    summarize(row, analysis)
    index_concepts(session, row.id, analysis, frames)
    return current_tree(session, row)


def history(session: Session, analysis_id: str) -> list[tuple[int, datetime, bool]]:
    """Each saved revision's number, time, and whether it was a reset. Newest first."""
    found = session.execute(
        select(RevisionRow.number, RevisionRow.created_at, RevisionRow.concepts.is_(None))
        .where(RevisionRow.analysis_id == analysis_id)
        .order_by(RevisionRow.number.desc())
    )
    return [(number, created_at, reset) for number, created_at, reset in found]


def _saved(session: Session, analysis_id: str, revision: int) -> list[Concept] | None:
    # Naming a concept type moves the revision on and saves no tree, so numbers have gaps.
    content = session.scalar(
        select(RevisionRow.concepts)
        .where(RevisionRow.analysis_id == analysis_id, RevisionRow.number <= revision)
        .order_by(RevisionRow.number.desc())
        .limit(1)
    )
    return _CONCEPTS.validate_json(content) if content else None


def _type_names(session: Session, owner: str, checkpoint: str) -> dict[str, str]:
    found = session.execute(
        select(TypeNameRow.concept_type, TypeNameRow.name).where(
            TypeNameRow.owner == owner, TypeNameRow.checkpoint == checkpoint
        )
    )
    return {concept_type: name for concept_type, name in found}  # noqa: C416
