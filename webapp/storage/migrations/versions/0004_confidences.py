"""Seats that only watch or were turned away, a table's former codes, who may read whispers, and dates past 2038."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for name in ("watch_only", "turned_away"):
        op.add_column("seats", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute(
        "UPDATE seats SET watch_only = TRUE "
        "WHERE NOT gm AND admitted AND name = 'TV' AND id NOT IN (SELECT seat FROM claims)"
    )
    op.create_table(
        "former_codes",
        sa.Column("code", sa.String(16), sa.ForeignKey("tables.code"), nullable=False),
        sa.Column("former", sa.String(16), primary_key=True),
    )
    op.create_table(
        "confidences",
        sa.Column("code", sa.String(16), sa.ForeignKey("tables.code"), primary_key=True),
        sa.Column("reader", sa.String(40), primary_key=True),
        sa.Column("seat", sa.String(32), sa.ForeignKey("seats.id", ondelete="CASCADE"), nullable=False),
    )
    op.execute("INSERT INTO confidences (code, reader, seat) SELECT code, combatant, seat FROM claims")
    if op.get_bind().dialect.name != "sqlite":  # whose integers have 64 bits already
        for table in ("tables", "revisions"):
            op.alter_column(table, "created", type_=sa.BigInteger)
