"""Other names of imported records, and marks on imported commands."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

COLUMNS = (
    ("entries", "aliases", sa.JSON),
    ("goals", "aliases", sa.JSON),
    ("requirements", "imported", sa.Boolean),
    ("failures", "imported", sa.Boolean),
)


def upgrade() -> None:
    for table, name, kind in COLUMNS:
        op.add_column(table, sa.Column(name, kind))


def downgrade() -> None:
    for table, name, _ in COLUMNS:
        op.drop_column(table, name)
