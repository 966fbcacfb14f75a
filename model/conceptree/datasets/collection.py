"""A collection: a folder whose items.jsonl lists one demonstration a line."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PositiveFloat,
    ValidationError,
    field_serializer,
    field_validator,
    model_validator,
)

from conceptree.core.errors import ConceptreeError
from conceptree.core.text import read_text

ITEMS = "items.jsonl"
TRUTH = "truth.jsonl"
_MAX_BYTES = 10**9
_SPLITS = {"training": "train", "val": "validation", "valid": "validation", "testing": "test"}
Row = TypeVar("Row", bound=BaseModel)


class Item(BaseModel):
    """One demonstration. Once read, its paths are complete."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    id: str = Field(min_length=1)
    duration: PositiveFloat | None = None
    split: str | None = None
    group: str | None = None
    video: Path | None = None
    features: Path | None = None
    rate: PositiveFloat | None = None
    subtitles: Path | None = None
    commentary: list[str] | None = None

    @field_validator("split")
    @classmethod
    def _one_spelling(cls, split: str | None) -> str | None:
        return _split_name(split)

    @field_serializer("video", "features", "subtitles", when_used="json-unless-none")
    def _portable(self, path: Path) -> str:
        return path.as_posix()


class TrueSpan(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    start: float
    end: float
    text: str = ""

    @model_validator(mode="after")
    def _forwards(self) -> Self:
        if self.end < self.start:
            raise ValueError("it ends before it starts")
        return self


class Truth(BaseModel):
    """An item's true times. Only scoring, the supervised baselines and teaching read these."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    id: str
    high: list[TrueSpan]
    low: list[TrueSpan] = []


def is_collection(path: Path) -> bool:
    return (path / ITEMS).is_file()


def items_or_errors(folder: Path, split: str | None = None) -> Iterator[Item | ConceptreeError]:
    """Each line's item, or what is wrong with that line."""
    for row in _rows(folder / ITEMS, Item):
        if isinstance(row, ConceptreeError):
            yield row
        elif _split_name(split) in (None, row.split):
            paths = {name: getattr(row, name) for name in ("video", "features", "subtitles")}
            yield row.model_copy(update={name: folder / at for name, at in paths.items() if at})


def read_items(folder: Path, split: str | None = None) -> list[Item]:
    return _all(items_or_errors(folder, split))


def read_truth(folder: Path) -> dict[str, Truth]:
    return {truth.id: truth for truth in read_rows(folder / TRUTH, Truth)}


def read_rows(path: Path, row_type: type[Row]) -> list[Row]:
    """A whole JSON Lines file. A bad line is reported with its number."""
    return _all(_rows(path, row_type))


def first_fault(error: ValidationError) -> str:
    """Such as "high: 0: start: Input should be a valid number"."""
    fault = error.errors()[0]
    return ": ".join([*map(str, fault["loc"]), fault["msg"].removeprefix("Value error, ")])


def _split_name(split: str | None) -> str | None:
    """A held-out item must not slip into training because it says "Val"."""
    name = re.sub(r"^\W+|\b\W+$", "", unicodedata.normalize("NFKC", split or "")).lower()
    return _SPLITS.get(name, name) or None


def _all(rows: Iterator[Row | ConceptreeError]) -> list[Row]:
    good = []
    for row in rows:
        if isinstance(row, ConceptreeError):
            raise row
        good.append(row)
    return good


def _rows(path: Path, row_type: type[Row]) -> Iterator[Row | ConceptreeError]:
    first_seen: dict[str, int] = {}
    for number, line in enumerate(read_text(path, _MAX_BYTES).split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = row_type.model_validate_json(line)
        except ValidationError as error:
            problem = first_fault(error).replace(" at line 1 column ", " at column ")
        else:
            name = getattr(row, "id", None)
            if name is None or first_seen.setdefault(name, number) == number:
                yield row
                continue
            problem = f"line {first_seen[name]} already has the id {name}"
        yield ConceptreeError("bad_collection", f"{path}, line {number}: {problem}.")
