"""An owner's index in memory, so that a search reads from the database only what has changed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from conceptree.facade.search import Card, Vectors, searchable
from conceptree_app.store.concept_types.type_names import NAME_SHOWS
from conceptree_app.store.library.analyses import in_library
from conceptree_app.store.library_tables import (
    IndexedAnalysis,
    IndexedConcept,
    RetypingRow,
    TypeNameRow,
)
from conceptree_app.store.tables import AnalysisRow, Kind

_OWNERS = 16  # whose entries are kept
_BATCH = 200


@dataclass(frozen=True)
class Entry:
    """An analysis at one revision."""

    id: str
    media_id: str
    kind: Kind
    revision: int
    retyped: int | None  # how often
    title: str
    titled: str  # this and the next two are `searchable`
    captioned: str
    words: str  # of its captions, speech and screen
    cards: Sequence[Card]
    encoder: str | None
    vectors: NDArray[np.int8]  # each card's picture, quantized; empty without an encoder
    norms: Vectors

    def cosines(self, vector: Vectors) -> Vectors:
        return np.asarray(self.vectors.astype(np.float32) @ vector / self.norms)


def catalogue(session: Session, owner: str) -> list[Entry]:
    """The owner's finished analyses, newest first."""
    now = session.execute(
        select(AnalysisRow.id, AnalysisRow.revision, RetypingRow.passes, AnalysisRow.title)
        .outerjoin(RetypingRow)
        .where(in_library(owner), AnalysisRow.status == "done")
        .order_by(AnalysisRow.created_at.desc())
    ).all()
    kept = _kept(owner)
    entries = {
        id: entry
        for id, *state in now
        if (entry := kept[0].get(id)) and [entry.revision, entry.retyped, entry.title] == state
    }
    missing = iter([id for id, *_ in now if id not in entries])
    while batch := list(islice(missing, _BATCH)):
        entries |= _read(session, batch)
    kept[0] = entries
    return [entries[id] for id, *_ in now if id in entries]


@lru_cache(maxsize=_OWNERS)
def _kept(owner: str) -> list[dict[str, Entry]]:
    """One dict, which is replaced and never changed, so threads need no lock."""
    return [{}]


def _read(session: Session, ids: list[str]) -> dict[str, Entry]:
    # The revisions first: an entry may then hold newer concepts than it says, but never older.
    facts = AnalysisRow.id, AnalysisRow.media_id, AnalysisRow.kind, AnalysisRow.revision
    analyses = session.execute(
        select(*facts, AnalysisRow.title, IndexedAnalysis.words, IndexedAnalysis.encoder)
        .add_columns(RetypingRow.passes)
        .outerjoin(RetypingRow, RetypingRow.analysis_id == AnalysisRow.id)
        .outerjoin(IndexedAnalysis, IndexedAnalysis.analysis_id == AnalysisRow.id)
        .where(AnalysisRow.id.in_(ids))
    ).all()
    shown = func.coalesce(TypeNameRow.name, IndexedConcept.caption)
    columns = (getattr(IndexedConcept, name) for name in Card._fields[:-1])
    concepts = defaultdict(list)
    for id, words, name, vector, *card in session.execute(
        select(AnalysisRow.id, IndexedConcept.words, TypeNameRow.name, IndexedConcept.vector)
        .add_columns(*columns, shown)
        .select_from(IndexedConcept)
        .join(AnalysisRow, AnalysisRow.id == IndexedConcept.analysis_id)
        .outerjoin(TypeNameRow, NAME_SHOWS)
        .where(IndexedConcept.analysis_id.in_(ids))
    ):
        concepts[id].append((Card(*card), searchable(name) if name else words, vector))

    entries = {}
    for id, media_id, kind, revision, title, said, encoder, retyped in analyses:
        captioned = "".join(words for _, words, _ in concepts[id])
        vectors = np.array([np.frombuffer(x, np.int8) for *_, x in concepts[id] if x], np.int8)
        entries[id] = Entry(
            id=id,
            media_id=media_id,
            kind=kind,
            revision=revision,
            retyped=retyped,
            title=title,
            titled=searchable(title),
            captioned=captioned,
            words=captioned + (said or ""),
            cards=[card for card, _, _ in concepts[id]],
            encoder=encoder if len(vectors) else None,
            vectors=vectors,
            norms=np.linalg.norm(vectors.astype(np.float32), axis=-1).clip(min=1),
        )
    return entries
