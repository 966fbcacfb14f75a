"""Searching an owner's library: the catalogue picks a few analyses, and only those are read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Notice
from conceptree.facade.search import (
    ENCODER,
    Moment,
    Question,
    ask,
    find_moments,
    fit_of_words,
    titled_moment,
)
from conceptree_app.store.editing.revisions import current_tree
from conceptree_app.store.library_tables import IndexedAnalysis
from conceptree_app.store.search.catalogue import Entry, catalogue
from conceptree_app.store.search.index import stored_frames
from conceptree_app.store.tables import AnalysisRow

_SHORTLIST = 20  # analyses are read for their words, and as many for their pictures
_BESIDE_THE_BEST = 0.65  # of the best score, for a hit that has only its picture
_ANOTHER_VIDEO = 0.6  # what a hit counts beside one in the video that the question names
_MOST_GUESSES = 5


@dataclass(frozen=True)
class Found:
    row: AnalysisRow
    moment: Moment


class Answer(NamedTuple):
    hits: list[Found]
    guesses: list[Found]
    warnings: list[Notice]


def find(
    session: Session, owner: str, text: str, *, within: AnalysisRow | None, limit: int
) -> Answer:
    """The best moments, with a warning if the picture could not be searched."""
    entries = [] if within else catalogue(session, owner)
    encoders = {entry.id: entry.encoder for entry in entries}
    if within and (indexed := session.get(IndexedAnalysis, within.id)):
        encoders[within.id] = indexed.encoder
    warnings = []
    try:
        question = ask(text, picture=ENCODER in encoders.values())
    except ConceptreeError as error:
        question = ask(text, picture=False)
        message = f"Only words were searched, and not the picture. {error.message}"
        warnings.append(Notice(code=error.code, message=message))
    wording = question.wording
    if not wording.content:
        return Answer([], [], warnings)

    titles = {x.id: moment for x in entries if (moment := titled_moment(wording, x.titled))}
    closest = sorted(titles, key=lambda id: -titles[id].score)[:limit]
    found = [Found(row, titles[row.id]) for row in _rows(session, closest)]
    shortlist = _shortlist(entries, question, max(limit, _SHORTLIST))
    for row in [within] if within else _rows(session, shortlist):
        frames = stored_frames(session, row.id) if encoders.get(row.id) == ENCODER else None
        moments = find_moments(question, current_tree(session, row).analysis, frames, row.title)
        found += [Found(row, moment) for moment in moments[:limit]]

    def worth(hit: Found) -> float:
        return hit.moment.score * (1 if hit.moment.of_the_dish else _ANOTHER_VIDEO)

    found.sort(key=worth, reverse=True)
    hits = [x for x in found if x.moment.sure]
    least = _BESIDE_THE_BEST * hits[0].moment.score if hits else 0
    hits = [x for x in hits if x.moment.score >= least or x.moment.matched != ["picture"]]
    guesses = [x for x in found if not x.moment.sure]
    return Answer(hits[:limit], guesses[: min(limit, _MOST_GUESSES)], warnings)


def _rows(session: Session, ids: Iterable[str]) -> Sequence[AnalysisRow]:
    newest = select(AnalysisRow).order_by(AnalysisRow.created_at.desc())
    return session.scalars(newest.where(AnalysisRow.id.in_(list(ids)))).all()


def _shortlist(entries: Sequence[Entry], question: Question, count: int) -> list[str]:
    """The likeliest analyses: of those that share a file, only the best, or else the newest."""
    wording, vector = question.wording, question.vector
    seen = {
        entry.id: float(entry.cosines(vector).max())
        for entry in entries
        if vector is not None and entry.encoder == ENCODER
    }

    def promise(entry: Entry) -> float:
        worded = fit_of_words(question, entry.cards, entry.titled, entry.captioned, entry.words)
        # A tenth of a cosine is the distance from an unrelated picture to a clear match.
        return worded + 10 * seen.get(entry.id, 0)

    worded = sorted(
        (x for x in entries if wording.possible_in(x.titled + x.words)), key=promise, reverse=True
    )
    pictured = sorted((x for x in entries if x.id in seen), key=lambda entry: -seen[entry.id])
    chosen: dict[str, str] = {}
    for ranked in (worded, pictured):
        for entry in islice((x for x in ranked if x.media_id not in chosen), count):
            chosen[entry.media_id] = entry.id
    return list(chosen.values())
