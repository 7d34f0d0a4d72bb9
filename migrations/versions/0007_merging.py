"""What lets two ledgers agree on a contract and its evidence without trusting their clocks."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

COLUMNS = (
    ("goals", "amended", sa.JSON),
    ("requirements", "amendments", sa.Integer),
    ("evidence", "follows", sa.JSON),
)


def upgrade() -> None:
    for table, name, kind in COLUMNS:
        op.add_column(table, sa.Column(name, kind))


def downgrade() -> None:
    for table, name, _ in COLUMNS:
        op.drop_column(table, name)
