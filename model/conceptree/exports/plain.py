"""Captions, names and times as text that no reader takes for anything else."""

import json
import re
from collections.abc import Mapping

from conceptree.core.hierarchy import Caution

# An invisible character. It breaks up markup in formats that have no way to escape it.
WORD_JOINER = "\u2060"

_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Where a comma marks decimals, a spreadsheet starts a cell at each semicolon, in quotes or not.
_BEFORE_A_FORMULA = re.compile(r"""^(?=[-=+@＝＋－＠])|(?<=;)(?=[ "]*[-=+@＝＋－＠])""")
# What a spreadsheet would show as another number, or as a date: 1.10, 007, 1e5, 3/4.
_ALTERED = re.compile(
    r"\d*\.\d*0|0\d[\d.]*|[\d.]+e[-+]?\d+|[\d.]{16,}|[1-9]\d?[-/][1-9]\d?", re.IGNORECASE
)
_NOT_IN_FILE_NAMES = re.compile(r'[<>:"|?*]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_LONGEST_STEM_BYTES = 150
# JSON reads these the same, and no HTML parser can take them for the end of a script.
_ESCAPED = {ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&"}


def one_line(text: str) -> str:
    """With no line break, and nothing that XML or UTF-8 cannot hold."""
    return " ".join(_UNWRITABLE.sub(" ", text).split())


def sentence(text: str) -> str:
    line = one_line(text)
    return line[:1].upper() + line[1:]


def json_ld(kind: str, facts: Mapping[str, object]) -> str:
    """One of schema.org's types with the facts that are given, safe inside a script tag."""
    given = {key: value for key, value in facts.items() if value not in (None, "")}
    thing = {"@context": "https://schema.org", "@type": kind, **given}
    return json.dumps(thing, ensure_ascii=False, indent=1).translate(_ESCAPED)


def spreadsheet_text(text: str) -> str:
    """A CSV cell that a spreadsheet shows as it is, and does not run."""
    line = one_line(text)
    return f"'{line}" if _ALTERED.fullmatch(line) else _BEFORE_A_FORMULA.sub("'", line)


def warning(caution: Caution) -> str:
    """For formats in which nothing else sets a caution apart."""
    return f"Caution: {one_line(caution.text)}"


def file_stem(source: str) -> str:
    """A name, without folder or extension, that is valid on every system."""
    name = re.split(r"[/\\]", one_line(source))[-1]
    name = re.sub(r"\.(?=\d*[A-Za-z])[A-Za-z0-9]{2,4}$", "", name)
    name = _NOT_IN_FILE_NAMES.sub("_", name).encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore")
    name = name.strip(". ") or "analysis"
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name


class Stems:
    """File stems that stay distinct even where case is ignored."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def take(self, wanted: str) -> str:
        stem, number = wanted, 1
        while stem.casefold() in self._taken:
            number += 1
            stem = f"{wanted}-{number}"
        self._taken.add(stem.casefold())
        return stem


def clock(seconds: float) -> str:
    """1:05, or 1:02:05 past the hour."""
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def milliseconds(seconds: float) -> int:
    return round(seconds * 1000)
