"""The server's store, opened by a command that runs beside it or without it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from conceptree_app.store.database import Store

OwnerOption = Annotated[
    str | None, typer.Option(help="Whose library, where CONCEPTREE_API_KEYS is set.")
]


@contextmanager
def library_of(owner: str | None) -> Iterator[tuple["Store", str]]:
    """The store and the owner. A failure inside ends the command with a sentence."""
    from conceptree.core.errors import ConceptreeError
    from conceptree_app.errors import explained
    from conceptree_app.settings import LOCAL_OWNER, ServiceSettings
    from conceptree_app.store.database import Store
    from conceptree_app.store.migrate import migrate

    with explained():
        settings = ServiceSettings()
        owners = sorted({key.owner for key in settings.api_keys})
        if owners and owner not in (*owners, LOCAL_OWNER):
            raise ConceptreeError("unknown_owner", f"Give --owner, one of: {', '.join(owners)}.")
        with closing(Store(settings)) as store:
            migrate(store)
            yield store, owner or LOCAL_OWNER
