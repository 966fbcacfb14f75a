"""The units of `units.toml`, by how they are written. Pint does the arithmetic."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from pint import UnitRegistry

_TABLE: dict[str, Any] = tomllib.loads(Path(__file__).with_name("units.toml").read_text("utf-8"))
WORDS: dict[str, list[str]] = _TABLE.pop("words")
LETTER = "[A-Za-zÀ-ÖØ-öø-ɏЀ-ӿ]"  # of the scripts that put spaces between words


class Unit(NamedTuple):
    """One way to write a unit."""

    kind: str  # a table of units.toml: "volume", "time", "package"
    system: str  # "us", "metric", "spoons", "any", or "" where there is no size
    size: str  # as Pint reads it
    one: str
    several: str


def _units() -> Iterator[Unit]:
    for table, rows in _TABLE.items():
        for row, sizes in rows.items():
            kind, system = (row, "") if table == "sizeless" else (table, row)
            for size, names in (sizes if system else {"": sizes}).items():
                for name in names:
                    one, _, several = name.partition("|")
                    yield Unit(kind, system, size, one, several or one)


def _key(written: str) -> str:
    return written if written == "T" else re.sub(r"[.\s]", "", written.casefold())


UNITS = tuple(_units())
_BY_NAME = {_key(name): unit for unit in UNITS[::-1] for name in (unit.one, unit.several)}


def unit_named(written: str) -> Unit | None:
    return _BY_NAME.get(_key(written))


def short_form(size: str) -> Unit:
    """The first way in which a unit of this size is written."""
    return next(unit for unit in UNITS if unit.size == size)


def any_of(names: Iterable[str]) -> str:
    """A pattern for whole words, the longest first. "c à s" is also "c. à s" and "càs"."""
    ways = [
        r"\.? ?".join(map(re.escape, re.sub("([°º˚])", r"\1 ", name).split()))
        for name in sorted(set(names), key=lambda name: (-len(name), name))
    ]
    return rf"(?:{'|'.join(ways)})(?:(?<!{LETTER})|(?!{LETTER}))"


def converted(number: float, size: str, to: str) -> float:
    if size == to:
        return number
    registry = _registry()
    if size.startswith("deg"):  # temperatures differ in their zero too, so none is a multiple
        return float(registry.Quantity(number, size).m_as(to))
    return number * float((registry.Quantity(size) / registry.Quantity(to)).m_as(""))


@cache
def _registry() -> "UnitRegistry[float]":
    from pint import UnitRegistry

    return UnitRegistry()
