"""What tells copies of a game apart, time controls and ratings, and each game's positions.

The migration that matches mended games fills these columns, as it reads every game again.
"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_TEXTS = ("pairing", "moves", "moves_but_last", "start_time", "speed")
_COUNTS = ("annotated", "plies")
_RATINGS = ("white_rating", "black_rating")
_ADDED = (*_TEXTS, "distinctive", *_COUNTS, *_RATINGS)


def upgrade() -> None:
    for name in _TEXTS:
        op.add_column("games", sa.Column(name, sa.String(), nullable=False, server_default=""))
    for name in _COUNTS:
        op.add_column("games", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    for name in _RATINGS:
        op.add_column("games", sa.Column(name, sa.Integer()))
    op.add_column(
        "games", sa.Column("distinctive", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("game_records", sa.Column("visits", sa.LargeBinary()))
    op.create_index(op.f("ix_games_pairing"), "games", ["pairing"])


def downgrade() -> None:
    op.drop_index(op.f("ix_games_pairing"), "games")
    for name in _ADDED:
        op.drop_column("games", name)
    op.drop_column("game_records", "visits")
