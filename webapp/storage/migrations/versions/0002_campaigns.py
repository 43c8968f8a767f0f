"""A table's name, its library and encounters, and which fight each revision belongs to."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("tables", sa.Column("name", sa.String(120), nullable=False, server_default=""))
    op.add_column("revisions", sa.Column("fight", sa.String(32), nullable=False, server_default=""))
    op.add_column("revisions", sa.Column("round", sa.Integer, nullable=False, server_default="0"))
    op.add_column("revisions", sa.Column("step", sa.LargeBinary))
    op.create_index("revisions_by_fight", "revisions", ["code", "fight", "round", "number"])
    op.create_table(
        "shelf",
        sa.Column("code", sa.String(16), sa.ForeignKey("tables.code"), primary_key=True, nullable=False),
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("name", sa.String(120), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )
