"""Which edits each field of a record has seen, so that two ledgers merge it field by field."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

TABLES = (
    *("projects", "entries", "proposals", "goals", "requirements"),
    *("questions", "acknowledgements", "work", "failures"),
)


def upgrade() -> None:
    for table in TABLES:
        op.add_column(table, sa.Column("edits", sa.JSON))


def downgrade() -> None:
    for table in TABLES:
        op.drop_column(table, "edits")
