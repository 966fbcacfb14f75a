"""What a game's tags say: who played, when, and whether two games are the same game."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping
from datetime import date

from conceptree_app.store.tables import storable

Tags = Mapping[str, str]

_LONGEST_NAME = 200
# Two people may well repeat a short game, or an aborted one, on the same day.
_SHORT_GAME_PLIES = 20
_USUAL_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"

_YEAR_FIRST = re.compile(r"(?P<y>\d{4})(?:[-./](?P<m>\d\d?|\?+)(?:[-./](?P<d>\d\d?|\?+))?)?(?!\d)")
# With slashes the day and the month could be either way round, so those stay unread.
_DAY_FIRST = re.compile(r"(?P<d>\d\d?)\.(?P<m>\d\d?)\.(?P<y>\d{4})")
_TIME = re.compile(r"([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?")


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


def written_date(tags: Tags) -> str:
    return known(tags, "Date", "UTCDate", "EventDate")


def day_of(tags: Tags) -> str:
    """YYYYMMDD, or empty. A year or a month alone stands for its first day."""
    text = written_date(tags)
    match = _DAY_FIRST.match(text) or _YEAR_FIRST.match(text)
    if not match:
        return ""
    year, month, day = (int((match[part] or "").strip("?") or 0) for part in "ymd")
    try:
        return digits(date(year, month or 1, day or 1))
    except ValueError:
        return ""


def digits(day: date) -> str:
    return day.isoformat().replace("-", "")


def time_of(tags: Tags) -> str:
    """hhmmss, or zeros."""
    match = _TIME.match(known(tags, "UTCTime", "StartTime", "Time"))
    return "".join(part.zfill(2) for part in match.groups("0")) if match else "000000"


def identity_of(tags: Tags, *, result: str, fingerprint: str, plies: int) -> str:
    """Equal for two copies of a game, whichever program wrote them and whatever it added."""
    start = known(tags, "FEN").partition(" ")[0]
    facts = [
        folded(known(tags, "White")),
        folded(known(tags, "Black")),
        day_of(tags) or written_date(tags),
        time_of(tags) if plies < _SHORT_GAME_PLIES else "",
        known(tags, "Round"),
        result,
        start if start != _USUAL_START else "",
        fingerprint,
    ]
    return hashlib.blake2b(json.dumps(facts).encode(), digest_size=16).hexdigest()
