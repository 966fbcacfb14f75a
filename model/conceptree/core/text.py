"""Text files as people save them: any usual encoding, any line ending."""

import codecs
import re
from pathlib import Path

import chardet

from conceptree.core.errors import ConceptreeError

# chardet gives a few Western names, or UTF-8 with a stray byte, less than this for any code page.
_LEAST_CONFIDENCE = 0.1
_ASCII_LINE = re.compile(rb"^[^\n\x80-\xff]*+\n", re.MULTILINE)


def _as_western(error: UnicodeError) -> tuple[str, int]:
    """A codec's error handler: bytes that are no UTF-8 are Latin-1, as Windows extends it."""
    assert isinstance(error, UnicodeDecodeError)
    stray = error.object[error.start : error.end]
    return stray.decode("cp1252", "replace") if error.encoding == "utf-8" else "\ufffd", error.end


codecs.register_error("conceptree.western", _as_western)


def decoder_for(sample: bytes) -> codecs.IncrementalDecoder:
    """The decoder for a file that starts with these bytes."""
    # Lines of plain ASCII fit every code page, and would only thin out chardet's evidence.
    sample = sample if b"\0" in sample else _ASCII_LINE.sub(b"", sample)
    # With the old Mac and DOS code pages in the running, short Windows text is taken for them.
    era, whole = chardet.EncodingEra.MODERN_WEB, len(sample) + 1
    found = chardet.detect(sample, encoding_era=era, max_bytes=whole, prefer_superset=True)
    encoding = found["encoding"] if sample and found["confidence"] > _LEAST_CONFIDENCE else None
    return codecs.getincrementaldecoder(encoding or "utf-8")("conceptree.western")


def decode_text(content: bytes) -> str:
    """The text of these bytes, with no byte-order mark and with every line ending as \\n."""
    text = decoder_for(content).decode(content, True).replace("\ufeff", "")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    """The text of a file of at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    if len(content) > limit:
        raise ConceptreeError("too_large", f"The text is over the limit of {limit:,} bytes.")
    text = decode_text(content).rstrip("\0\x1a")
    if "\0" in text:
        raise ConceptreeError("not_text", "The file is not plain text. Save it as text (UTF-8).")
    return text


def unreadable(path: Path, error: OSError) -> ConceptreeError:
    """The error for a file that the system will not open."""
    code = "not_found" if isinstance(error, FileNotFoundError) else "unreadable"
    return ConceptreeError(code, f"Cannot read {path.name}: {error.strerror or error}.")
