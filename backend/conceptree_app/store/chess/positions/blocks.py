"""Each upload's visits, filed by position, so that one position is found without reading all.

A row for each visit would cost several times what storing a game does, and a table of counts could
follow neither the filters nor which copy of a game counts. So the visits of each run of games are
dealt into buckets by their position's key, and a bucket is one row.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, delete, insert, select

from conceptree.facade.positions import FAULT_BITS, VISIT
from conceptree_app.store.chess.selection import Uploads
from conceptree_app.store.chess.tables import GameRecordRow, GameRow, PositionBlockRow
from conceptree_app.store.tables import AnalysisRow

RUN = 10_000  # games
# A visit whose `move` also holds the game's result, as its place in _RESULTS.
FILED = np.dtype([*VISIT.descr, ("number", "<u4")])
_RESULTS = ("1-0", "1/2-1/2", "0-1", "*")
_BUCKET_SHIFT = np.uint64(56)


def file_visits(connection: Connection, analysis_id: str, first_game: int) -> None:
    """Write the blocks of the run that starts with this game, in place of any that it has."""
    found = connection.execute(
        select(GameRow.number, GameRow.result, GameRecordRow.visits)
        .where(GameRecordRow.analysis_id == GameRow.analysis_id, GameRecordRow.visits.is_not(None))
        .where(GameRecordRow.number == GameRow.number, GameRow.analysis_id == analysis_id)
        .where(GameRow.number.between(first_game, first_game + RUN - 1))
    ).all()
    if not found:
        return
    numbers, results, packed = zip(*found, strict=True)
    visits = np.frombuffer(b"".join(packed), VISIT)
    lengths = [len(each) // VISIT.itemsize for each in packed]
    filed = np.empty(len(visits), FILED)
    filed[["position", "move", "ply"]], filed["number"] = visits, np.repeat(numbers, lengths)
    codes = np.array([_RESULTS.index(result) << FAULT_BITS for result in results], np.uint32)
    filed["move"] |= np.repeat(codes, lengths)

    buckets = (filed["position"] >> _BUCKET_SHIFT).astype(np.uint8)
    order = buckets.argsort(kind="stable")
    used, starts = np.unique(buckets[order], return_index=True)
    run = {"analysis_id": analysis_id, "first_game": first_game}
    rows = [
        run | {"bucket": bucket, "visits": block.tobytes()}
        for bucket, block in zip(used.tolist(), np.split(filed[order], starts[1:]), strict=True)
    ]
    connection.execute(delete(PositionBlockRow).filter_by(**run))
    connection.execute(insert(PositionBlockRow), rows)


def filed_visits(
    connection: Connection, uploads: Uploads, position: np.uint64 | None = None
) -> Iterator[tuple[str, NDArray[np.void]]]:
    """Arrays of FILED, each with its upload's id: the visits to one position, or else to all."""
    chosen = select(AnalysisRow.id).where(*uploads.conditions())
    query = select(PositionBlockRow.analysis_id, PositionBlockRow.visits)
    query = query.where(PositionBlockRow.analysis_id.in_(chosen))
    if position is not None:
        query = query.where(PositionBlockRow.bucket == int(position >> _BUCKET_SHIFT))
    for analysis_id, block in connection.execute(query.execution_options(yield_per=256)):
        visits = np.frombuffer(block, FILED)
        if position is not None:
            visits = visits.take(np.flatnonzero(visits["position"] == position))
        yield analysis_id, visits
