"""A game as PGN, with its notes, its opening in the tags and its concepts in comments."""

from typing import IO

from conceptree.core.hierarchy import GameAnalysis
from conceptree.exports.exportable import Exportable
from conceptree.games.game import RESULTS
from conceptree.games.writing import movetext, with_tags

_NO_COMMANDS = str.maketrans("[]", "()")  # "[%" starts a command to the viewer


def write_pgn(item: Exportable, out: IO[bytes]) -> None:
    game = item.analysis
    assert isinstance(game, GameAnalysis)
    tagged = game.tags.get("Result", "*")
    result = tagged if tagged in RESULTS else game.result or "*"
    captions = {int(each.start): each.caption.translate(_NO_COMMANDS) for each in item.concepts}
    first = _first_ply(game.tags.get("FEN", ""))
    text = movetext(game.moves, first, game.notes, game.side_lines, result, captions)
    out.write(with_tags(text, game.tags, result, game.opening).encode())


def _first_ply(fen: str) -> int:
    fields = fen.split()
    number = int(fields[5]) if len(fields) > 5 and fields[5].isdecimal() else 1
    return 2 * (max(number, 1) - 1) + (fields[1:2] == ["b"])
