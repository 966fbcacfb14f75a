"""A large file of a model, fetched so that an interrupted download goes on where it stopped.

Hugging Face's own call starts anew each time, in a new file that a killed process leaves behind.
This puts the file in the same cache, under the same lock.
"""

import hashlib
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from huggingface_hub import HfFileMetadata, constants
from huggingface_hub.file_download import http_get, repo_folder_name
from huggingface_hub.utils import (  # type: ignore[attr-defined]
    WeakFileLock,
    build_hf_headers,
    tqdm,
)


class Resumable:
    def __init__(self, name: str, file: str, url: str, about: HfFileMetadata) -> None:
        cache = Path(constants.HF_HUB_CACHE)
        model = repo_folder_name(repo_id=name, repo_type="model")
        self._url, self._digest = url, about.etag
        self._lock = cache / ".locks" / model / f"{about.etag}.lock"
        self._partial = cache / model / "blobs" / f"{about.etag}.incomplete"
        self._target = cache / model / "snapshots" / str(about.commit_hash) / file
        self.size = about.size or 0

    @staticmethod
    def suits(about: HfFileMetadata) -> bool:
        """The Hub names a large file by its SHA-256, which shows whether its parts fit."""
        return bool(re.fullmatch("[0-9a-f]{64} [0-9a-f]+", f"{about.etag} {about.commit_hash}"))

    def arrived(self) -> int:
        """In bytes, also while another process does the fetching."""
        for path in (self._partial, self._target):
            with suppress(FileNotFoundError):
                return path.stat().st_size
        return 0

    def fetch(self) -> Path:
        for path in (self._lock, self._partial, self._target):
            path.parent.mkdir(parents=True, exist_ok=True)
        with WeakFileLock(self._lock):
            for abandoned in self._partial.parent.glob(f"{self._digest}.*.incomplete"):
                abandoned.unlink()
            if not self._target.exists():
                resumed = self._partial.exists()
                # A crash may have damaged the earlier part.
                if not self._completed() and not (resumed and self._completed()):
                    raise OSError("the file arrived damaged")
                self._partial.replace(self._target)
        return self._target

    def _completed(self) -> bool:
        """Fetch the rest. A file that is then not the right one is removed."""
        with self._partial.open("a+b") as file:
            http_get(
                self._url,
                file,
                resume_size=min(file.tell(), self.size),
                headers=build_hf_headers(),
                expected_size=self.size,
                tqdm_class=NoBar,
            )
            file.seek(0)
            if hashlib.file_digest(file, "sha256").hexdigest() == self._digest:
                return True
        self._partial.unlink()
        return False


class NoBar(tqdm):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]
