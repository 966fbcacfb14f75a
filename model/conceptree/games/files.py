"""A file of games, compressed or not and in any usual encoding, as a stream of text."""

import bz2
import gzip
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from io import BufferedReader, IncrementalNewlineDecoder, RawIOBase
from pathlib import Path
from typing import IO, BinaryIO, cast

import zstandard

from conceptree.core.errors import ConceptreeError
from conceptree.core.progress import Progress, silent
from conceptree.core.settings import Settings
from conceptree.core.text import decode_text, decoder_for, unreadable
from conceptree.games.json_games import as_pgn, has_json_games, is_json

_CHUNK = 2**18
_PGN_NAME = re.compile(r"\.pgn(\.(gz|zst|bz2|xz|zip))?$", re.IGNORECASE)
_JSON_SUFFIXES = (".json", ".ndjson", ".jsonl")
_ZIP = b"PK\x03\x04"
_GZIP, _BZIP2, _XZ = b"\x1f\x8b", b"BZh", b"\xfd7zXZ"
_ZSTD = (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")  # pzstd starts with a skippable frame
_DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zstandard.ZstdError, zipfile.BadZipFile)
_FIRST_MOVE = r"(?:[a-hA-H][1-8]-?)?[NSCP♘♙]?(?:[bg]1-?)?[a-hA-H][34](?!\w)"
_LOOKS_LIKE_GAMES = re.compile(
    rf'\[\s*(?:Event|Site|Date|White|Black|Result|FEN|Variant)\s*["“„]'
    rf"|(?<![\w.])1\s*[.)]\s*{_FIRST_MOVE}|\A\W*(?:1\s+)?{_FIRST_MOVE}"
    r"|\A\W*1\.\s*N?[a-h][34]N?[a-h][56]"  # with no spaces
    r"|\A\s*(?i:position\s+)?(?i:fen:?\s*)?(?:(?:[1-8pnbrqkPNBRQK]+/){7}|startpos\b)"
)

Read = Callable[[int], bytes]


def holds_games(path: Path) -> bool:
    """Whether a file that was found in a folder is one to read games from."""
    if path.suffix.lower() in _JSON_SUFFIXES:
        return is_game_file(path)
    return _PGN_NAME.search(path.name) is not None or path.suffix.lower() == ".zip"


def is_game_file(path: Path) -> bool:
    """Whether this is a file of chess games, by its name or else by how it starts."""
    if _PGN_NAME.search(path.name):
        return True
    try:
        with path.open("rb") as file:
            head = file.read(2**16)
    except OSError:
        return False
    # No video comes compressed like this, so the reader may as well say what is inside.
    if head.startswith((_ZIP, _GZIP, _BZIP2, _XZ, *_ZSTD)):
        return True
    return looks_like_games(decode_text(head))


def looks_like_games(text: str) -> bool:
    if is_json(text):
        return has_json_games(text)
    return "\0" not in text and _LOOKS_LIKE_GAMES.search(text) is not None


def documents(
    path: Path | BinaryIO, progress: Progress = silent
) -> Generator[Iterator[str], None, None]:
    """The PGN text of the file, or of each file in a zip, in pieces whose lines end in \\n."""
    limit = Settings().max_pgn_bytes
    too_large = ConceptreeError(
        "too_large",
        f"The games are over the limit of {limit:,} bytes, unpacked. "
        "Split the file, or raise CONCEPTREE_MAX_PGN_BYTES.",
    )
    unpacked = 0

    def chunks(read: Read) -> Iterator[bytes]:
        nonlocal unpacked
        try:
            while chunk := read(_CHUNK):
                unpacked += len(chunk)
                if unpacked > limit:
                    raise too_large
                if size:  # a pipe has neither a size nor a place
                    progress("games", min(1.0, file.tell() / size))
                yield chunk
        except _DAMAGE as error:
            raise _damaged(error) from error

    with _opened(path) as (file, size):
        if size > limit:
            raise too_large
        magic = file.peek(8)
        if magic.startswith((_ZIP, b"PK\x05\x06")):
            if not file.seekable():
                raise ConceptreeError("bad_archive", "A zip cannot come by a pipe. Name the file.")
            for member in _members(file):
                yield as_pgn(_decoded(chunks(member.read)))
        else:
            yield as_pgn(_decoded(chunks(_unpacker(file, magic))))


