"""Text files as people save them: any usual encoding, any line ending."""

import codecs
import re
from collections import Counter
from pathlib import Path

from charset_normalizer import from_bytes

from conceptree.core.errors import ConceptreeError

_SAMPLE = 2**18
_MARKS = (  # UTF-32's little-endian mark starts with UTF-16's, so it is tried first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_LATIN = ("cp1252", "cp1250", "iso8859_2", "cp1254", "cp1257", "mac_roman")
_OTHER_SCRIPTS = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "euc_jp",
                  "cp949", "gb18030", "big5"]  # fmt: skip
_ALPHABETS = (
    "àâäçèéêëîïñóôöûü",  # English with a cook's borrowed words
    "àâæçèéêëîïôœùûü", "áéíñóúü¿¡ºª", "áàâãçéêíóôõúºª", "àèéìòù", "äöüßé", "åäæöøé", "áæéíðóöþúý",
    "ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž",
    "âçğıİöşü", "ąčęėįšųūž", "āčēģīķļņšūž",
)  # fmt: skip
_SIGNS = "\xa0‘’“”„«»–—…•·°½¼¾×±€£©®™"
# A capital or a sign inside a word. Turkish read as Western has Icelandic's letters, but not in
# Icelandic's places.
_MISPLACED = re.compile(r"[a-z][À-ÖØ-ÞŠŽŒ]|[a-z][–—•±¾„][a-z]|[a-zý]þ")

# Files that were joined or edited by several tools mix UTF-8 with Windows' Western encoding.
STRAY_BYTES = "conceptree-stray-bytes"


def _as_western(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    stray = error.object[error.start : error.end]
    return stray.decode("cp1252", "replace") if "8" in error.encoding else "\ufffd", error.end


codecs.register_error(STRAY_BYTES, _as_western)


def detect_encoding(sample: bytes) -> str:
    """The codec for a file that starts with these bytes. Decode with `errors=STRAY_BYTES`."""
    for mark, encoding in _MARKS:
        if sample.startswith(mark):
            return encoding
    even, odd = sample[:4096:2].count(0), sample[1:4096:2].count(0)
    if max(even, odd) > min(len(sample), 4096) / 8 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"

    # Only the lines beyond ASCII say anything, and they may be far apart.
    lines = [line for line in sample.splitlines() if not line.isascii()]
    telling = b"\n".join(lines)[:_SAMPLE]
    as_utf8 = codecs.getincrementaldecoder("utf-8")("replace").decode(telling + b"\n")
    broken = as_utf8.count("\ufffd")
    if sum(not character.isascii() for character in as_utf8) >= 2 * broken:
        return "utf-8"

    runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", telling)]
    if sum(run for run in runs if run >= 3) > 0.4 * sum(runs):
        guess = from_bytes(telling, cp_isolation=_OTHER_SCRIPTS).best()
        if guess is not None:
            return guess.encoding
    # charset-normalizer reads short Western text as Baltic or Arabic, so Latin is settled here.
    return min(_LATIN, key=lambda encoding: _misfits(telling.decode(encoding, "replace")))


def _misfits(text: str) -> int:
    """How many characters are foreign to the one language that fits this text best."""
    counts = Counter(re.findall(r"[^\x00-\x7f]", text))
    unknown = min(
        sum(n for c, n in counts.items() if c not in letters + letters.upper() + _SIGNS)
        for letters in _ALPHABETS
    )
    return unknown + len(_MISPLACED.findall(text))


def decode_text(content: bytes) -> str:
    """The text of these bytes, with no byte-order mark and with every line ending as \\n."""
    text = content.decode(detect_encoding(content), STRAY_BYTES)
    return re.sub(r"\r+\n|\r", "\n", text).replace("\ufeff", "")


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
