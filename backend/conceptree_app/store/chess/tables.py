"""The games of every chess upload, one row a game."""

from sqlalchemy import ForeignKey, Text, false
from sqlalchemy.orm import Mapped, mapped_column

from conceptree_app.store.tables import Base


class GameRow(Base):
    """What filters and counts read. It is kept narrow, because a tree reads every row."""

    __tablename__ = "games"

    analysis_id: Mapped[str] = mapped_column(
        ForeignKey("analyses.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    # Equal for two copies of one game. copies.py works it out from the next five.
    identity: Mapped[str]
    pairing: Mapped[str] = mapped_column(index=True, server_default="")
    moves: Mapped[str] = mapped_column(server_default="")
    moves_but_last: Mapped[str] = mapped_column(server_default="")
    start_time: Mapped[str] = mapped_column(server_default="")
    distinctive: Mapped[bool] = mapped_column(server_default=false())
    # Of two copies, the one with more stands for both.
    annotated: Mapped[int] = mapped_column(server_default="0")
    plies: Mapped[int] = mapped_column(server_default="0")
    white: Mapped[str]
    black: Mapped[str]
    folded_white: Mapped[str]
    folded_black: Mapped[str]
    # YYYYMMDDhhmmss, or empty. Digits alone sort alike under every collation.
    played: Mapped[str]
    result: Mapped[str]
    has_error: Mapped[bool]
    speed: Mapped[str] = mapped_column(server_default="")
    white_rating: Mapped[int | None]
    black_rating: Mapped[int | None]
    # The opening's name in three parts. A part that it lacks is empty.
    family: Mapped[str]
    variation: Mapped[str]
    line: Mapped[str]
    eco: Mapped[str]
    words: Mapped[str] = mapped_column(Text)


class GameRecordRow(Base):
    """What is read only for the games that are shown, exported or explored."""

    __tablename__ = "game_records"

    analysis_id: Mapped[str] = mapped_column(
        ForeignKey("analyses.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    # A GameLabel, as JSON.
    label: Mapped[str] = mapped_column(Text)
    # The game as it stood in the file: UTF-8, compressed by zlib.
    pgn: Mapped[bytes]
    # An array of visits.VISIT.
    visits: Mapped[bytes | None]
