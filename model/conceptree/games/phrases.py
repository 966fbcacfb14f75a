"""What is said of a move, how much it tells, and how a group's caption is made of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

SIDES = ("White", "Black")
MEN = {"Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}

_TOLD = 2  # events in a caption
_PLURALS = {"fianchettoes": "fianchetto", "pushes": "push"}
_COUNTS = {2: "two", 3: "three"}


class Rank(IntEnum):
    """The most telling first."""

    MATE = auto()
    SACRIFICE = auto()
    NAME = auto()
    PROMOTION = auto()
    QUEENS = auto()
    PIECES = auto()
    CASTLING = auto()
    FIANCHETTO = auto()
    WON_PAWN = auto()
    BREAK = auto()
    PAWNS = auto()
    CHECK = auto()
    ROOK = auto()
    PASSED_PAWN = auto()
    CENTRE = auto()
    DEVELOPMENT = auto()


class Event(NamedTuple):
    rank: Rank
    move: int  # its index in the game
    phrase: str
    detail: str = ""  # said in a caption, but no part of a type

    @property
    def is_manoeuvre(self) -> bool:
        """Whether it is a plan that openings have in common."""
        return self.rank in (Rank.CASTLING, Rank.FIANCHETTO, Rank.BREAK)


def listed(men: Counter[str]) -> str:
    return " and ".join(
        f"{_COUNTS.get(men[man], men[man])} {name}s"
        if men[man] > 1
        else f"{'the' if man == 'Q' else 'a'} {name}"
        for man, name in MEN.items()
        if men[man]
    )


def most_telling(events: Iterable[Event], start: int, end: int) -> list[Event]:
    """What the caption of these moves says, in their order."""
    within = sorted(event for event in events if start <= event.move < end)
    # One name is enough: the first of a gambit, or else the last.
    names = [event for event in within if event.rank == Rank.NAME]
    name = next((event for event in names if "gambit" in event.phrase.lower()), None)
    name = name or (names[-1] if names else None)
    told: dict[str, Event] = {}
    for event in within:
        adds_little = event.rank >= Rank.CHECK and event.move in (e.move for e in told.values())
        if not adds_little and (event.rank != Rank.NAME or event is name):
            told.setdefault(event.phrase, event)
    times = Counter(event.phrase for event in within)
    chosen = [_repeated(event, times[event.phrase]) for event in [*told.values()][:_TOLD]]
    return sorted(chosen, key=lambda event: event.move)


def _repeated(event: Event, times: int) -> Event:
    """Twice "White wins a pawn" is "White wins two pawns"."""
    match event.phrase.split():
        case [side, "wins" | "takes" as verb, "a", man] if times > 1:
            return event._replace(phrase=f"{side} {verb} {_COUNTS.get(times, times)} {man}s")
    return event


def caption_of(events: Sequence[Event]) -> str:
    phrases = [event.phrase + event.detail for event in events]
    text = "; ".join(phrases)
    match [phrase.split(" ", 2) for phrase in phrases]:
        case [[one, verb, rest], [other, *second]] if one in SIDES and other in SIDES:
            if second == [verb, rest]:
                text = f"Both sides {_PLURALS.get(verb, verb[:-1])} {rest}"
            elif one == other:
                comma = "," * (" and " in text)
                also = second[1:] if second[0] == verb and not comma else second
                text = f"{phrases[0]}{comma} and {' '.join(also)}"
    return text[0].upper() + text[1:]
