"""The columns that say which game it is, when and how it was played, and how to export it."""

import hashlib
import json
import re
from functools import lru_cache
from typing import Any

from conceptree.core.hierarchy import Opening
from conceptree.facade.games import (
    PlayedGame,
    WrittenGame,
    has_usual_start,
    standard_date,
    standard_parts,
)
from conceptree_app.store.chess import tags as tagged
from conceptree_app.store.tables import storable

_SEARCHED_TAGS = ("White", "Black", "Event", "Site", "Date")
# Two people may well repeat a short game, or an aborted one, on the same day.
_LONG_GAME_PLIES = 20
_SQUARE = re.compile(r".*([a-h])([1-8])")


def facts_of(written: WrittenGame, played: PlayedGame, opening: Opening | None) -> dict[str, Any]:
    tags, positions = written.tags, played.positions
    plies, result = max(len(positions) - 1, 0), written.outcome
    players = [tagged.folded(tagged.known(tags, side)) for side in ("White", "Black")]
    day, time = tagged.day_of(tags), tagged.time_of(tags)
    occasion = [day or tagged.written_date(tags), tagged.known(tags, "Round")]
    pairing = _digest(json.dumps([*players, *occasion]).encode())
    start = "" if has_usual_start(played) else tagged.known(tags, "FEN").partition(" ")[0]
    # Two games that stop at the same bad move differ in what was written from there on.
    written_too = " ".join([start, result, *written.words[plies:]])
    moves = _digest(b"".join(positions) + written_too.encode())
    named = all(players) and bool(day) and "?" not in tagged.written_date(tags)

    words = [tagged.known(tags, name) for name in _SEARCHED_TAGS]
    date = standard_date(tagged.written_date(tags)) or ""
    words += [date, date.replace(".", "-"), *([opening.eco, opening.name] if opening else [])]
    return {
        "identity": identity_of(pairing, moves, time),
        "pairing": pairing,
        "moves": moves,
        "targets": "".join(map(_target, written.words)),
        "named": named,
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


def export_of(written: WrittenGame, played: PlayedGame, opening: Opening | None) -> dict[str, Any]:
    """The columns of `game_records` from which a game that has no copies is exported."""
    head, start = standard_parts(written, played, opening)
    ready = start is not None and storable(head) == head
    return {"head": head if ready else None, "moves_at": start if ready else None}


def identity_of(pairing: str, moves: str, start_time: str) -> str:
    return _digest(f"{pairing} {moves} {start_time}".encode())


@lru_cache(maxsize=2**14)
def _target(word: str) -> str:
    """The same in any notation and language. Castling and prose are all alike."""
    square = _SQUARE.match(word[:10].lower())
    return chr(ord("0") + 8 * (ord(square[1]) - ord("a")) + int(square[2])) if square else "-"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]
