"""A user's own videos or features, read for training. truth.jsonl is never opened."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from conceptree.captions.greedy import words_of
from conceptree.cooking.recipe import read_recipe
from conceptree.core.errors import ConceptreeError
from conceptree.core.folders import files_in
from conceptree.core.progress import Progress
from conceptree.core.settings import Settings
from conceptree.core.text import read_text
from conceptree.datasets.collection import ITEMS, Item, is_collection, read_items
from conceptree.media.probe import SUFFIXES
from conceptree.observations.record import Observations
from conceptree.video.frame_space import encoder_of

_log = logging.getLogger(__name__)


class Demonstration(NamedTuple):
    name: str
    seen: Observations
    commentary: list[str]  # empty where there is none


def videos_in(folder: Path) -> list[Path]:
    return [path for path in files_in(folder) if path.suffix.lower() in SUFFIXES]


def training_items(sources: Sequence[Path]) -> list[Item]:
    """Of collections, the items with frames that are not held out; of folders, every video."""
    items = []
    for source in sources:
        if is_collection(source):
            listed = read_items(source)
            found = [item for item in listed if item.split in (None, "train")]
            for split, count in Counter(item.split for item in listed).items():
                if split not in (None, "train"):
                    _log.info("Held out, as the split %s of %s: %d.", split, source, count)
        else:
            found = [
                _item_of(video) for video in (videos_in(source) if source.is_dir() else [source])
            ]
        framed = [item for item in found if item.video or item.features]
        if not framed:
            raise ConceptreeError(
                "missing_training_data",
                f"{source} has nothing to train on. It needs videos, or an {ITEMS} with items that "
                "have a video or features, and whose split is train or is not given.",
            )
        if len(framed) < len(found):
            left_out = len(found) - len(framed)
            _log.warning("Left out of %s, for want of a video or features: %d.", source, left_out)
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
            _log.warning("%s has no picture, and is left out.", item.id)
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
    try:
        steps = (
            read_recipe(read_text(beside[0], Settings().max_text_bytes)).steps if beside else None
        )
    except ConceptreeError as error:
        raise ConceptreeError(error.code, f"{beside[0]}: {error.message}") from error
    return Item(id=video.name.encode(errors="replace").decode(), video=video, commentary=steps)
