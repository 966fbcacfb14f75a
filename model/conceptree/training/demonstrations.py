"""A user's own videos or features, read for training. truth.jsonl is never opened."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from conceptree.collection import ITEMS, Item, is_collection, read_items
from conceptree.errors import ConceptreeError
from conceptree.presets.captions import words_of
from conceptree.presets.space import encoder_of
from conceptree.progress import Progress
from conceptree.settings import Settings
from conceptree.steps.recipe import recipe_steps
from conceptree.text import read_text
from conceptree.video.observations import Observations
from conceptree.video.probe import SUFFIXES

_HELD_OUT = ("validation", "test")


class Demonstration(NamedTuple):
    name: str
    seen: Observations
    commentary: list[str]  # empty where there is none


def videos_in(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in SUFFIXES
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]


def training_items(sources: Sequence[Path]) -> list[Item]:
    """Of collections, the items with frames that are not held out; of folders, every video."""
    items = []
    for source in sources:
        if is_collection(source):
            found = [item for item in read_items(source) if item.split not in _HELD_OUT]
        else:
            found = [
                _item_of(video) for video in (videos_in(source) if source.is_dir() else [source])
            ]
        framed = [item for item in found if item.video or item.features]
        if not framed:
            raise ConceptreeError(
                "missing_training_data",
                f"{source} has nothing to train on. It needs videos, or an {ITEMS} with items that "
                "have a video or features and are not in the validation or test split.",
            )
        if len(framed) < len(found):
            left_out = len(found) - len(framed)
            logging.getLogger(__name__).warning(
                "%d items of %s have no video or features, and are left out.", left_out, source
            )
        items += framed
    return items


def read_demonstrations(
    items: Sequence[Item], observe: Callable[[Item], Observations], progress: Progress
) -> list[Demonstration]:
    """All in the space of one encoder."""
    found: list[Demonstration] = []
    for item in items:
        progress("reading", len(found) / len(items))
        try:
            seen = observe(item)
        except ConceptreeError as error:
            raise ConceptreeError(error.code, f"Item {item.id}: {error.message}") from error
        if not len(seen.times):
            logging.getLogger(__name__).warning("%s has no picture, and is left out.", item.id)
            continue
        if found and encoder_of(seen) != encoder_of(found[0].seen):
            raise ConceptreeError(
                "wrong_encoder",
                f"Item {item.id} gives {encoder_of(seen)}, but item {found[0].name} gives "
                f"{encoder_of(found[0].seen)}. One checkpoint reads one encoder's frames.",
            )
        commentary = [text for text in item.commentary or [] if words_of(text)]
        found.append(Demonstration(item.id, seen, commentary))
    if not found:
        raise ConceptreeError("missing_training_data", "None of the files has a picture.")
    progress("reading", 1.0)
    return found


def _item_of(video: Path) -> Item:
    beside = [path for suffix in (".txt", ".TXT") if (path := video.with_suffix(suffix)).is_file()]
    steps = recipe_steps(read_text(beside[0], Settings().max_text_bytes)) if beside else None
    return Item(id=video.name.encode(errors="replace").decode(), video=video, commentary=steps)
