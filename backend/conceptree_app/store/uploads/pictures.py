"""Pictures from stored videos, decoded on demand and remembered for a while."""

from collections import OrderedDict, defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress

import anyio

from conceptree.facade.videos import contact_sheet, filmstrip_seconds, thumbnails
from conceptree_app.errors import OUTAGES
from conceptree_app.store.database import Store
from conceptree_app.store.uploads import media
from conceptree_app.store.uploads.media import original_key

TILE_WIDTH = 160
_REMEMBERED_BYTES = 64 * 2**20
_COLUMNS = 10


class Pictures:
    """Used from the event loop. Few decoders run at once, however many pages are open."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._files = store.files
        self._remembered: OrderedDict[Hashable, bytes] = OrderedDict()
        self._bytes = 0
        self._wanted: defaultdict[tuple[str, int], set[float]] = defaultdict(set)
        # A filmstrip takes seconds, and thumbnails should not wait for it.
        self._thumbnail_turn = anyio.Lock()
        self._filmstrip_turn = anyio.Lock()

    async def thumbnail(self, media_id: str, second: float, width: int) -> bytes:
        """A page asks for many at once: those that wait together are decoded together."""
        second = round(second, 3)
        key = (media_id, second, width)
        if key not in self._remembered:
            self._wanted[media_id, width].add(second)
            async with self._thumbnail_turn:
                if key not in self._remembered:
                    seconds = sorted(self._wanted.pop((media_id, width), set()) | {second})
                    found = await anyio.to_thread.run_sync(self._decode, media_id, seconds, width)
                    batch = dict(zip(seconds, found, strict=True))
                    for at, jpeg in batch.items():
                        self._remember((media_id, at, width), jpeg)
                    return batch[second]
                return self._recall(key)
        return self._recall(key)

    async def filmstrip(self, media_id: str, tiles: int, width: int) -> bytes:
        key = (media_id, "filmstrip", tiles, width)
        if key not in self._remembered:
            async with self._filmstrip_turn:
                if key not in self._remembered:
                    sheet = await anyio.to_thread.run_sync(self._stored, media_id, tiles, width)
                    self._remember(key, sheet)
                return self._recall(key)
        return self._recall(key)

    def _recall(self, key: Hashable) -> bytes:
        self._remembered.move_to_end(key)
        return self._remembered[key]

    def _remember(self, key: Hashable, jpeg: bytes) -> None:
        self._bytes += len(jpeg) - len(self._remembered.pop(key, b""))
        self._remembered[key] = jpeg
        while self._bytes > _REMEMBERED_BYTES:
            self._bytes -= len(self._remembered.popitem(last=False)[1])

    def _decode(self, media_id: str, seconds: Sequence[float], width: int) -> list[bytes]:
        with self._files.seekable(original_key(media_id)) as file:
            return thumbnails(file, seconds, width)

    def _stored(self, media_id: str, tiles: int, width: int) -> bytes:
        """A filmstrip costs a pass over the video, so the page's few sizes are kept beside it."""
        if width != TILE_WIDTH or tiles % _COLUMNS:
            return self._sheet(media_id, tiles, width)
        cache, name = media.cache_of(self._files, media_id), f"filmstrip-{tiles}.jpg"
        if (sheet := cache.get(name)) is None:
            sheet = self._sheet(media_id, tiles, width)
            with suppress(*OUTAGES):
                cache.put(name, sheet)
            media.discard(self._store, media_id)  # in case it was deleted meanwhile
        return sheet

    def _sheet(self, media_id: str, tiles: int, width: int) -> bytes:
        with self._files.seekable(original_key(media_id)) as file:
            seconds = filmstrip_seconds(file, tiles)
        return contact_sheet(self._decode(media_id, seconds, width), width, _COLUMNS)
