"""Files by key, in a folder or an S3-compatible bucket. Keys are ours: never a user's text."""

import errno
import logging
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

import fsspec
import psutil
from fsspec.callbacks import Callback
from fsspec.implementations.local import LocalFileSystem

from conceptree.core.errors import ConceptreeError

log = logging.getLogger(__name__)

CHUNK_BYTES = 2**20
_PARTIAL = ".partial-"
_S3_PART_BYTES = 6 * 2**20


class Files:
    """The storage at `url`, a folder's path or s3://bucket/prefix."""

    def __init__(self, url: str, scratch: Path) -> None:
        self.scratch = scratch
        remote = url.startswith("s3://")
        # Other processes write to the bucket, so a remembered listing would go stale.
        # Cloudflare R2 refuses an upload whose parts differ in size.
        options = {"use_listings_cache": False, "fixed_upload_size": True} if remote else {}
        try:
            self._fs, root = fsspec.core.url_to_fs(url, **options)
        except (ImportError, ValueError) as error:
            hint = "Install conceptree[s3]." if remote else "Give a folder, or s3://bucket."
            raise ConceptreeError("bad_settings", f"Cannot use storage at {url}. {hint}") from error
        self._root = root.rstrip("/")
        self._local = isinstance(self._fs, LocalFileSystem)
        self.folder = Path(self._root) if self._local else None

    def _path(self, key: str) -> str:
        return f"{self._root}/{key}"

    def prepare(self) -> None:
        """Make the folder or the bucket, if there is none."""
        try:
            self.check()
        except FileNotFoundError:
            self._fs.makedirs(self._root, exist_ok=True)

    def check(self) -> None:
        """Raise unless the storage answers."""
        if self._local:
            self._fs.info(self._root)
            return
        bucket, _, prefix = self._path("").partition("/")
        self._fs.call_s3("list_objects_v2", Bucket=bucket, Prefix=prefix, MaxKeys=1)

    def check_writable(self) -> None:
        """Raise unless a file can be made, both in the storage and in the scratch folder."""
        with self.temporary_folder():
            if self._local:
                tempfile.TemporaryFile(dir=self._root).close()
            else:
                self._fs.pipe_file(self._path("ready"), b"")
                self._fs.rm_file(self._path("ready"))

    def open(self, key: str) -> BinaryIO:
        """A seekable reader, which fetches only the parts that are read."""
        return cast(BinaryIO, self._fs.open(self._path(key), "rb", block_size=CHUNK_BYTES))

    def size(self, key: str) -> int:
        return int(self._fs.size(self._path(key)))

    def exists(self, key: str) -> bool:
        return bool(self._fs.isfile(self._path(key)))

    def keys(self, folder: str) -> list[str]:
        """Those of the whole files under a folder of keys."""
        found = self._fs.find(self._path(folder), detail=True)
        paths = [path for path, about in found.items() if about["type"] != "directory"]
        keys = [path.removeprefix(self._path("")) for path in paths]
        return [key for key in keys if f"/{_PARTIAL}" not in key]

    def read(self, key: str) -> bytes | None:
        try:
            return bytes(self._fs.cat_file(self._path(key)))
        except FileNotFoundError:
            return None

    @contextmanager
    def writing(self, key: str) -> Iterator[BinaryIO]:
        """A writer whose file appears whole when the block ends, or not at all."""
        if self._local:
            with _writing_locally(Path(self._path(key))) as file:
                yield file
            return
        upload = self._fs.open(self._path(key), "wb", block_size=_S3_PART_BYTES, autocommit=False)
        try:
            yield upload
            upload.close()
            upload.commit()
        except BaseException:
            with suppress(Exception):
                upload.discard()
            upload.closed = True  # or the collector would try to send the rest
            raise

    def write(self, key: str, content: bytes) -> None:
        with self.writing(key) as file:
            file.write(content)

    def write_file(self, key: str, path: Path) -> None:
        with path.open("rb") as source, self.writing(key) as file:
            shutil.copyfileobj(source, file, CHUNK_BYTES)

    @contextmanager
    def local_copy(
        self, key: str, progress: Callable[[float], None] = lambda fraction: None
    ) -> Iterator[Path]:
        """A path to read the file at: its own in a folder, a temporary one for a bucket."""
        if self._local:
            yield Path(self._path(key))
            return
        hooks = {"progress": lambda size, value, **_: progress(value / (size or 1))}
        with self.temporary_folder() as folder:
            copy = folder / key.rpartition("/")[2]
            self._fs.get_file(self._path(key), str(copy), callback=Callback(hooks=hooks))
            yield copy

    @contextmanager
    def seekable(self, key: str) -> Iterator[Path | BinaryIO]:
        """For a decoder that needs little of a file: its path, or a reader of the bucket."""
        if self._local:
            yield Path(self._path(key))
            return
        with self.open(key) as file:
            yield file

    @contextmanager
    def temporary_folder(self) -> Iterator[Path]:
        """A folder that is also removed, later, if this process is killed."""
        self.scratch.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(
            prefix=f"{os.getpid()}-", dir=self.scratch, ignore_cleanup_errors=True
        ) as folder:
            yield Path(folder)

    def clear_scratch(self) -> None:
        """Remove the temporary folders of processes that were killed."""
        for folder in self.scratch.glob("*-*"):
            pid = folder.name.partition("-")[0]
            if pid.isdigit() and not psutil.pid_exists(int(pid)):
                shutil.rmtree(folder, ignore_errors=True)

    def remove(self, folder: str) -> None:
        """Remove everything under a folder of keys, unfinished uploads included."""
        path = self._path(folder)
        if self._local:
            with suppress(FileNotFoundError):
                self._fs.rm(path, recursive=True)
            return
        # One by one, since s3fs's `rm` says nothing of the objects that it failed to delete.
        for key in self.keys(folder):
            self._fs.rm_file(self._path(key))
        try:
            self._abort_uploads(path)
        except OSError as error:
            if not isinstance(error, PermissionError) and error.errno != errno.ENOSYS:
                raise
            log.warning("Unfinished uploads may stay in the bucket: %s", error)

    def _abort_uploads(self, path: str) -> None:
        bucket, _, prefix = path.partition("/")
        found = self._fs.call_s3("list_multipart_uploads", Bucket=bucket, Prefix=f"{prefix}/")
        for upload in found.get("Uploads", []):
            self._fs.abort_mpu(bucket, upload["Key"], upload["UploadId"])


@contextmanager
def _writing_locally(path: Path) -> Iterator[BinaryIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, partial = tempfile.mkstemp(dir=path.parent, prefix=_PARTIAL)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())  # a row will soon promise that this file exists
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


class StoredCache:
    """The library's Cache, kept beside a media file so that any worker can resume from it."""

    def __init__(self, files: Files, folder: str) -> None:
        self._files = files
        self._folder = folder

    def get(self, key: str) -> bytes | None:
        return self._files.read(f"{self._folder}/{key}")

    def put(self, key: str, value: bytes) -> None:
        self._files.write(f"{self._folder}/{key}", value)
