"""Locked tables, seats that wait to be admitted, and the version by which workers notice a change of either."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tables", sa.Column("locked", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("tables", sa.Column("version", sa.Integer, nullable=False, server_default="0"))
    op.add_column("seats", sa.Column("name", sa.String(60), nullable=False, server_default=""))
    op.add_column("seats", sa.Column("admitted", sa.Boolean, nullable=False, server_default=sa.true()))
