"""Finding an owner's imports, keeping their games as they arrive, and forgetting them."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, delete, func, insert, or_, select
from sqlalchemy.orm import Session

from conceptree.facade.chess_sites import Site, SiteGame
from conceptree_app.store.chess.import_tables import ImportedGameRow, ImportRow
from conceptree_app.store.owned import owned_row
from conceptree_app.store.tables import ACTIVE, AnalysisRow, now, storable

_IDS_AT_ONCE = 500


def owned(session: Session, import_id: str, owner: str) -> ImportRow:
    return owned_row(session, ImportRow, import_id, owner, "import")


def latest_of_each(session: Session, owner: str, limit: int) -> Sequence[ImportRow]:
    """For each player, game or study its last import, the newest first."""
    last = select(func.max(ImportRow.created_at)).filter_by(owner=owner)
    query = select(ImportRow).filter_by(owner=owner).order_by(ImportRow.created_at.desc())
    query = query.where(ImportRow.created_at.in_(last.group_by(ImportRow.source_key)))
    return session.scalars(query.limit(limit)).all()


def paused_until(session: Session, site: Site) -> datetime | None:
    """A site sees one server, whoever's import it was that had to wait."""
    waiting = (ImportRow.site == site, ImportRow.resume_at > now())
    return session.scalar(select(func.max(ImportRow.resume_at)).where(*waiting))


def games_of(row: ImportRow) -> ColumnElement[bool]:
    """Those that it, or an earlier import of its source, has brought."""
    return (ImportedGameRow.owner == row.owner) & (ImportedGameRow.source_key == row.source_key)


def count_kept(session: Session, row: ImportRow) -> int:
    """How many the library still has. Those of an upload that came to nothing are forgotten."""
    lost = (AnalysisRow.owner == row.owner, AnalysisRow.status.in_(("failed", "cancelled")))
    in_lost = ImportedGameRow.analysis_id.in_(select(AnalysisRow.id).where(*lost))
    session.execute(delete(ImportedGameRow).where(games_of(row), in_lost))
    return session.scalar(select(func.count()).where(games_of(row))) or 0


def keep(session: Session, row: ImportRow, arrived: Sequence[SiteGame]) -> None:
    """Store those that are new."""
    for first in range(0, len(arrived), _IDS_AT_ONCE):
        games = {storable(game.id): game.pgn for game in arrived[first : first + _IDS_AT_ONCE]}
        known = select(ImportedGameRow.game_id, ImportedGameRow.analysis_id).where(games_of(row))
        for game_id, upload in session.execute(known.where(ImportedGameRow.game_id.in_(games))):
            del games[game_id]
            if upload and row.kind != "player":  # the same link leads to the same page
                row.uploads = [upload]
        its = {"owner": row.owner, "source_key": row.source_key}
        new = [
            its | {"game_id": game_id, "pgn": storable(pgn), "number": number}
            for number, (game_id, pgn) in enumerate(games.items(), row.earlier_games + row.games)
        ]
        if new:
            session.execute(insert(ImportedGameRow), new)
            row.games += len(new)


def forget(session: Session, owner: str) -> None:
    """After an upload is deleted: an import names its player, and goes with their last game."""
    sources = select(ImportedGameRow.source_key).filter_by(owner=owner).distinct()
    ended = ImportRow.status.not_in(ACTIVE)
    unpaused = or_(ImportRow.resume_at.is_(None), ImportRow.resume_at < now())
    empty = ImportRow.source_key.not_in(sources)
    session.execute(delete(ImportRow).filter_by(owner=owner).where(ended, unpaused, empty))
