"""Which stored games are copies of one game, though one lacks its start time or its last move.

That is no equivalence: an untimed copy fits either of two rematches. So it is settled among all
of an owner's games whenever some arrive, and not by a digest of each game alone.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, bindparam, select, update

from conceptree_app.store.chess.facts import identity_of
from conceptree_app.store.chess.tables import GameRow
from conceptree_app.store.tables import AnalysisRow


@dataclass
class _Game:
    identity: str
    start_time: str


def match_copies(connection: Connection, analysis_id: str) -> None:
    """Set the identities of this upload's games, and of its owner's others that may be copies."""
    owner = connection.scalar(select(AnalysisRow.owner).filter_by(id=analysis_id))
    uploads = set(connection.scalars(select(AnalysisRow.id).filter_by(owner=owner, kind="chess")))
    place = (GameRow.analysis_id, GameRow.number)
    likeness = (GameRow.moves, GameRow.moves_but_last, GameRow.start_time, GameRow.distinctive)
    found = connection.execute(
        select(*place, GameRow.identity, GameRow.pairing, GameRow.plies, *likeness)
        .where(GameRow.pairing.in_(select(GameRow.pairing).filter_by(analysis_id=analysis_id)))
        .order_by(GameRow.pairing)
    )
    rows = (row for row in found if row.analysis_id in uploads)
    changes = [
        {"its_upload": row.analysis_id, "its_number": row.number, "identity": identity}
        for _, pairing in groupby(rows, lambda row: row.pairing)
        for row, identity in _identities(pairing)
        if identity != row.identity
    ]
    if changes:
        its = (place[0] == bindparam("its_upload"), place[1] == bindparam("its_number"))
        connection.execute(update(GameRow).where(*its), changes)


def _identities(rows: Iterable[Any]) -> Iterator[tuple[Any, str]]:
    """Among games of the same players, date, round, result and starting position."""
    # By a copy's moves, then by its start time, the game that it would be a copy of.
    games: dict[str, dict[str, _Game]] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: (-row.plies, not row.start_time, row.start_time)):
        time, alike = row.start_time, games[row.moves]
        game = alike.get(time)
        if game is None and row.distinctive:
            game = alike.get("") if time else next(iter(alike.values()), None)
        if game is None or (time and game.start_time not in ("", time)):
            game = _Game(identity_of(row.pairing, row.moves, time), time)
            if row.moves_but_last:
                games[row.moves_but_last].setdefault(time, game)
        game.start_time = game.start_time or time
        alike[time] = game
        yield row, game.identity
