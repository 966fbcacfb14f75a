"""Videos that were fetched outside the service, kept so that the same link is one download."""

import hashlib
import tempfile
from pathlib import Path

from pydantic import ValidationError

from conceptree.core.cache import FolderCache, remove_abandoned
from conceptree.core.progress import Progress
from conceptree.core.settings import Settings
from conceptree.links.details import Details
from conceptree.links.fetching import Fetched, fetch


def fetch_once(link: str, language: str | None, progress: Progress) -> Fetched:
    settings = Settings()
    cache = FolderCache(settings.cache_dir / "links")

    def kept(url: str) -> Fetched | None:
        try:
            details = Details.model_validate_json(cache.get(f"{_key(url)}.json") or b"")
        except ValidationError:
            return None
        path = cache.folder / _key(details.url)
        return Fetched(path, details) if path.is_file() else None

    remove_abandoned(cache.folder, ".partial-*")
    with tempfile.TemporaryDirectory(dir=cache.folder, prefix=".partial-") as folder:
        found = fetch(link, Path(folder), settings, language=language, progress=progress, kept=kept)
        path = found.path.replace(cache.folder / _key(found.details.url))
    for url in (link, found.details.url):
        cache.put(f"{_key(url)}.json", found.details.model_dump_json().encode())
    return Fetched(path, found.details)


def _key(url: str) -> str:
    return hashlib.sha256(url.strip().encode(errors="replace")).hexdigest()
