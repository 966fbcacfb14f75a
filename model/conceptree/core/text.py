"""Text files as people save them: any usual encoding, any line ending."""

import re
from pathlib import Path

import chardet

from conceptree.core.errors import ConceptreeError


def detect_encoding(sample: bytes) -> str:
    """The codec for a file that starts with these bytes."""
    # chardet weighs only the start of its input, so skip the lines that are plain ASCII.
    plain = re.match(rb"(?:[^\x00\n\x80-\xff]*+\n)*+", sample)
    sample = sample[plain.end() if plain and b"\0" not in sample else 0 :]
    # With the old Mac and DOS code pages in the running, short Windows text is taken for them.
    era, whole = chardet.EncodingEra.MODERN_WEB, len(sample) + 1
    found = chardet.detect(sample, encoding_era=era, max_bytes=whole, prefer_superset=True)
    return found["encoding"] or "utf-8"


def decode_text(content: bytes) -> str:
    """The text of these bytes, with no byte-order mark and with every line ending as \\n."""
    text = content.decode(detect_encoding(content), "replace").replace("\ufeff", "")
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
