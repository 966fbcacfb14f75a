"""Games as a download."""

from collections.abc import Iterator
from urllib.parse import quote

from fastapi.responses import StreamingResponse
from sqlalchemy import Engine, select
from sqlalchemy.orm import Session

from conceptree.exports.plain import file_stem
from conceptree_app.store.game_files import GamesFormat, written
from conceptree_app.store.game_selection import Filters, Uploads
from conceptree_app.store.games import stored_games
from conceptree_app.store.tables import AnalysisRow

MEDIA_TYPES = {"csv": "text/csv", "pgn": "application/x-chess-pgn"}


def download(chunks: Iterator[bytes], stem: str, format: GamesFormat) -> StreamingResponse:
    name = quote(f"{stem}.{format}", safe="")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return StreamingResponse(chunks, media_type=MEDIA_TYPES[format], headers=headers)


def export_games(
    engine: Engine, owner: str, analysis_id: str, format: GamesFormat
) -> StreamingResponse:
    """Every game of one upload, repeats included."""
    with Session(engine) as session:
        source = session.scalar(select(AnalysisRow.source).where(AnalysisRow.id == analysis_id))
    games = stored_games(engine, Uploads(owner, (analysis_id,), repeats=True), Filters())
    return download(written(games, format), file_stem(source or ""), format)
