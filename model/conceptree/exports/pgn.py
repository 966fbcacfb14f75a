"""A game's main line as PGN, with its opening in the tags and its concepts in comments."""

import textwrap
from collections.abc import Iterator
from itertools import pairwise
from typing import IO

from conceptree.core.hierarchy import GameAnalysis
from conceptree.exports.exportable import Exportable
from conceptree.exports.plain import one_line

_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
}
_RESULTS = ("1-0", "0-1", "1/2-1/2")
# A brace would end the comment, and [% starts a command to the viewer.
_COMMENT_SAFE = str.maketrans("{}[]", "()()")


def write_pgn(item: Exportable, out: IO[bytes]) -> None:
    game = item.analysis
    assert isinstance(game, GameAnalysis)
    tags = {**_ROSTER, "Result": "*", **game.tags}
    if tags.get("FEN"):
        tags["SetUp"] = "1"  # without it, some programs ignore the FEN
    if game.opening:
        tags.pop("Variation", None)
        tags.update(ECO=game.opening.eco, Opening=game.opening.family)
        if game.opening.variation:
            tags["Variation"] = game.opening.variation
    for name, value in tags.items():
        quoted = one_line(value).replace("\\", "\\\\").replace('"', '\\"')
        out.write(f'[{name} "{quoted}"]\n'.encode())
    result = tags["Result"] if tags["Result"] in _RESULTS else "*"
    out.write("\n".join(["", *_lines(game, item), result, "\n"]).encode())


def _lines(game: GameAnalysis, item: Exportable) -> Iterator[str]:
    """Each concept's caption, then its moves."""
    captions = {int(concept.start): concept.caption for concept in item.concepts}
    first = _first_ply(game.tags.get("FEN", ""))
    for start, end in pairwise(sorted({0, *captions, len(game.moves)})):
        if start in captions:
            yield _comment(captions[start])
        tokens = []
        for index in range(start, end):
            number, black = divmod(first + index, 2)
            if not black or index == start:
                tokens.append(f"{number + 1}{'...' if black else '.'}")
            tokens.append(game.moves[index])
        yield from textwrap.wrap(" ".join(tokens), 79, break_on_hyphens=False)
    if game.error:
        yield _comment(game.error.message)


def _comment(text: str) -> str:
    return f"{{ {one_line(text).translate(_COMMENT_SAFE)} }}"


def _first_ply(fen: str) -> int:
    fields = fen.split()
    number = int(fields[5]) if len(fields) > 5 and fields[5].isdecimal() else 1
    return 2 * (max(number, 1) - 1) + (fields[1:2] == ["b"])
