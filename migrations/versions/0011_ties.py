"""Entries tied to files and commands, with their index, and stems for languages other than English.

The next revision fills the indexes.
"""

import sqlalchemy as sa
from alembic import op

from central_brain.ledger import entry_index, text_index

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("entries", sa.Column("when_paths", sa.JSON))
    op.add_column("entries", sa.Column("when_commands", sa.JSON))
    op.create_index("ix_waivers_decision_id", "waivers", ["decision_id"])
    ledger = op.get_bind().connection.driver_connection
    ledger.execute(text_index.LANGUAGES)
    entry_index.create(ledger)


def downgrade() -> None:
    for table in entry_index.TABLES:
        op.drop_table(table)
    op.drop_index("ix_waivers_decision_id", "waivers")
    op.drop_column("entries", "when_commands")
    op.drop_column("entries", "when_paths")