@contextmanager
def _opened(path: Path | BinaryIO) -> Iterator[tuple[BufferedReader, int]]:
    """The file and its size. A stream's size is 0, and it is left open for its owner."""
    if not isinstance(path, Path):
        stream: BufferedReader = BufferedReader(cast(RawIOBase, path))
        try:
            yield stream, 0
        finally:
            stream.detach()
        return
    if path.is_dir():
        raise ConceptreeError("no_games", f"The folder {path.name} holds no PGN file.")
    try:
        file = path.open("rb")
    except OSError as error:
        raise unreadable(path, error) from error
    with file:
        yield file, path.stat().st_size if path.is_file() else 0


def _damaged(error: Exception) -> ConceptreeError:
    return ConceptreeError(
        "bad_archive", f"The file is damaged or cut short ({error}). Download or save it again."
    )


def _unpacker(file: IO[bytes], magic: bytes) -> Read:
    # read1, because read would lose the text before a damaged place along with it.
    if magic.startswith(_GZIP):
        return gzip.GzipFile(fileobj=file).read1
    if magic.startswith(_BZIP2):
        return bz2.BZ2File(file).read1
    if magic.startswith(_XZ):
        return lzma.LZMAFile(file).read1
    if magic.startswith(_ZSTD):
        blocks = _zstd_blocks(file)
        return lambda _: next(blocks, b"")
    return file.read


def _zstd_blocks(file: IO[bytes]) -> Iterator[bytes]:
    """zstandard's own reader takes a file that was cut short for a whole one."""
    decompressor = zstandard.ZstdDecompressor()
    frame = decompressor.decompressobj()
    # Small reads, since four bytes can unpack to 128 KiB.
    while packed := file.read(1024):
        while packed:
            if frame.eof:
                frame = decompressor.decompressobj()
            if block := frame.decompress(packed):
                yield block
            packed = frame.unused_data if frame.eof else b""
    if not frame.eof:
        raise EOFError("it ends inside a frame")


def _members(file: IO[bytes]) -> Iterator[IO[bytes]]:
    try:
        with zipfile.ZipFile(file) as archive:
            # A Mac's zip holds a binary "._name" beside each file.
            files = [m for m in archive.infolist() if not Path(m.filename).name.startswith("._")]
            kinds = ((".pgn",), (".txt",), _JSON_SUFFIXES)
            found = ([m for m in files if m.filename.lower().endswith(kind)] for kind in kinds)
            wanted = next(filter(None, found), None)
            if not wanted:
                raise ConceptreeError("no_games", "The zip holds no .pgn file.")
            for member in wanted:
                if member.flag_bits & 1:
                    raise ConceptreeError("bad_archive", "The zip has a password. Unpack it first.")
                with archive.open(member) as opened:
                    yield opened
    except (*_DAMAGE, NotImplementedError, ValueError) as error:
        raise _damaged(error) from error


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    """Plain ASCII fits every encoding, so the choice waits for the first text that is not."""
    newlines = IncrementalNewlineDecoder(None, translate=True)
    decoder = None
    for chunk in _gathered(chunks):
        if decoder is None and (not chunk.isascii() or b"\0" in chunk):
            decoder = decoder_for(chunk)
        text = decoder.decode(chunk) if decoder else chunk.decode("ascii")
        if "\0" in text[:1024].rstrip("\0"):
            raise ConceptreeError("not_text", "The file is not PGN text. Export the games as PGN.")
        yield newlines.decode(text.replace("\r\r\n", "\n"))
    yield newlines.decode(decoder.decode(b"", True) if decoder else "", True)


def _gathered(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Chunks large enough to tell an encoding by. What came before an error is not lost."""
    gathered = bytearray()
    try:
        for chunk in chunks:
            gathered += chunk
            if len(gathered) >= _CHUNK:
                yield bytes(gathered)
                gathered.clear()
    except ConceptreeError:
        yield bytes(gathered)
        raise
    yield bytes(gathered)
