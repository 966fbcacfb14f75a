"""Copies that are mended or cut short, visits filed by position, and standard moves."""

import json
import zlib

import sqlalchemy as sa
from alembic import op

from conceptree.core.hierarchy import Opening
from conceptree.facade.positions import visits_of
from conceptree.games.reading import game_again, play
from conceptree.games.side_lines import check_side_lines
from conceptree_app.store.chess.copies import match_copies
from conceptree_app.store.chess.facts import export_of, facts_of
from conceptree_app.store.chess.positions.blocks import RUN, file_visits

revision = "0008"
down_revision = "0007"

_BATCH = 500
_FLAGS = ("has_copies", "named")
_FILLED = {
    "games": (
        *("identity", "pairing", "moves", "targets", "start_time", "distinctive", "named"),
        *("annotated", "plies", "played", "speed", "white_rating", "black_rating", "words"),
    ),
    "game_records": ("visits", "head", "moves_at"),
}


def upgrade() -> None:
    op.alter_column("games", "moves_but_last", new_column_name="targets")
    for name in _FLAGS:
        op.add_column(
            "games", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("game_records", sa.Column("head", sa.Text()))
    op.add_column("game_records", sa.Column("moves_at", sa.Integer()))
    op.create_index(
        op.f("ix_games_analysis_id_identity"),
        "games",
        ["analysis_id", "identity"],
        sqlite_where=sa.text("has_copies = 1"),
        postgresql_where=sa.text("has_copies"),
    )
    op.create_table(
        "position_blocks",
        sa.Column("analysis_id", sa.String(), nullable=False),
        sa.Column("bucket", sa.Integer(), nullable=False),
        sa.Column("first_game", sa.Integer(), nullable=False),
        sa.Column("visits", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["analysis_id"],
            ["analyses.id"],
            name=op.f("fk_position_blocks_analysis_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "analysis_id", "bucket", "first_game", name=op.f("pk_position_blocks")
        ),
    )

    connection = op.get_bind()
    last = sa.text("SELECT analysis_id, max(number) FROM game_records GROUP BY analysis_id")
    uploads = connection.execute(last).all()
    for analysis_id, games in uploads:
        for first in range(1, games + 1, _BATCH):
            _read_again(connection, analysis_id, first)
        for first in range(1, games + 1, RUN):
            file_visits(connection, analysis_id, first)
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
        label, text = json.loads(stored), zlib.decompress(pgn).decode()
        written = game_again(text)
        written.tags = label["tags"]  # a game that was too long to keep has no text
        played, opening = play(written), label["opening"] and Opening(**label["opening"])
        check_side_lines(written, played)
        record = export_of(written, played, opening) | {"visits": visits_of(written, played)}
        if written.text != text:
            record |= {"head": None, "moves_at": None}
        place = {"id": analysis_id, "number": number}
        rows.append(facts_of(written, played, opening) | record | place)
    for table, columns in _FILLED.items():
        values = ", ".join(f"{name} = :{name}" for name in columns)
        update = f"UPDATE {table} SET {values} WHERE analysis_id = :id AND number = :number"
        connection.execute(sa.text(update), rows)


def downgrade() -> None:
    op.drop_table("position_blocks")
    op.drop_index(op.f("ix_games_analysis_id_identity"), "games")
    op.drop_column("game_records", "head")
    op.drop_column("game_records", "moves_at")
    for name in _FLAGS:
        op.drop_column("games", name)
    op.alter_column("games", "targets", new_column_name="moves_but_last")
