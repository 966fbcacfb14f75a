"""Pretrained models from Hugging Face, fetched once, with progress."""

import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from conceptree.core.cache import remove_abandoned
from conceptree.core.errors import ConceptreeError
from conceptree.core.progress import Progress, silent

# Models load deep inside whatever first needs them, far from the caller's Progress.
watcher: ContextVar[Progress] = ContextVar("download_progress", default=silent)
_LARGE_BYTES = 10**7
# The checkpoints depend on exact vectors. An adapter's base is pinned by each checkpoint.
REVISIONS = {
    "google/siglip-base-patch16-224": "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
    "nvidia/parakeet-tdt-0.6b-v3": "541d1f99c6b0c3cd0b11a95167540bb8edefd82b",
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "openai/whisper-medium": "abdf7c39ab9d0397620ccaea8974cc764cd0953e",
    "openai/whisper-large-v3": "06f233fe06e710322aca913c1bc4249a0d71fce1",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "timm/resnet34.tv_in1k": "1b7b21cca82ff974d341713f777bf740c2db38c4",
    "timm/resnet18.a1_in1k": "491b427b45c94c7fb0e78b5474cc919aff584bbf",
}


@contextmanager
def reporting_to(progress: Progress) -> Iterator[None]:
    """Inside this block, downloads report to `progress` as the stage "download"."""
    token = watcher.set(progress)
    try:
        yield
    finally:
        watcher.reset(token)


def model_folder(name: str, files: Sequence[str], revision: str | None = None) -> Path:
    """The local folder that holds these files of a model. Only a missing file uses the network."""
    from huggingface_hub import try_to_load_from_cache

    revision = revision or REVISIONS[name]
    cached = [try_to_load_from_cache(name, file, revision=revision) for file in files]
    paths = [
        Path(path) if isinstance(path, str) else _download(name, file, revision)
        for file, path in zip(files, cached, strict=True)
    ]
    folder = paths[0].parent
    for model in (each.parent for each in folder.parents if each.name == "snapshots"):
        remove_abandoned(model / "blobs", "*.*.incomplete")  # which nothing can resume
    return folder


def _download(name: str, file: str, revision: str) -> Path:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    from conceptree.downloads.resuming import NoBar, Resumable

    progress = watcher.get()
    large: Future[Resumable] = Future()
    result: Future[Path] = Future()

    def fetch() -> None:
        try:
            url = hf_hub_url(name, file, revision=revision)
            patience = constants.HF_HUB_ETAG_TIMEOUT
            about = get_hf_file_metadata(url, timeout=patience, retry_on_errors=True)
            if (about.size or 0) <= _LARGE_BYTES or not Resumable.suits(about):
                path = hf_hub_download(name, file, revision=revision, tqdm_class=NoBar)
                result.set_result(Path(path))
                return
            download = Resumable(name, file, url, about)
            size = download.size / 10**6
            print(f"Downloading {name} ({size:.0f} MB), on first use only.", file=sys.stderr)
            large.set_result(download)
            result.set_result(download.fetch())
        except Exception as error:
            result.set_exception(error)

    # In a thread of its own, so that `progress` is called in the caller's and can stop the wait.
    threading.Thread(target=fetch, daemon=True).start()
    while not (large.done() or wait([result], timeout=0.25).done):
        progress("download", 0.0)
    if large.done():
        download = large.result()
        shown = {"total": download.size, "initial": download.arrived(), "unit": "B"}
        # A bar is for the caller who has no display of its own.
        with tqdm(**shown, unit_scale=True, disable=progress is not silent) as bar:
            while not wait([result], timeout=0.25).done:
                progress("download", min(download.arrived() / download.size, 1.0))
                bar.update(download.arrived() - bar.n)
            bar.update(download.arrived() - bar.n)
    if error := result.exception():
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ConceptreeError(
            "download_failed",
            f"Could not download {name} from huggingface.co ({cause}). Check the connection and "
            "the free disk space, then try again. Behind a proxy, set HTTPS_PROXY; for a mirror, "
            "set HF_ENDPOINT.",
        ) from error
    if large.done():
        progress("download", 1.0)
    return result.result()
