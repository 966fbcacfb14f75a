"""The games of every chess upload, one row a game."""

from sqlalchemy import ForeignKey, Text
from sqlalchemy.orm import Mapped, mapped_column

from conceptree_app.store.tables import Base


class GameRow(Base):
    """What filters and counts read. It is kept narrow, because a tree reads every row."""

    __tablename__ = "games"

    analysis_id: Mapped[str] = mapped_column(
        ForeignKey("analyses.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    # Equal for two copies of one game.
    identity: Mapped[str]
    white: Mapped[str]
    black: Mapped[str]
    folded_white: Mapped[str]
    folded_black: Mapped[str]
    # YYYYMMDDhhmmss, or empty. Digits alone sort alike under every collation.
    played: Mapped[str]
    result: Mapped[str]
    has_error: Mapped[bool]
    # The opening's name in three parts. A part that it lacks is empty.
    family: Mapped[str]
    variation: Mapped[str]
    line: Mapped[str]
    eco: Mapped[str]
    words: Mapped[str] = mapped_column(Text)


class GameRecordRow(Base):
    """What is read only for the games that are shown or exported."""

    __tablename__ = "game_records"

    analysis_id: Mapped[str] = mapped_column(
        ForeignKey("analyses.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    # A GameLabel, as JSON.
    label: Mapped[str] = mapped_column(Text)
    # The game as it stood in the file: UTF-8, compressed by zlib.
    pgn: Mapped[bytes]
