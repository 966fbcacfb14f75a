"""A quick look at how many games a file holds, before any of them is read."""

import re
from collections import Counter
from pathlib import Path

from conceptree.core.errors import ConceptreeError
from conceptree.core.settings import Settings
from conceptree.games.files import documents

_COMMENT = re.compile(r"\{[^{}]*+\}|;.*+")
# A game has each of these at most once: a result, a first move, a position, one tag or another.
_SIGNS = (
    re.compile(r"(?:1[-:]0|0[-:]1|2-1/2|½-½|\*)\s"),
    re.compile(r"\n1\. ?\w"),
    re.compile(r"/\w++ [wb] \S++ \S++(?: \d++ \d++)?\n"),
    *(re.compile(rf"\[{tag} ") for tag in ("Event", "White", "Result")),
)
_MARGIN = 1.2  # odd text can have a sign twice, and only the exact count decides near the limit


def refuse_too_many(games: float, limit: int) -> None:
    if games > limit:
        message = f"The file is over the limit of {limit:,} games. "
        raise ConceptreeError("too_large", f"{message}Split it, or raise CONCEPTREE_MAX_PGN_GAMES.")


def require_within_limits(path: Path) -> None:
    """Refuse a file that unpacks to too many bytes, or to far too many games."""
    limit, seen = Settings().max_pgn_games, Counter[re.Pattern[str]]()
    try:
        for piece in (piece for document in documents(path) for piece in document):
            text = _COMMENT.sub("", piece)
            seen.update({sign: len(sign.findall(text)) for sign in _SIGNS})
            refuse_too_many(max(seen.values()) / _MARGIN, limit)
    except ConceptreeError as error:
        if error.code == "too_large":  # any other is met again, after the games before it
            raise
