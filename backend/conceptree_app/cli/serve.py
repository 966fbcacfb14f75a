"""`conceptree serve` and `conceptree worker`."""

from typing import Annotated

import typer

from conceptree_app.threads import set_threads


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. Beyond loopback it needs keys.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8000,
    worker: Annotated[bool, typer.Option(help="Also run a worker in this process.")] = True,
) -> None:
    """Serve the API and the pages, and run one worker."""
    # Requests already run side by side. While an analysis has the cores, a team of threads for
    # each would spend most of its time waiting for its slowest member.
    set_threads("1")
    from conceptree_app.errors import explained
    from conceptree_app.server import run_server

    with explained():
        run_server(host, port, with_worker=worker)


def worker() -> None:
    """Run one more worker, on the same database and storage."""
    from conceptree_app.errors import explained
    from conceptree_app.server import run_worker

    with explained():
        run_worker()
