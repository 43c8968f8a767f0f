"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _code(*, primary_key: bool = True) -> sa.Column[str]:
    return sa.Column("code", sa.String(16), sa.ForeignKey("tables.code"), primary_key=primary_key, nullable=False)


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("code", sa.String(16), primary_key=True),
        sa.Column("game", sa.String(40), nullable=False),
        sa.Column("salt", sa.String(64), nullable=False),
        sa.Column("created", sa.Integer, nullable=False),
    )
    op.create_table(
        "revisions",
        _code(),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("state", sa.LargeBinary, nullable=False),
        sa.Column("seat", sa.String(32)),
        sa.Column("command_id", sa.String(100)),
        sa.Column("reply", sa.Integer),
        sa.Column("created", sa.Integer, nullable=False),
        sa.UniqueConstraint("code", "seat", "command_id", name="one_revision_a_command"),
    )
    op.create_table(
        "entries",
        _code(),
        sa.Column("revision", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("struck", sa.Boolean, nullable=False),
        sa.Column("events", sa.LargeBinary, nullable=False),
        sa.Index("entries_by_id", "code", "id"),
    )
    op.create_table(
        "seats",
        sa.Column("id", sa.String(32), primary_key=True),
        _code(primary_key=False),
        sa.Column("gm", sa.Boolean, nullable=False),
        sa.Column("nonce", sa.String(32), nullable=False),
        sa.Column("token_hash", sa.String(64), nullable=False),
        sa.Column("used", sa.Boolean, nullable=False),
        sa.Index("seats_by_token", "code", "token_hash"),
    )
    op.create_table(
        "claims",
        _code(),
        sa.Column("combatant", sa.String(32), primary_key=True),
        sa.Column("seat", sa.String(32), sa.ForeignKey("seats.id"), nullable=False),
    )
    op.create_table(
        "browsers",
        _code(),
        sa.Column("browser", sa.String(64), primary_key=True),
        sa.Column("gm", sa.Boolean, primary_key=True),
        sa.Column("seat", sa.String(32), sa.ForeignKey("seats.id"), nullable=False),
        sa.Index("tables_by_browser", "browser"),
    )
