"""A file or pasted text -> games that have been played as far as they are legal."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from conceptree.core.errors import ConceptreeError
from conceptree.core.progress import Progress, silent
from conceptree.core.settings import Settings
from conceptree.games import quick
from conceptree.games.files import documents
from conceptree.games.game import PlayedGame, WrittenGame
from conceptree.games.json_games import as_pgn
from conceptree.games.notation import languages_of
from conceptree.games.pgn import plain_game, split_games
from conceptree.games.sites.source import Source


def games_in_file(
    path: Path | BinaryIO | Source, progress: Progress = silent
) -> Iterator[WrittenGame]:
    if isinstance(path, Source):
        from conceptree.games.sites.bookmark import all_games  # an HTTP client is slow to import

        yield from _games([all_games(path)])
        return
    with closing(documents(path, progress)) as texts:
        yield from _games(texts)


def games_in_text(text: str) -> Iterator[WrittenGame]:
    limit = Settings().max_text_bytes
    content = text.encode(errors="replace")  # JSON can carry half a surrogate pair
    if len(content) > limit:
        message = f"The text is over the limit of {limit:,} bytes. Give the games as a PGN file."
        raise ConceptreeError("too_large", message)
    return _games([as_pgn([re.sub(r"\r{1,2}\n|[\r\u2028\u2029]", "\n", content.decode())])])


def game_again(text: str) -> WrittenGame:
    """The game that had this as its `text`."""
    if plain := plain_game(text, 0):  # reading the settings takes longer than this does
        return plain[0]
    return next(split_games([text], Settings().max_variation_depth), WrittenGame())


def _games(texts: Iterable[Iterable[str]]) -> Iterator[WrittenGame]:
    depth, found = Settings().max_variation_depth, False
    for pieces in texts:
        for game in split_games(pieces, depth):
            found = True
            yield game
    if not found:
        raise ConceptreeError("no_games", 'There are no moves. Give PGN, or moves like "1. e4 c5".')


def play(game: WrittenGame) -> PlayedGame:
    """Play to the first bad move. Warnings are added to `game`."""
    if is_ordinary(game) and (positions := quick.play(game.words, None)):
        return PlayedGame(positions)
    # Most files never get here, and then python-chess need not even be imported.
    from conceptree.games.replay import replay

    return replay(game)


def is_ordinary(game: WrittenGame) -> bool:
    if "FEN" in game.tags or game.tags.get("Variant", "Standard") != "Standard":
        return False
    if game.plain:
        return True
    for index, number in game.numbers.items():
        if number != index // 2 + 1:
            return False
    return languages_of(game.words) == ["English"]
