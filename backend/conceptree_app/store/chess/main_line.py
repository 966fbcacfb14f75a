"""A stored game's moves on a board, with the evaluations that its PGN or a review gives them."""

from sqlalchemy.orm import Session

from conceptree.facade.positions import position_of
from conceptree.facade.reviews import MainLine, line_of_copies
from conceptree_app.errors import Problem
from conceptree_app.store.chess.texts import stored_game
from conceptree_app.store.chess.verdicts import evaluation_at
from conceptree_app.store.tables import AnalysisRow


def main_line(session: Session, upload: AnalysisRow, number: int) -> MainLine:
    return line_of_copies([copy.text for copy in stored_game(session, upload, number).copies])


def standard_line(session: Session, upload: AnalysisRow, number: int) -> MainLine:
    line = main_line(session, upload, number)
    if line.variant:
        raise Problem(422, "variant", "The engine reviews only games of standard chess.")
    return line


def reviewed_evaluations(session: Session, owner: str, line: MainLine) -> list[float | None]:
    """The PGN's own, and the engine's where it has none."""
    found = (evaluation_at(session, owner, position_of(after)) for *_, after in line.steps())
    return [
        ours.pawns if pawns is None and ours else pawns
        for pawns, ours in zip(line.evaluations, found, strict=True)
    ]
