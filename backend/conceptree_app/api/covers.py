"""A recipe's picture at an address that needs no key, since Mealie and Tandoor can send none."""

from collections.abc import Callable
from typing import Annotated

import anyio
from fastapi import APIRouter, Depends, Path, Request, Response

from conceptree.facade.presenting import COVER_SIDE
from conceptree_app.api.access import public_origin
from conceptree_app.api.dependencies import AnalysisId, Keys, Owner, Storage
from conceptree_app.store.library import analyses
from conceptree_app.store.tables import AnalysisRow, storable

# Outside /api/, since Tandoor's own page shows the picture before it is imported.
router = APIRouter(prefix="/covers", include_in_schema=False)


async def _picture_address(
    request: Request, owner: Owner, gate: Keys, store: Storage
) -> Callable[[str, float], str]:
    origin = public_origin(request, store.settings)

    def address(analysis_id: str, second: float) -> str:
        frame = f"{analysis_id}/{round(second * 1000)}"
        return f"{origin}{router.prefix}/{frame}/{gate.signatures(owner, frame)[0]}.jpg"

    return address


PictureAddress = Annotated[Callable[[str, float], str], Depends(_picture_address)]


@router.api_route("/{id}/{at}/{signature}.jpg", methods=["GET", "HEAD"])
async def get_cover(
    analysis_id: AnalysisId,
    at: Annotated[int, Path(ge=0, le=10**9)],
    signature: str,
    request: Request,
    gate: Keys,
    store: Storage,
) -> Response:
    """One frame, `at` so many milliseconds. The signature opens no other."""

    def signed_row() -> AnalysisRow:
        with store.session() as session:
            row = session.get(AnalysisRow, storable(analysis_id))
            signed = row and gate.is_signed(row.owner, f"{row.id}/{at}", signature)
            if row and signed and row.media.has_picture:
                return row
        raise analyses.not_found()

    row = await anyio.to_thread.run_sync(signed_row)
    jpeg = await request.app.state.pictures.thumbnail(row.media_id, at / 1000, COVER_SIDE)
    return Response(jpeg, media_type="image/jpeg")
