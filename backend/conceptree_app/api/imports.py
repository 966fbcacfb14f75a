"""Adding games from Lichess and Chess.com."""

from typing import Annotated, Self

from fastapi import APIRouter, Path, Response
from pydantic import BaseModel, ConfigDict, Field, model_validator

from conceptree.core.hierarchy import Record
from conceptree.facade.chess_sites import Site, Source, player_on, source_of
from conceptree_app.api.dependencies import Db, Limit, Owner, Storage
from conceptree_app.api.schemas import PREFIX
from conceptree_app.jobs.tasks.imports import requests
from conceptree_app.jobs.tasks.imports.requests import Import
from conceptree_app.store.chess import imports

router = APIRouter(prefix="/chess/imports", tags=["chess"])

ImportId = Annotated[str, Path(alias="id")]


class ImportRequest(BaseModel):
    """Either `site` and `player`, or `url`."""

    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"site": "lichess", "player": "thibault"}]}
    )

    site: Site | None = None
    player: str | None = Field(None, max_length=200, description="A user name on that site.")
    url: str | None = Field(
        None, max_length=2000, description="A profile on either site, or a Lichess game or study."
    )

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        given = (self.site is not None, self.player is not None, self.url is not None)
        if given not in ((True, True, False), (False, False, True)):
            raise ValueError("give either site and player, or url")
        return self

    def source(self) -> Source:
        return player_on(self.site, self.player or "") if self.site else source_of(self.url or "")


class Imports(Record):
    """Newest first."""

    items: list[Import]


@router.post("", status_code=202)
def create_import(
    body: ImportRequest, owner: Owner, db: Db, store: Storage, response: Response
) -> Import:
    """Queue a job that adds a player's games, or one game or study. Only what is new is fetched."""
    row = requests.start(store, owner, body.source())
    response.headers["Location"] = f"{PREFIX}/chess/imports/{row.id}"
    return Import.of(db, row)


@router.get("")
def list_imports(owner: Owner, db: Db, limit: Limit = 50) -> Imports:
    """The last import of each player, game and study."""
    return Imports(items=[Import.of(db, row) for row in imports.latest_of_each(db, owner, limit)])


@router.get("/{id}")
def get_import(import_id: ImportId, owner: Owner, db: Db) -> Import:
    """Its status and progress."""
    return Import.of(db, imports.owned(db, import_id, owner))


@router.post("/{id}/cancel")
def cancel_import(import_id: ImportId, owner: Owner, db: Db, store: Storage) -> Import:
    """Stop it, unless it has ended. What has arrived is kept, and a new one goes on from there."""
    imports.owned(db, import_id, owner)
    db.close()
    requests.cancel(store, import_id)
    return Import.of(db, imports.owned(db, import_id, owner))
