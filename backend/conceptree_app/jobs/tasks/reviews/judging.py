"""One turn of a review, in a worker's child: which moves to judge next, and judging them."""

import time
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from sqlalchemy.orm import Session

from conceptree.facade.positions import FAULT_BITS, MOVE_SHIFT
from conceptree.facade.reviews import MainLine, Reviewer, reviewing, verdict_on
from conceptree_app.jobs.running.task_process import Send
from conceptree_app.store.chess.main_line import main_line, standard_line
from conceptree_app.store.chess.positions.blocks import filed_visits
from conceptree_app.store.chess.positions.choice import choice_of
from conceptree_app.store.chess.positions.index import gathered
from conceptree_app.store.chess.review_tables import ReviewRow
from conceptree_app.store.chess.selection import Filters, Uploads
from conceptree_app.store.chess.verdicts import Findings, Verdicts, pair_keys
from conceptree_app.store.database import Store
from conceptree_app.store.library import analyses
from conceptree_app.store.locking import try_lock
from conceptree_app.store.tables import AnalysisRow

TURN_SECONDS = 15.0
_SAVE_SECONDS = 1.0
_GAMES_ASKED = 8  # of those that have a move, for their PGN's own evaluation of it

Counts = Iterator[tuple[int, int]]  # after each move: how many are judged, and of how many


def take_turn(review_id: str, store: Store, send: Send) -> bool:
    """Whether the review is finished. Others that wait get their turn before its next."""
    with store.session() as session:
        review = session.get(ReviewRow, review_id)
    if review is None:
        return True
    reading = Session(store.engine)
    findings = Findings(reading, review.owner)

    def save(judged: int, moves: int) -> None:
        with store.transaction() as session:
            if row := try_lock(session, ReviewRow, review_id):  # or else the games are deleted
                row.judged, row.moves = judged, moves
                findings.save(session)
        send("progress", judged)

    with reviewing(store.settings.engine, findings) as reviewer:
        judge = _judge_game if review.game else _judge_games
        counts = judge(reading, review, reviewer, findings)
        save(*(count := next(counts)))
        began = saved = time.monotonic()
        for count in counts:
            if time.monotonic() >= min(saved + _SAVE_SECONDS, began + TURN_SECONDS):
                save(*count)
                if (saved := time.monotonic()) >= began + TURN_SECONDS:
                    return False
        save(count[1], count[1])
    return True


def _judge_game(
    session: Session, review: ReviewRow, reviewer: Reviewer, findings: Findings
) -> Counts:
    """Every move of both sides, from where the last turn ended."""
    with session:
        upload = analyses.owned(session, review.uploads[0], review.owner)
        line = standard_line(session, upload, review.game or 1)
    yield review.judged, len(line.moves)
    for ply, (before, move, after) in enumerate(line.steps()):
        if ply < review.judged:
            continue
        if line.evaluations[ply] is None and before.is_valid() and after.is_valid():
            reviewer.loss(before, move)
            reviewer.evaluation(after)
        yield ply + 1, len(line.moves)


def _judge_games(
    session: Session, review: ReviewRow, reviewer: Reviewer, findings: Findings
) -> Counts:
    """The moves that have no verdict: the commonest positions first, then the latest uploads."""
    with session:
        uploads = Uploads(review.owner, tuple(review.uploads))
        choice = choice_of(session, uploads, Filters(players=tuple(review.players)))
        visits = gathered(choice, filed_visits(session.connection(), choice.uploads))
        verdicts = Verdicts(session, review.owner)
    played = visits.moves >> np.uint32(MOVE_SHIFT) > 0
    visits = visits.where(played & (visits.own() | (not review.players)))
    visits = visits.where(pair_keys(visits.positions, visits.moves).argsort(kind="stable"))
    _, position, reached = np.unique(visits.positions, return_inverse=True, return_counts=True)
    keys = pair_keys(visits.positions, visits.moves)
    _, firsts, games = np.unique(keys, return_index=True, return_counts=True)
    latest = -visits.games[firsts].astype(np.int64)
    order = np.lexsort((visits.plies[firsts], latest, -games, -reached[position[firsts]]))
    due = order[np.isnan(verdicts.lost(visits.where(firsts[order])))]

    @lru_cache(maxsize=1024)
    def line_of(game: int) -> MainLine | None:
        analysis_id, number = choice.place_of(game)
        with session:
            upload = session.get(AnalysisRow, analysis_id)
            return main_line(session, upload, number) if upload else None

    yield len(firsts) - len(due), len(firsts)
    for judged, group in enumerate(due, len(firsts) - len(due) + 1):
        rows = range(firsts[group], firsts[group] + games[group])[:_GAMES_ASKED]
        places = [(line_of(int(visits.games[row])), int(visits.plies[row])) for row in rows]
        if found := [(line, ply) for line, ply in places if line]:
            marked = bool((visits.moves[rows.start :][: games[group]] % 2**FAULT_BITS).any())
            verdict = verdict_on(reviewer, found, marked)
            findings.add_verdict(visits.positions[rows.start], visits.moves[rows.start], *verdict)
            yield judged, len(firsts)
