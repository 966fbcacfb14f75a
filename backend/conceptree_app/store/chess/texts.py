"""Stored games read back as text, each with its copies in the owner's other uploads."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Engine, select
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import GameAnalysis
from conceptree.facade.games import analysis_of_copies
from conceptree_app.errors import Problem
from conceptree_app.store.chess.games import GameLabel
from conceptree_app.store.chess.selection import Filters, Uploads, chosen_games, copies_of
from conceptree_app.store.chess.tables import GameRecordRow, GameRow
from conceptree_app.store.tables import AnalysisRow

_BATCH = 500
_RECORD = (GameRecordRow.label, GameRecordRow.pgn, GameRecordRow.head, GameRecordRow.moves_at)
_ITS_RECORD = (GameRecordRow.analysis_id == GameRow.analysis_id) & (
    GameRecordRow.number == GameRow.number
)


class Copy(NamedTuple):
    """The columns of _RECORD."""

    label_json: str
    pgn: bytes
    head: str | None
    moves_at: int | None

    @property
    def label(self) -> GameLabel:
        return GameLabel.model_validate_json(self.label_json)

    @property
    def text(self) -> str:
        return zlib.decompress(self.pgn).decode()


class StoredGame(NamedTuple):
    source: str
    number: int
    copies: Sequence[Copy]  # the oldest first

    @property
    def labels(self) -> list[GameLabel]:
        """First that of the copy whose moves are the game's."""
        labels = (copy.label for copy in reversed(self.copies))
        return sorted(labels, key=lambda label: (-label.length, bool(label.error)))


def stored_game(session: Session, upload: AnalysisRow, number: int) -> StoredGame:
    found = _read(session, upload.owner, upload.id, [number])
    if not found:
        raise Problem(404, "not_found", f"This upload has no game {number}.")
    return StoredGame(upload.source, *found[0])


def analysis_of(game: StoredGame, checkpoint: str | None) -> GameAnalysis:
    texts, label = [copy.text for copy in game.copies], game.labels[0]
    return analysis_of_copies(
        texts,
        source=game.source,
        checkpoint=checkpoint,
        number=game.number,
        error=label.error,
        warnings=label.warnings,
    )


def stored_games(
    engine: Engine, uploads: Uploads, filters: Filters, *, merge: bool = True
) -> Iterator[StoredGame]:
    """Every chosen game, in the order of upload. No connection is held while the caller works."""
    games = chosen_games(uploads, filters, GameRow.analysis_id, GameRow.number)
    sources = select(AnalysisRow.id, AnalysisRow.source).where(*Uploads(uploads.owner).conditions())
    chosen = defaultdict(list)
    with Session(engine) as session:
        for analysis_id, number in session.connection().execute(select(games)).all():
            chosen[analysis_id].append(number)
        in_order = session.execute(sources.order_by(AnalysisRow.created_at, AnalysisRow.id)).all()
    owner = uploads.owner if merge else None
    for analysis_id, source in in_order:
        numbers = sorted(chosen[analysis_id])
        for start in range(0, len(numbers), _BATCH):
            with Session(engine) as session:
                found = _read(session, owner, analysis_id, numbers[start : start + _BATCH])
            yield from (StoredGame(source, *each) for each in found)


def _read(
    session: Session, owner: str | None, analysis_id: str, numbers: Sequence[int]
) -> list[tuple[int, list[Copy]]]:
    """Each game's number and its copies among the owner's. With no owner, itself alone."""
    its = (GameRecordRow.analysis_id == analysis_id, GameRecordRow.number.in_(numbers))
    records = select(GameRecordRow.number, *_RECORD).where(*its).order_by(GameRecordRow.number)
    own = session.connection().execute(records).all()
    shared = select(GameRow.number, GameRow.identity).where(
        GameRow.analysis_id == analysis_id,
        GameRow.has_copies,
        GameRow.number.between(numbers[0], numbers[-1]),
    )
    identities = {} if owner is None else dict(session.execute(shared).all())
    copies: dict[str | None, list[Copy]] = defaultdict(list)
    if owner is not None and (wanted := {identities[n] for n in numbers if n in identities}):
        others = session.connection().execute(
            copies_of(Uploads(owner), GameRow.identity, *_RECORD)
            .join(GameRecordRow, _ITS_RECORD)
            .where(GameRow.identity.in_(wanted))
            .order_by(AnalysisRow.created_at, GameRow.number)
        )
        for other in others:
            copies[other[0]].append(Copy._make(other[1:]))
    return [(row[0], copies.get(identities.get(row[0])) or [Copy._make(row[1:])]) for row in own]
