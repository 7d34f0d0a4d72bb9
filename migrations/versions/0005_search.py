"""The full-text index. Revision 0012 fills it, once every column that it reads exists."""

from alembic import op

from central_brain.ledger import text_index

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    text_index.create(op.get_bind().connection.driver_connection)


def downgrade() -> None:
    for table in text_index.TABLES:
        op.drop_table(table, if_exists=True)
