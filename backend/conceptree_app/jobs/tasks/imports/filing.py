"""The games that have arrived become an upload, which is then analysed like any other."""

import hashlib
from contextlib import closing

from sqlalchemy import select, update

from conceptree.facade.chess_sites import SITE_NAMES, Source, tags_of
from conceptree_app.jobs.accepting.intake import Incoming
from conceptree_app.jobs.accepting.request import AnalysisRequest
from conceptree_app.store.chess import imports
from conceptree_app.store.chess.import_tables import ImportedGameRow, ImportRow
from conceptree_app.store.chess.tags import known, written_date
from conceptree_app.store.database import Store
from conceptree_app.store.locking import try_lock

_GAMES_AT_ONCE = 500


def file_games(store: Store, row: ImportRow) -> None:
    """Two calls at once, or one after a crash, make the same upload."""
    unfiled = (imports.games_of(row), ImportedGameRow.analysis_id.is_(None))
    query = select(ImportedGameRow).where(*unfiled).order_by(ImportedGameRow.number)
    ids, ends = list[str](), list[str]()
    with closing(
        Incoming(store, row.owner, f"{row.site}-{row.name.replace('/', '-')}.pgn")
    ) as file:
        while True:
            with store.session() as session:
                games = session.scalars(query.offset(len(ids)).limit(_GAMES_AT_ONCE)).all()
            if not (texts := [game.pgn for game in games if game.pgn]):
                break
            file.write("".join(texts).encode())
            ids += [game.game_id for game in games]
            ends = [(ends or texts)[0], texts[-1]]
        if not ids:
            return
        key = hashlib.sha256(" ".join([row.id, *ids]).encode()).hexdigest()
        upload = file.accept(AnalysisRequest(title=_title(row.source, *ends)[:300]), key)
    with store.transaction() as session:
        if (locked := try_lock(session, ImportRow, row.id)) and upload.id not in locked.uploads:
            locked.uploads = [*locked.uploads, upload.id]
        for first in range(0, len(ids), _GAMES_AT_ONCE):
            these = ImportedGameRow.game_id.in_(ids[first : first + _GAMES_AT_ONCE])
            filed = update(ImportedGameRow).where(*unfiled, these)
            session.execute(filed.values(analysis_id=upload.id, pgn=None))


def _title(source: Source, first: str, last: str) -> str:
    tags = tags_of(first)
    if source.kind == "game":
        return " – ".join(known(tags, side) or "Unknown" for side in ("White", "Black"))
    if source.kind == "study":
        named = known(tags, "Event") if "/" in source.name else known(tags, "StudyName")
        return named or known(tags, "Event").partition(": ")[0] or "Lichess study"
    days = {written_date(each).replace(".", "-") for each in (tags, tags_of(last))} - {""}
    return f"{source.name} on {SITE_NAMES[source.site]}, {' to '.join(sorted(days))}".rstrip(", ")
