"""Which stored games are copies of one game, though one is untimed, cut short or mistyped.

That is no equivalence: an untimed copy fits either of two rematches. So it is settled among all
of an owner's games whenever some arrive, and not by a digest of each game alone.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, bindparam, select, update

from conceptree_app.store.chess.facts import identity_of
from conceptree_app.store.chess.tables import GameRow
from conceptree_app.store.tables import AnalysisRow

_TELLING_PLIES = 8
_PLIES_PER_SLIP = 6  # a mended game may differ in one move, and in one more for each so many
_NEIGHBOURS = 4  # how many games to try, on either side in an order that puts like ones together


@dataclass(eq=False)
class _Game:
    row: Any  # of one of its copies, which all have the same moves
    identity: str
    start_time: str
    first_seen: datetime

    @property
    def worth(self) -> tuple[int, bool]:
        return self.row.plies, not self.row.has_error


def match_copies(connection: Connection, analysis_id: str) -> None:
    """Set the identities of this upload's games, and of its owner's others that may be copies."""
    owner = connection.scalar(select(AnalysisRow.owner).filter_by(id=analysis_id))
    owned = select(AnalysisRow.id, AnalysisRow.created_at).filter_by(owner=owner, kind="chess")
    uploads = {row.id: row.created_at for row in connection.execute(owned)}
    place = (GameRow.analysis_id, GameRow.number)
    found = connection.execute(
        select(*place, GameRow.identity, GameRow.has_copies, GameRow.pairing, GameRow.start_time)
        .add_columns(GameRow.moves, GameRow.targets, GameRow.plies, GameRow.has_error)
        .add_columns(GameRow.result, GameRow.named, GameRow.distinctive)
        .where(GameRow.pairing.in_(select(GameRow.pairing).filter_by(analysis_id=analysis_id)))
        .order_by(GameRow.pairing)
    )
    rows = (row for row in found if row.analysis_id in uploads)
    changes = [
        {"its_upload": row.analysis_id, "its_number": row.number}
        | {"identity": identity, "has_copies": has_copies}
        for _, pairing in groupby(rows, lambda row: row.pairing)
        for row, identity, has_copies in _identities(pairing, uploads)
        if (identity, has_copies) != (row.identity, row.has_copies)
    ]
    if changes:
        its = (place[0] == bindparam("its_upload"), place[1] == bindparam("its_number"))
        connection.execute(update(GameRow).where(*its), changes)


def _identities(
    rows: Iterable[Any], uploads: dict[str, datetime]
) -> Iterator[tuple[Any, str, bool]]:
    """Among games of the same players, date and round: each row's, and whether another has it."""
    placed = list(_with_the_same_moves(rows, uploads))
    if len(placed) > 1:
        _link(list(dict.fromkeys(game for _, game in placed)))
    counts = Counter(game.identity for _, game in placed)
    return ((row, game.identity, counts[game.identity] > 1) for row, game in placed)


def _with_the_same_moves(
    rows: Iterable[Any], uploads: dict[str, datetime]
) -> Iterator[tuple[Any, _Game]]:
    # By a copy's moves, then by its start time, the game that it is a copy of.
    games: dict[str, dict[str, _Game]] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: (not row.start_time, row.start_time)):
        time, alike, seen = row.start_time, games[row.moves], uploads[row.analysis_id]
        game = alike.get(time)
        if game is None and row.distinctive and not time:
            game = next(iter(alike.values()), None)
        if game is None:
            game = alike[time] = _Game(row, identity_of(row.pairing, row.moves, time), time, seen)
        game.first_seen = min(game.first_seen, seen)
        yield row, game


def _link(games: Sequence[_Game]) -> None:
    """Give a game that is cut short, or has a bad move, the identity of its better copy."""
    if not any(game.row.named or game.row.has_error for game in games):
        return
    forward = sorted(games, key=lambda game: game.row.targets)
    backward = sorted(games, key=lambda game: game.row.targets[::-1])
    times = {game.identity: game.start_time for game in games}
    cut_from: set[_Game] = set()  # those that are a faulty game without its rest
    for game in sorted(games, key=lambda game: game.worth, reverse=True):
        row = game.row
        near = _near(forward, row.targets, 1)
        if row.has_error:
            near += _near(forward, row.targets[: row.plies], 1) + _near(backward, row.targets, -1)
        slips = [
            (found, other)
            for other in near
            if other.worth > game.worth
            and (not game.start_time or times[other.identity] in ("", game.start_time))
            and (found := _slips(game, other)) is not None
        ]
        if slips:
            other = min(slips, key=lambda pair: pair[0])[1]
            if row.has_error and other.row.plies == row.plies:
                if other in cut_from:  # two games that part at their bad moves stay two
                    continue
                cut_from.add(other)
            game.identity = other.identity
            times[game.identity] = times[game.identity] or game.start_time


def _near(ordered: list[_Game], targets: str, step: int) -> list[_Game]:
    at = bisect_left(ordered, targets[::step], key=lambda game: game.row.targets[::step])
    return ordered[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]


def _slips(game: _Game, better: _Game) -> int | None:
    """In how many moves a game departs from its better copy. None if it is another game."""
    row, ours, theirs = game.row, game.row.targets, better.row.targets
    if not row.has_error:
        # A line of a repertoire has no result, and is often another line with a move more.
        telling = row.named and row.plies >= _TELLING_PLIES and row.result != "*"
        return (
            0 if telling and row.result == better.row.result and theirs.startswith(ours) else None
        )
    # Without names, only a game that came later can be the mended one.
    if row.result not in ("*", better.row.result) or not (
        row.named or better.first_seen > game.first_seen
    ):
        return None
    allowed = 1 + len(ours) // _PLIES_PER_SLIP
    if len(ours) == row.plies:  # a bracket was left open, and took the rest
        return 0 if ours and theirs.startswith(ours) else None
    if theirs and theirs == ours[: row.plies]:  # it was mended by deleting the rest
        return allowed
    if abs(len(ours) - len(theirs)) > allowed:
        return None
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    shared = sum(block.size for block in blocks)
    slips = max(len(ours), len(theirs)) - shared
    return slips if slips <= min(allowed, shared) else None
