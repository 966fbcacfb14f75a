"""The games of every chess upload, one row a game."""

from sqlalchemy import ForeignKey, Index, Text, false, text
from sqlalchemy.orm import Mapped, mapped_column

from conceptree_app.store.tables import Base


class GameRow(Base):
    """What filters and counts read. It is kept narrow, because a tree reads every row."""

    __tablename__ = "games"
    __table_args__ = (
        Index(
            None,
            "analysis_id",
            "identity",
            sqlite_where=text("has_copies = 1"),
            postgresql_where=text("has_copies"),
        ),
    )

    analysis_id: Mapped[str] = mapped_column(
        ForeignKey("analyses.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    # Equal for two copies of one game. copies.py works these two out from the facts below.
    identity: Mapped[str]
    has_copies: Mapped[bool] = mapped_column(server_default=false())  # stays after their deletion
    pairing: Mapped[str] = mapped_column(index=True, server_default="")
    moves: Mapped[str] = mapped_column(server_default="")
    # A character for the square of each move as it is written, whether or not it is legal.
    targets: Mapped[str] = mapped_column(server_default="")
    start_time: Mapped[str] = mapped_column(server_default="")
    distinctive: Mapped[bool] = mapped_column(server_default=false())
    named: Mapped[bool] = mapped_column(server_default=false())  # both players, and the day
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
    # If an export can take the moves as they are: its tags, and where they start in the text.
    head: Mapped[str | None] = mapped_column(Text)
    moves_at: Mapped[int | None]


class PositionBlockRow(Base):
    """The visits of a run of an upload's games to some of all positions: see position_blocks.py."""

    __tablename__ = "position_blocks"

    analysis_id: Mapped[str] = mapped_column(
        ForeignKey("analyses.id", ondelete="CASCADE"), primary_key=True
    )
    bucket: Mapped[int] = mapped_column(primary_key=True)
    first_game: Mapped[int] = mapped_column(primary_key=True)
    visits: Mapped[bytes]
