"""What tells copies of a game apart, time controls and ratings, and each game's positions."""

import json
import zlib

import sqlalchemy as sa
from alembic import op

from conceptree.core.hierarchy import Opening
from conceptree.games.reading import game_again, play
from conceptree_app.store.chess.copies import match_copies
from conceptree_app.store.chess.facts import facts_of
from conceptree_app.store.chess.visits import visits_of

revision = "0005"
down_revision = "0004"

_BATCH = 500
_TEXTS = ("pairing", "moves", "moves_but_last", "start_time", "speed")
_COUNTS = ("annotated", "plies")
_RATINGS = ("white_rating", "black_rating")
_ADDED = (*_TEXTS, "distinctive", *_COUNTS, *_RATINGS)
_FILLED = (*_ADDED, "identity", "played", "words")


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

    connection = op.get_bind()
    last = sa.text("SELECT analysis_id, max(number) FROM game_records GROUP BY analysis_id")
    uploads = connection.execute(last).all()
    for analysis_id, games in uploads:
        for first in range(1, games + 1, _BATCH):
            _read_again(connection, analysis_id, first)
    op.create_index(op.f("ix_games_pairing"), "games", ["pairing"])
    for analysis_id, _ in uploads:
        match_copies(connection, analysis_id)


def _read_again(connection: sa.Connection, analysis_id: str, first: int) -> None:
    records = sa.text(
        "SELECT number, label, pgn FROM game_records "
        "WHERE analysis_id = :id AND number >= :first AND number < :end"
    )
    chosen = {"id": analysis_id, "first": first, "end": first + _BATCH}
    rows = []
    for number, stored, pgn in connection.execute(records, chosen).all():
        label, written = json.loads(stored), game_again(zlib.decompress(pgn).decode())
        written.tags = label["tags"]  # a game that was too long to keep has no text
        played, opening = play(written), label["opening"] and Opening(**label["opening"])
        place = {"id": analysis_id, "number": number, "visits": visits_of(written, played)}
        rows.append(facts_of(written, played, opening) | place)
    for table, columns in (("games", _FILLED), ("game_records", ("visits",))):
        values = ", ".join(f"{name} = :{name}" for name in columns)
        update = f"UPDATE {table} SET {values} WHERE analysis_id = :id AND number = :number"
        connection.execute(sa.text(update), rows)


def downgrade() -> None:
    op.drop_index(op.f("ix_games_pairing"), "games")
    for name in _ADDED:
        op.drop_column("games", name)
    op.drop_column("game_records", "visits")
