"""A finished tree as pages show it: its pictures, its recipe, and beside other recordings."""

from collections.abc import Callable

from conceptree.core.hierarchy import Concept, GameAnalysis, VideoAnalysis
from conceptree.exports import FORMATS, Exportable, FormatName
from conceptree.exports.card import POLICY
from conceptree.exports.guide.content import is_recipe
from conceptree.exports.guide.pictures import COVER_SIDE, cover_moment, moment_of
from conceptree.exports.youtube import SHORTEST_VIDEO
from conceptree.following.walkthrough import Walkthrough, walkthrough
from conceptree.following.wording import Scale
from conceptree.games.replay import starting_board
from conceptree.video.comparison import Performance, Recording, compare

__all__ = [
    "COVER_SIDE",
    "POLICY",
    "Performance",
    "Recording",
    "Walkthrough",
    "compare",
    "cover_moment",
    "formats_for",
    "is_recipe",
    "last_position",
    "steps_to_follow",
    "with_pictures",
]


def with_pictures(video: VideoAnalysis, address: Callable[[float], str]) -> VideoAnalysis:
    """With the `address` of each concept's picture, at the second at which the card has it."""
    while_told = not is_recipe(video)

    def shown(concept: Concept) -> Concept:
        at = None if concept.key_frame is None else moment_of(concept, while_told)
        thumbnail = None if at is None else address(at)
        children = [shown(child) for child in concept.children]
        return concept.model_copy(update={"thumbnail": thumbnail, "children": children})

    return video.model_copy(update={"concepts": [shown(high) for high in video.concepts]})


def steps_to_follow(video: VideoAnalysis, title: str, factor: float, metric: bool) -> Walkthrough:
    return walkthrough(Exportable(video, title=title), Scale(factor, metric))


def formats_for(
    kind: str, length: float, *, plays: bool, has_picture: bool, recipe: bool
) -> list[FormatName]:
    """The exports that are of use for such an analysis."""
    works: dict[FormatName, bool] = {
        "video": plays,
        "label-studio": has_picture,
        "markdown-zip": has_picture,
        "youtube": length >= SHORTEST_VIDEO,
        "recipe": recipe,
    }
    return [name for name, it in FORMATS.items() if kind in it.kinds and works.get(name, True)]


def last_position(game: GameAnalysis) -> str | None:
    """As a FEN's first field."""
    try:
        board, _ = starting_board(game.tags)
        for move in game.moves:
            board.push_san(move)
    except ValueError:  # its FEN tag is no position
        return None
    return board.board_fen()
