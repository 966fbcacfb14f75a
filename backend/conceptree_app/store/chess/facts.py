"""The columns of `games` that say which game it is, when and how it was played, and its words."""

import hashlib
import json
from typing import Any

from conceptree.core.hierarchy import Opening
from conceptree.games.game import PlayedGame, WrittenGame
from conceptree.games.positions import START
from conceptree.games.tags import standard_date
from conceptree_app.store.chess import tags as tagged

_SEARCHED_TAGS = ("White", "Black", "Event", "Site", "Date")
# Two people may well repeat a short game, or an aborted one, on the same day.
_LONG_GAME_PLIES = 20
_TELLING_PLIES = 8


def facts_of(written: WrittenGame, played: PlayedGame, opening: Opening | None) -> dict[str, Any]:
    tags, positions = written.tags, played.positions
    plies, result = max(len(positions) - 1, 0), written.outcome
    players = [tagged.folded(tagged.known(tags, side)) for side in ("White", "Black")]
    day, time = tagged.day_of(tags), tagged.time_of(tags)
    start = tagged.known(tags, "FEN").partition(" ")[0] if positions[:1] != [START] else ""
    where = [day or tagged.written_date(tags), tagged.known(tags, "Round"), start]
    pairing = _digest(json.dumps([*players, *where, result]).encode())

    # Two games that stop at the same bad move differ in what was written from there on.
    moves = _digest(b"".join(positions) + " ".join(written.words[plies:]).encode())
    named = all(players) and bool(day) and "?" not in tagged.written_date(tags)
    # A line of a repertoire has no result, and is often another line with one move more.
    is_whole = result != "*" and not (played.error or written.error)
    extends = named and is_whole and plies > _TELLING_PLIES

    words = [tagged.known(tags, name) for name in _SEARCHED_TAGS]
    date = standard_date(tagged.written_date(tags)) or ""
    words += [date, date.replace(".", "-"), *([opening.eco, opening.name] if opening else [])]
    return {
        "identity": identity_of(pairing, moves, time),
        "pairing": pairing,
        "moves": moves,
        "moves_but_last": _digest(b"".join(positions[:-1])) if extends else "",
        "start_time": time,
        "distinctive": named or plies >= _LONG_GAME_PLIES,
        "annotated": written.annotated,
        "plies": plies,
        "played": day and day + (time or "000000"),
        "speed": tagged.speed_of(tags),
        "white_rating": tagged.rating_of(tags, "WhiteElo"),
        "black_rating": tagged.rating_of(tags, "BlackElo"),
        "words": tagged.searchable(" ".join(dict.fromkeys(words))),
    }


def identity_of(pairing: str, moves: str, start_time: str) -> str:
    return _digest(f"{pairing} {moves} {start_time}".encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]
