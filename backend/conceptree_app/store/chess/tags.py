"""What a game's tags say: who played, when, how fast and how well."""

import math
import re
import unicodedata
from collections.abc import Mapping
from datetime import date
from typing import Literal

from conceptree.facade.games import seconds_for_forty_moves, standard_date
from conceptree_app.store.tables import storable

Tags = Mapping[str, str]
Speed = Literal["bullet", "blitz", "rapid", "classical", "correspondence"]

_LONGEST_NAME = 200
_TIME = re.compile(r"([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?")
_SPEEDS: dict[Speed, float] = {
    "bullet": 180,
    "blitz": 480,
    "rapid": 1500,
    "classical": 86_400,
    "correspondence": math.inf,
}


def known(tags: Tags, *names: str) -> str:
    """The first of these tags that holds more than PGN's marks for "unknown"."""
    for name in names:
        value = " ".join(tags.get(name, "")[:_LONGEST_NAME].split())
        if value.strip("?-.: "):
            return storable(value)
    return ""


def folded(text: str) -> str:
    """Without case, accents or the spacing of commas: "Réti, R" is found as "reti,r"."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.replace("’", "'"))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(storable(text).casefold().replace(",", ", ").split())


def searchable(text: str) -> str:
    """Folded, and the same for "King's" and "kings", or for British and American spelling."""
    return folded(text).replace("'", "").replace("defenc", "defens").replace("centre", "center")


def written_date(tags: Tags) -> str:
    return known(tags, "Date", "UTCDate", "EventDate")


def day_of(tags: Tags) -> str:
    """YYYYMMDD, or empty. A year or a month alone stands for its first day."""
    return (standard_date(written_date(tags)) or "").replace("??", "01").replace(".", "")


def digits(day: date) -> str:
    return day.isoformat().replace("-", "")


def time_of(tags: Tags) -> str:
    """hhmmss, or empty."""
    match = _TIME.match(known(tags, "UTCTime", "StartTime", "Time"))
    return "".join(part.zfill(2) for part in match.groups("0")) if match else ""


def speed_of(tags: Tags) -> str:
    """A Speed by Lichess's rule, from the time that forty moves may take. Empty if unknown."""
    seconds = seconds_for_forty_moves(known(tags, "TimeControl"))
    if seconds is None:
        return "correspondence" if "correspondence" in folded(known(tags, "Event")) else ""
    return next(speed for speed, limit in _SPEEDS.items() if seconds < limit)


def rating_of(tags: Tags, name: str) -> int | None:
    rating = known(tags, name)
    return (int(rating) or None) if rating.isdecimal() and len(rating) < 5 else None
