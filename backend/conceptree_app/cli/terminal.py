"""Progress on standard error: a bar in a terminal, and plain lines in a log."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from conceptree.core.progress import Progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _lines()
        return
    from rich import progress as rich
    from rich.console import Console

    console = Console(stderr=True)
    with rich.Progress(console=console, transient=True, redirect_stdout=False) as bar:
        task, current = bar.add_task("starting", total=None), ""

        def show(stage: str, fraction: float) -> None:
            nonlocal current
            if stage != current:
                current = stage
                bar.reset(task, description=stage, total=1)
            bar.update(task, completed=fraction)

        yield show


def _lines() -> Progress:
    last = ("", 0)

    def show(stage: str, fraction: float) -> None:
        nonlocal last
        now = (stage, int(fraction * 4))
        if now != last:
            last = now
            print(f"{stage}: {fraction:.0%}", file=sys.stderr, flush=True)

    return show
