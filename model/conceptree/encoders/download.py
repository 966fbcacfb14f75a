"""Pretrained models from Hugging Face, fetched once, with progress."""

import io
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from conceptree.core.errors import ConceptreeError
from conceptree.core.progress import Progress, silent

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

# Models load deep inside whatever first needs them, far from the caller's Progress.
_watcher: ContextVar[Progress] = ContextVar("download_progress", default=silent)
_WORTH_TELLING = 10**7


@contextmanager
def reporting_to(progress: Progress) -> Iterator[None]:
    """Inside this block, downloads report to `progress` as the stage "download"."""
    token = _watcher.set(progress)
    try:
        yield
    finally:
        _watcher.reset(token)


def model_folder(name: str, files: Sequence[str], revision: str | None = None) -> Path:
    """The local folder that holds these files of a model. Only a missing file uses the network."""
    from huggingface_hub import try_to_load_from_cache

    cached = [try_to_load_from_cache(name, file, revision=revision) for file in files]
    folders = {Path(path).parent if isinstance(path, str) else None for path in cached}
    if len(folders) == 1 and (folder := folders.pop()):
        return folder
    paths = [_download(name, file, revision) for file in files]
    return paths[0].parent


def _download(name: str, file: str, revision: str | None) -> Path:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    progress = _watcher.get()
    bars: list[Any] = []

    class Bar(tqdm):  # type: ignore[misc]
        """Drawn only for a large file, and when the caller has no display of its own."""

        def __init__(self, **options: Any) -> None:
            large = (options.get("total") or 0) > _WORTH_TELLING
            if large and not bars:
                size = options["total"] / 10**6
                print(f"Downloading {name} ({size:.0f} MB), on first use only.", file=sys.stderr)
            drawn = large and progress is silent and not bars
            super().__init__(**options | {"file": sys.stderr if drawn else io.StringIO()})
            if large:
                bars.append(self)

    result: Future[str] = Future()

    def fetch() -> None:
        try:
            result.set_result(hf_hub_download(name, file, revision=revision, tqdm_class=Bar))
        except Exception as error:
            result.set_exception(error)

    # In a thread of its own, so that `progress` is called in the caller's and can stop the wait.
    threading.Thread(target=fetch, daemon=True).start()
    while not wait([result], timeout=0.25).done:
        progress("download", max((min(bar.n / bar.total, 1.0) for bar in bars), default=0.0))
    if error := result.exception():
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ConceptreeError(
            "download_failed",
            f"Could not download {name} from huggingface.co ({cause}). Check the connection and "
            "the free disk space, then try again. Behind a proxy, set HTTPS_PROXY; for a mirror, "
            "set HF_ENDPOINT.",
        ) from error
    if bars:
        progress("download", 1.0)
    return Path(result.result())
