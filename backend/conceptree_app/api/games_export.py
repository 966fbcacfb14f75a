"""Games as a download."""

from collections.abc import Iterator
from urllib.parse import quote

from fastapi.responses import StreamingResponse

from conceptree_app.store.chess.downloads import GamesFormat

MEDIA_TYPES = {"csv": "text/csv", "pgn": "application/x-chess-pgn"}


def download(chunks: Iterator[bytes], stem: str, format: GamesFormat) -> StreamingResponse:
    name = quote(f"{stem}.{format}", safe="")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return StreamingResponse(chunks, media_type=MEDIA_TYPES[format], headers=headers)
