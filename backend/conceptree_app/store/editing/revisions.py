"""The tree that people see: the model's, under their edits and their names for concept types."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import Concept, GameAnalysis, Ingredient, VideoAnalysis
from conceptree.facade.search import Frames
from conceptree_app.errors import Problem
from conceptree_app.store.chess.summary import GamesSummary
from conceptree_app.store.concept_types.type_names import type_names
from conceptree_app.store.editing.answer import Answer
from conceptree_app.store.editing.cautions import keep_cautions
from conceptree_app.store.editing.changes import edit_summary, refinement_summary
from conceptree_app.store.editing.corrections import keep_corrections, outline
from conceptree_app.store.editing.edits import EditedConcept, apply_edits, set_key_frames
from conceptree_app.store.editing.ingredients import (
    EditedIngredient,
    edited_ingredients,
    keep_ingredients,
)
from conceptree_app.store.editing.recipe_lines import with_every_line
from conceptree_app.store.library.analyses import lock, model_result, summarize
from conceptree_app.store.library_tables import RevisionRow
from conceptree_app.store.search.index import (
    index_analysis,
    index_entries,
    stored_frames,
    write_entries,
)
from conceptree_app.store.tables import AnalysisRow


class _WithIngredients(BaseModel):
    concepts: list[Concept] | None
    ingredients: list[Ingredient]


_CONTENT: TypeAdapter[list[Concept] | _WithIngredients] = TypeAdapter(
    list[Concept] | _WithIngredients
)


@dataclass(frozen=True)
class Version:
    """An analysis at one revision. `edited` is false while its tree is the model's own."""

    analysis: VideoAnalysis | GameAnalysis
    options: dict[str, Any]
    revision: int
    based_on: int
    edited: bool

    @property
    def etag(self) -> str:
        return f'"{self.revision}"'


class _Stored(NamedTuple):
    """The model's answer, the revision that holds it, and the tree over it if that differs."""

    answer: Answer
    based_on: int
    saved: list[Concept] | None
    ingredients: list[Ingredient] | None = None

    @property
    def edited(self) -> bool:
        return bool(self.saved) or self.ingredients is not None

    @property
    def analysis(self) -> VideoAnalysis | GameAnalysis:
        result = self.answer.result
        own = {} if self.ingredients is None else {"ingredients": self.ingredients}
        shown = result.model_copy(update={"concepts": self.saved or result.concepts, **own})
        if self.saved and isinstance(shown, VideoAnalysis):
            return with_every_line(shown, self.answer)
        return shown


class _Change(NamedTuple):
    after: _Stored
    summary: str
    amends: bool = False  # whether it takes the latest revision's place


def current_tree(session: Session, row: AnalysisRow) -> Version:
    return tree_at(session, row, row.revision)


def tree_at(session: Session, row: AnalysisRow, revision: int) -> Version:
    """The tree as it was saved, under today's names for concept types."""
    return _shown(session, row, _stored(session, row, revision), revision)


def _shown(session: Session, row: AnalysisRow, stored: _Stored, revision: int) -> Version:
    analysis = stored.analysis
    if (names := type_names(session, row, analysis.checkpoint)).names:
        analysis.concepts = [names.shown(concept) for concept in analysis.concepts]
    return Version(analysis, stored.answer.options, revision, stored.based_on, stored.edited)


def first_tree(row: AnalysisRow) -> Version:
    """The model's first answer, with no edit and no name."""
    result = model_result(row)
    if isinstance(result, GamesSummary):
        raise Problem(409, "many_games", "This analysis holds many games, and has no single tree.")
    return Version(result, row.options, revision=0, based_on=0, edited=False)


def current_options(session: Session, row: AnalysisRow) -> dict[str, Any]:
    """Those of the refinement that the tree rests on; else those of the upload."""
    return _stored(session, row, row.revision).answer.options if row.revision else row.options


def is_checked(session: Session, row: AnalysisRow) -> bool:
    """Whether a person has corrected the tree since the model last put a step into it."""
    now = _stored(session, row, row.revision)
    if not now.saved or now.answer.fitted_steps == []:
        return bool(now.saved)
    given = _stored(session, row, now.based_on).analysis.concepts
    return outline(now.saved) != outline(given)


def save_tree(
    session: Session,
    analysis_id: str,
    sent: list[EditedConcept] | None,
    if_match: str | None,
    ingredients: list[EditedIngredient] | None = None,
    amend: bool = False,
) -> Version:
    """Add a revision, unless the tree has changed since it was read. None resets it.

    With a tree but no `ingredients`, those stay as they are. To `amend` is to replace the latest
    revision, if that is an edit.
    """

    def edit(row: AnalysisRow, before: _Stored, frames: Frames | None) -> _Change:
        listed, amends = before.ingredients, False
        if amend:
            earlier = _stored(session, row, max(row.revision - 1, 0))
            if amends := earlier.based_on == before.based_on:
                before = earlier
        if sent is None:
            bare = _Stored(before.answer, before.based_on, None)
            return _Change(bare, "Reset to the model's answer", amends)
        model = before.answer.result
        names = type_names(session, row, model.checkpoint)
        edited = apply_edits(
            sent, model=model, saved=before.saved or [], names=names, frames=frames
        )
        after = before._replace(saved=edited.concepts, ingredients=listed)
        if ingredients is not None:
            after = after._replace(ingredients=edited_ingredients(ingredients, model))
        return _Change(after, edit_summary(before.analysis, after.analysis), amends)

    return _revise(session, analysis_id, if_match, edit)


