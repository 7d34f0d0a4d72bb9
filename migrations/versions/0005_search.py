"""The full-text index, filled from the records that exist."""

from alembic import op

from central_brain.ledger import text_index

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    ledger = op.get_bind().connection.driver_connection
    text_index.create(ledger)
    text_index.rebuild(ledger)


def downgrade() -> None:
    for table in text_index.TABLES:
        op.drop_table(table, if_exists=True)
