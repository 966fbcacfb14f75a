"""A time control, as PGN has it in seconds, or as players and arbiters write it."""

import re

_AMOUNT = r"\d{1,9}(?:\.\d{1,9})?"
_UNITS = {
    r"d(?:ays?)?(?![a-z]| ?\d)": 86_400,  # "d5" is a delay
    r"h(?:rs?|ours?)?(?![a-z])": 3600,
    r"(?:m(?:in[a-z]*|n)?(?![a-z])|['’′](?!['’′]))": 60,
    r"(?:s(?:e[ckg][a-z]*)?(?![a-z])|[\"”″]|['’′]{2})": 1,
}
_TIME = re.compile(rf" ?({_AMOUNT}) ?(?:{'|'.join(f'({unit})' for unit in _UNITS)})?")
_MOVES = re.compile(r"(\d{1,3})(?: ?/| moves (?:in|/))|(?:g|sd|game) ?(?:/|in|(?=\d))")
_MOVES_AFTER = re.compile(r" ?(?:/|for(?: the first)?) ?(\d{1,3})")
_BONUS = re.compile(rf"(?:[+|]|\b(?:inc|with|plus)[a-z]*|(?<![a-z])d(?:elay)?) ?({_AMOUNT})")
# US Chess counts in minutes, as in "G/60" and "40/90, SD/30", and so does Chess.com's "3 | 2".
_IN_MINUTES = re.compile(r"\b(?:g|sd|game) ?(?:/|in|\d)|\||, ?\d+/\d|\d ?d\d")


def seconds_for_forty_moves(control: str) -> float | None:
    """Each player's, by the first period. None if the text is no time control."""
    text = " ".join(control.lower().split())
    moves = _MOVES.match(text)
    if (first := _TIME.match(text, moves.end() if moves else 0)) is None:
        return None
    at, unit = first.end(), _unit(first)
    bonus = _BONUS.search(text, at)
    # Whoever names the increment's unit does not mean seconds for the rest, as in "90 + 30 sec".
    after = bonus and _TIME.match(text, bonus.start(1))
    if unit is None and (_IN_MINUTES.search(text) or (after and _unit(after))):
        unit = 60
    elif unit is None and not re.match(r"$|:| ?\+ ?\d", text[at:]):
        return None
    seconds = float(first[1]) * (unit or 1)
    if unit == 3600 and (minutes := _TIME.match(text, at)):  # "1h30"
        seconds, at = seconds + 60 * float(minutes[1]), minutes.end()
    counted = _MOVES_AFTER.match(text, at) or moves
    period = int(counted[1] or 40) if counted else 40
    own_bonus = bonus and ":" not in text[at : bonus.start()]
    increment = float(after[1]) * (_unit(after) or 1) if after and own_bonus else 0
    return seconds * max(40 / (period or 40), 1) + 40 * increment


def _unit(time: re.Match[str]) -> int | None:
    named = zip(time.groups()[1:], _UNITS.values(), strict=True)
    return next((seconds for name, seconds in named if name), None)