def restore(session: Session, analysis_id: str, revision: int, if_match: str | None) -> Version:
    """Add a revision that equals an earlier one, with the options and the answer that it had."""
    summary = f"Restored version {revision}" if revision else "Restored the model's first answer"

    def go_back(row: AnalysisRow, *_: object) -> _Change:
        return _Change(_stored(session, row, revision), summary)

    return _revise(session, analysis_id, if_match, go_back)


def _revise(
    session: Session,
    analysis_id: str,
    if_match: str | None,
    change: Callable[[AnalysisRow, _Stored, Frames | None], _Change],
) -> Version:
    """Commit a change. It is worked out before the row is locked, since on SQLite all writers wait.

    If the tree has moved on meanwhile, it is worked out once more, under the lock.
    """
    row, seen = session.get(AnalysisRow, analysis_id) or lock(session, analysis_id), None
    while seen != row.revision:
        seen, frames = row.revision, stored_frames(session, analysis_id)
        after, summary, amends = change(row, _unchanged(session, row, if_match), frames)
        analysis, revision = after.analysis, _next_revision(row, after, summary)
        entries = index_entries(analysis_id, analysis, frames)
        row = lock(session, analysis_id)
    if amends:
        session.execute(delete(RevisionRow).filter_by(analysis_id=analysis_id, number=seen))
    _append(session, row, revision, after.edited, analysis)
    write_entries(session, analysis_id, entries)
    session.commit()
    return _shown(session, row, after, revision.number)


def save_refinement(
    session: Session, analysis_id: str, answer: Answer, frames: Frames | None, encoder: str | None
) -> None:
    """Add a revision of the new answer, with every correction that has been saved by now."""
    row = lock(session, analysis_id)
    before = _stored(session, row, row.revision)
    saved = None
    if before.saved:
        fitted = keep_corrections(before.saved, before.answer, answer) or answer.result.concepts
        saved = keep_cautions(fitted, before.saved, before.answer, answer)
        # A caution that was taken away may be in a later answer, though it is not in this one.
        if saved == answer.result.concepts and not answer.settled_cautions:
            saved = None
    set_key_frames(saved or [], answer.result, frames)
    ingredients = keep_ingredients(before.ingredients, before.answer, answer)
    after = _Stored(answer, row.revision + 1, saved, ingredients)
    trees = before.analysis, after.analysis
    summary = refinement_summary(before.answer.options, answer.options, trees, len(answer.kept))
    _append(session, row, _next_revision(row, after, summary), after.edited, after.analysis)
    index_analysis(session, row.id, after.analysis, frames, encoder)


def history(
    session: Session, analysis_id: str
) -> Sequence[tuple[int, datetime, int, str | None, bool]]:
    """Each one's number, time, answer and summary, and whether it has no edit. Newest first."""
    columns = RevisionRow.number, RevisionRow.created_at, RevisionRow.based_on, RevisionRow.summary
    found = session.execute(
        select(*columns, RevisionRow.concepts.is_(None))
        .where(RevisionRow.analysis_id == analysis_id)
        .order_by(RevisionRow.number.desc())
    )
    return [(number, at, based_on, summary, bare) for number, at, based_on, summary, bare in found]


def _unchanged(session: Session, row: AnalysisRow, if_match: str | None) -> _Stored:
    """The row's tree, if that is still the one that the caller read."""
    if not if_match:
        raise Problem(
            428, "precondition_required", "Send the ETag of the tree that you edited as If-Match."
        )
    stored = _stored(session, row, row.revision)
    # A proxy that compresses a response marks its ETag as weak, though the tree is the same.
    tags = {tag.strip().removeprefix("W/").strip('"') for tag in if_match.split(",")}
    if not tags & {str(row.revision), "*"}:
        raise Problem(
            412,
            "edit_conflict",
            f"The tree has changed since you read it, and is now at revision {row.revision}. "
            "Read it again, then repeat your edit.",
        )
    return stored


def _next_revision(row: AnalysisRow, stored: _Stored, summary: str) -> RevisionRow:
    revision = RevisionRow(
        analysis_id=row.id, number=row.revision + 1, based_on=stored.based_on, summary=summary
    )
    if stored.ingredients is not None:
        both = _WithIngredients(concepts=stored.saved, ingredients=stored.ingredients)
        revision.concepts = both.model_dump_json()
    elif stored.saved:
        revision.concepts = _CONTENT.dump_json(stored.saved).decode()
    if stored.based_on == revision.number:
        revision.answer = stored.answer.model_dump_json()
    return revision


def _append(
    session: Session,
    row: AnalysisRow,
    revision: RevisionRow,
    edited: bool,
    analysis: VideoAnalysis | GameAnalysis,
) -> None:
    row.revision, row.edited = revision.number, edited
    session.add(revision)
    summarize(row, analysis)


def _stored(session: Session, row: AnalysisRow, revision: int) -> _Stored:
    if revision > row.revision:
        raise Problem(404, "not_found", f"The latest revision is {row.revision}.")
    its_own = RevisionRow.analysis_id == row.id
    # Naming a concept type moves the revision on and saves no tree, so numbers have gaps.
    based_on, content = session.execute(
        select(RevisionRow.based_on, RevisionRow.concepts)
        .where(its_own, RevisionRow.number <= revision)
        .order_by(RevisionRow.number.desc())
        .limit(1)
    ).first() or (0, None)
    refined = select(RevisionRow.answer).where(its_own, RevisionRow.number == based_on)
    if based_on and (answer_json := session.scalar(refined)):
        answer = Answer.model_validate_json(answer_json)
    else:
        answer = Answer(options=row.options, result=first_tree(row).analysis)
    saved = _CONTENT.validate_json(content) if content else None
    if isinstance(saved, _WithIngredients):
        return _Stored(answer, based_on, saved.concepts, saved.ingredients)
    return _Stored(answer, based_on, saved)
