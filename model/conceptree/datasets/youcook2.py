"""YouCook2 as published, turned into a collection."""

import csv
import io
import math
from pathlib import Path
from typing import Annotated, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import (
    BaseModel,
    ConfigDict,
    PositiveFloat,
    PositiveInt,
    StringConstraints,
    ValidationError,
    model_validator,
)

from conceptree.core.cache import write_atomically
from conceptree.core.errors import ConceptreeError
from conceptree.core.folders import make_writable
from conceptree.core.progress import Progress, silent
from conceptree.core.text import read_text
from conceptree.datasets.collection import ITEMS, TRUTH, Item, TrueSpan, Truth, first_fault

# Each video has ten samplings of 500 frames, 0001 to 0010. The paper reads the first.
_FEATURES = "0001/resnet_34_feat_mscoco.csv"
_ROWS = 500
_FRAME_COUNTS = "*_duration_totalframe.csv"
_MAX_BYTES = 10**8


class _Step(BaseModel):
    segment: tuple[float, float]
    sentence: str = ""  # the test set's are withheld

    @model_validator(mode="after")
    def _span(self) -> Self:
        TrueSpan(start=self.segment[0], end=self.segment[1])
        return self


class _Video(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    duration: PositiveFloat
    subset: str
    recipe_type: str
    annotations: list[_Step] = []


class _Annotations(BaseModel):
    database: dict[Annotated[str, StringConstraints(pattern=r"^[\w-]+$")], _Video]


class _Length(BaseModel):
    """A row of a table of frame counts."""

    model_config = ConfigDict(allow_inf_nan=False, str_strip_whitespace=True)

    vid_id: str
    duration: PositiveFloat
    total_frame: PositiveInt


class Imported(NamedTuple):
    items: int
    without_features: list[str]  # these are left out
    without_frame_count: list[str]  # their times are estimated


def import_youcook2(
    annotations: Path,
    features: Path,
    out: Path,
    progress: Progress = silent,
    splits: Path | None = None,
) -> Imported:
    """`features` is any folder above .../RECIPE/VIDEO/0001/resnet_34_feat_mscoco.csv.

    `splits` holds the tables of frame counts. Without it, they are sought near the other two.
    """
    if (out / ITEMS).exists():
        raise ConceptreeError(
            "already_exists", f"{out} is a collection already. Choose a new folder."
        )
    videos = _read_annotations(annotations)
    files = {path.parent.parent.name: path for path in sorted(features.rglob(_FEATURES))}
    names = [name for name in videos if name in files]
    if not names:
        raise ConceptreeError(
            "bad_features", f"{features} holds no VIDEO/{_FEATURES} for a video in {annotations}."
        )
    near = [annotations.absolute().parent, features, annotations.absolute().parent.parent]
    lengths = _read_lengths([splits] if splits else near)
    if splits and not lengths:
        raise ConceptreeError("bad_frame_counts", f"{splits} holds no {_FRAME_COUNTS} with rows.")
    make_writable(out)
    items, truths = [], []
    for done, name in enumerate(names):
        progress("importing", done / len(names))
        video, stored = videos[name], f"features/{name}.npy"
        steps = sorted(video.annotations, key=lambda step: step.segment)
        frames, rate = _timed(_read_table(files[name]), lengths.get(name), video.duration)
        packed = io.BytesIO()
        np.save(packed, frames)
        write_atomically(out / stored, packed.getvalue())
        items.append(
            Item(
                id=name,
                duration=video.duration,
                split=video.subset,
                group=video.recipe_type,
                features=Path(stored),
                rate=rate,
                commentary=[step.sentence for step in steps if step.sentence] or None,
            )
        )
        spans = [TrueSpan(start=s.segment[0], end=s.segment[1], text=s.sentence) for s in steps]
        truths.append(Truth(id=name, high=spans))
    # The items come last, so that an interrupted import leaves no collection.
    for file, rows in ((TRUTH, truths), (ITEMS, items)):
        lines = (row.model_dump_json(exclude_defaults=True) + "\n" for row in rows)
        write_atomically(out / file, "".join(lines).encode())
    uncounted = [name for name in names if name not in lengths]
    return Imported(len(items), [name for name in videos if name not in files], uncounted)


def _read_annotations(path: Path) -> dict[str, _Video]:
    try:
        return _Annotations.model_validate_json(read_text(path, _MAX_BYTES)).database
    except ValidationError as error:
        raise ConceptreeError(
            "bad_annotations", f"{path} is not YouCook2's annotation file: {first_fault(error)}."
        ) from error


def _read_lengths(folders: list[Path]) -> dict[str, _Length]:
    lengths = {}
    for folder in reversed(folders):
        for path in sorted([*folder.glob(_FRAME_COUNTS), *folder.glob(f"splits/{_FRAME_COUNTS}")]):
            table = csv.DictReader(io.StringIO(read_text(path, _MAX_BYTES)), skipinitialspace=True)
            try:
                for row in table:
                    if any(cell.strip() for cell in row.values() if isinstance(cell, str)):
                        length = _Length.model_validate({str(k).strip(): v for k, v in row.items()})
                        lengths[length.vid_id] = length
            except (ValidationError, csv.Error) as error:
                cause = first_fault(error) if isinstance(error, ValidationError) else error
                raise ConceptreeError(
                    "bad_frame_counts", f"Cannot use {path}, line {table.line_num}: {cause}."
                ) from error
    return lengths


def _timed(
    frames: NDArray[np.float32], length: _Length | None, duration: float
) -> tuple[NDArray[np.float32], float]:
    """The rows that lie within the video, and how many come a second.

    The authors took every ceil(frames / 500)-th frame, and filled up to 500 with the last one.
    """
    if length:
        rows = length.total_frame / math.ceil(length.total_frame / _ROWS)
        return frames[: math.ceil(rows)], rows / length.duration
    unlike_last = np.flatnonzero((frames != frames[-1]).any(axis=1))
    padded = len(unlike_last) and unlike_last[-1] + 2 < len(frames)
    count = int(unlike_last[-1]) + 1 if padded else len(frames)
    return frames[:count], count / duration


def _read_table(path: Path) -> NDArray[np.float32]:
    def refusal(cause: str) -> ConceptreeError:
        return ConceptreeError("bad_features", f"Cannot use {path}: {cause}.")

    frames: list[NDArray[np.float32]] = []
    for number, line in enumerate(read_text(path, _MAX_BYTES).split("\n"), 1):
        if not (line := line.replace('"', "").rstrip(", \t")):
            continue
        try:
            frames.append(np.array(line.split(","), np.float32))
            if not np.isfinite(frames[-1]).all():
                raise ValueError("one is not finite")
        except ValueError as error:
            cause = f"line {number} is not numbers with commas between them ({error!s:.80})"
            raise refusal(cause) from error
        if len(frames[-1]) != len(frames[0]):
            raise refusal(f"line {number} has {len(frames[-1])} numbers, not {len(frames[0])}")
    if len(frames) < 2 or len(frames[0]) < 2:
        raise refusal("it is not a table with a row for each frame")
    return np.stack(frames)
