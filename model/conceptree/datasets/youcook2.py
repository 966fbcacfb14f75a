"""YouCook2 as published, turned into a collection."""

import io
from pathlib import Path
from typing import Annotated, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import (
    BaseModel,
    ConfigDict,
    PositiveFloat,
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


class Imported(NamedTuple):
    items: int
    without_features: list[str]  # these are left out


def import_youcook2(
    annotations: Path, features: Path, out: Path, progress: Progress = silent
) -> Imported:
    """`features` is any folder above .../RECIPE/VIDEO/0001/resnet_34_feat_mscoco.csv."""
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
    make_writable(out)
    items, truths = [], []
    for done, name in enumerate(names):
        progress("importing", done / len(names))
        video, stored = videos[name], f"features/{name}.npy"
        steps = sorted(video.annotations, key=lambda step: step.segment)
        write_atomically(out / stored, _converted(files[name]))
        items.append(
            Item(
                id=name,
                duration=video.duration,
                split=video.subset,
                group=video.recipe_type,
                features=Path(stored),
                commentary=[step.sentence for step in steps if step.sentence] or None,
            )
        )
        spans = [TrueSpan(start=s.segment[0], end=s.segment[1], text=s.sentence) for s in steps]
        truths.append(Truth(id=name, high=spans))
    # The items come last, so that an interrupted import leaves no collection.
    for file, rows in ((TRUTH, truths), (ITEMS, items)):
        lines = (row.model_dump_json(exclude_defaults=True) + "\n" for row in rows)
        write_atomically(out / file, "".join(lines).encode())
    return Imported(len(items), [name for name in videos if name not in files])


def _read_annotations(path: Path) -> dict[str, _Video]:
    try:
        return _Annotations.model_validate_json(read_text(path, _MAX_BYTES)).database
    except ValidationError as error:
        raise ConceptreeError(
            "bad_annotations", f"{path} is not YouCook2's annotation file: {first_fault(error)}."
        ) from error


def _converted(path: Path) -> bytes:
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
    packed = io.BytesIO()
    np.save(packed, np.stack(frames))
    return packed.getvalue()
