"""`conceptree import-games`: a player's games, or a Lichess game or study, into the library."""

import sys
import time
from typing import TYPE_CHECKING, Annotated

import typer

from conceptree.facade.chess_sites import SITE_NAMES, named_source
from conceptree_app.cli.stored import OwnerOption, library_of

if TYPE_CHECKING:
    from conceptree_app.jobs.tasks.imports.requests import Import
    from conceptree_app.store.database import Store

_POLL_SECONDS = 0.25


def import_games(
    where: Annotated[
        str,
        typer.Argument(
            metavar="SITE|LINK",
            help="lichess or chess.com; or a link to a profile, or to a Lichess game or study.",
        ),
    ],
    player: Annotated[str | None, typer.Argument(help="A user name on that site.")] = None,
    owner: OwnerOption = None,
) -> None:
    """Add a player's games from Lichess or Chess.com. A second run fetches only new ones.

    Ctrl-C stops it, and keeps what has arrived.
    """
    from conceptree_app.jobs.running.heartbeat import Heartbeat
    from conceptree_app.jobs.tasks.imports import requests

    source = named_source(where, player)
    with library_of(owner) as (store, whose), Heartbeat(store):
        import_id = requests.start(store, whose, source).id
        try:
            ended = _follow(store, import_id)
        except KeyboardInterrupt:
            requests.cancel(store, import_id)
            ended = _follow(store, import_id)
    _say(f"New {'studies' if ended.kind == 'study' else 'games'}: {ended.games:,}.\n")
    for notice in [*ended.warnings, *filter(None, [ended.error])]:
        typer.echo(notice.message, err=True)
    typer.echo(ended.model_dump_json())
    raise typer.Exit(int(ended.status != "done"))


def _follow(store: "Store", import_id: str) -> "Import":
    """Wait for its end. While no worker is running, do the work here."""
    from sqlalchemy import select

    from conceptree_app.jobs.running.runs import run_analysis
    from conceptree_app.jobs.running.task_process import InProcess
    from conceptree_app.jobs.tasks.imports.requests import Import
    from conceptree_app.jobs.tasks.imports.turns import run_import
    from conceptree_app.store.chess.import_tables import ImportRow
    from conceptree_app.store.tables import ACTIVE, AnalysisRow, ProcessRow

    def show(news: dict[str, object]) -> None:
        if "games" in news and sys.stderr.isatty():
            _say(f"{news['games']:,} games so far")

    here, pause = InProcess(store, show), None
    while True:
        with store.session() as session:
            row = session.get_one(ImportRow, import_id)
            state = Import.of(session, row)
            unread = (AnalysisRow.id.in_(row.uploads), AnalysisRow.status.in_(ACTIVE))
            upload = session.scalar(select(AnalysisRow).where(*unread).limit(1))
            served = session.scalar(select(ProcessRow.id).where(ProcessRow.is_worker).limit(1))
        if state.status not in ACTIVE:
            return state
        show({"games": state.games})
        if state.waiting_until not in (None, pause):
            _say(f"{SITE_NAMES[state.site]} needs a pause. The import goes on after it.\n")
        pause = state.waiting_until
        if not served and upload and upload.job_id:
            run_analysis(store, here, upload.job_id, upload.id, upload.media_id)
        elif not served and not pause and row.job_id:
            run_import(store, here, row.job_id, row.id)
        else:
            time.sleep(_POLL_SECONDS)


def _say(text: str) -> None:
    """In a terminal, over the last line."""
    print("\r\x1b[K" * sys.stderr.isatty() + text, end="", file=sys.stderr, flush=True)
