"""What the library's card shows of a result, so that a list need read none."""

from pydantic import Field

from conceptree.core.hierarchy import GameAnalysis, Record, VideoAnalysis
from conceptree.exports.plain import one_line, sentence
from conceptree.facade.presenting import is_recipe, last_position
from conceptree_app.store.chess.summary import GamesSummary

_LINES = 4
_LONGEST = 120  # characters


class Preview(Record):
    """A glimpse of a result."""

    title: str | None = Field(None, description="From the content: the dish, or the players.")
    lines: list[str] = Field([], description="The first steps, or many games' commonest openings.")
    board: str | None = Field(None, description="A game's last position, as a FEN's first field.")
    is_recipe: bool = Field(False, description="If a video is not, its card is a guide.")


def preview_of(result: VideoAnalysis | GameAnalysis | GamesSummary) -> Preview:
    if isinstance(result, GamesSummary):
        return Preview(lines=[_short(family.name) for family in result.families[:_LINES]])
    if isinstance(result, GameAnalysis):
        players = [result.tags.get(side, "").strip("? ") for side in ("White", "Black")]
        title = " – ".join(players) if all(players) else result.opening and result.opening.family
        return Preview(title=title and _short(title), board=last_position(result))
    return Preview(
        title=sentence(_short(result.title or "")) or None,
        lines=[sentence(_short(step.caption)) for step in result.concepts[:_LINES]],
        is_recipe=is_recipe(result),
    )


def folded(title: str, preview: Preview | None) -> str:
    """What the filter by title looks in: both names that the card shows."""
    return f"{title} {preview.title}".casefold() if preview and preview.title else title.casefold()


def _short(text: str) -> str:
    return one_line(text)[:_LONGEST]
