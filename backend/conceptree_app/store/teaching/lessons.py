"""What corrected videos teach: a person's steps, and never an earlier teaching's guesses."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy.orm import Session

from conceptree.core.checkpoint import list_checkpoints
from conceptree.core.hierarchy import Concept
from conceptree.facade.teaching import TrueSpan
from conceptree.facade.wording import is_placeholder, name_key
from conceptree_app.store.editing.revisions import current_tree, tree_at
from conceptree_app.store.tables import AnalysisRow


class Reviewed(NamedTuple):
    """A video's steps, and what a person has done to them."""

    steps: list[Concept]
    labelled: bool  # by a teaching
    corrected: set[str]  # the ids of those that a person named or moved

    @property
    def chosen(self) -> list[Concept]:
        """Those whose names a person wrote, or accepted by choosing an untaught video."""
        return [x for x in self.steps if x.caption_source == "user" or not self.labelled]


def reviewed(session: Session, row: AnalysisRow) -> Reviewed:
    version = current_tree(session, row)
    steps, checkpoint = version.analysis.concepts, version.options.get("checkpoint")
    # Its teaching may have been deleted since, so a taught checkpoint is known by not being a file.
    labelled = bool(checkpoint) and all(checkpoint != known.id for known in list_checkpoints())
    found = {(x.start, x.end) for x in tree_at(session, row, version.based_on).analysis.concepts}
    corrected = {x.id for x in steps if x.caption_source == "user" or (x.start, x.end) not in found}
    return Reviewed(steps, labelled, corrected)


def taught_steps(videos: Sequence[Reviewed]) -> list[list[TrueSpan]]:
    """Each video's steps. One that must not be learned has no text."""
    names = {name_key(x.caption) for video in videos for x in video.chosen if _is_named(x)}

    def text(step: Concept) -> str:
        # A name from Concepts does not replace the lesson's caption, which is the same step.
        own = step.own_caption
        return own if own and name_key(own) in names else step.caption

    def learned(video: Reviewed) -> list[Concept]:
        known = [x for x in video.steps if _is_named(x) and name_key(text(x)) in names]
        if not video.labelled:
            return known
        own = [x for x in known if x.id in video.corrected]
        others = {name_key(x.caption) for each in videos if each is not video for x in each.chosen}
        # Lessons are of one task by the names that they share, so for each new name, one of the
        # surest taught steps comes too.
        lacking = sum(-1 if name_key(text(x)) in others else 1 for x in own)
        rest = [x for x in known if x not in own and name_key(text(x)) in others]
        return own + sorted(rest, key=lambda step: -step.confidence)[: max(lacking, 0)]

    def spans(video: Reviewed) -> list[TrueSpan]:
        texts = {step.id: text(step) for step in learned(video)}
        return [TrueSpan(start=x.start, end=x.end, text=texts.get(x.id, "")) for x in video.steps]

    return [spans(video) for video in videos]


def _is_named(step: Concept) -> bool:
    return step.caption_source != "none" and not is_placeholder(step.caption)
