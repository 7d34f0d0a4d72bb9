"""The standing checks that joined a goal, brief contracts, and tests that were failing already."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("goals", sa.Column("brief", sa.Text))
    op.add_column("goals", sa.Column("standing_file", sa.JSON))
    op.add_column("requirements", sa.Column("standing", sa.Boolean))
    op.add_column("evidence", sa.Column("already_failing", sa.JSON))


def downgrade() -> None:
    op.drop_column("evidence", "already_failing")
    op.drop_column("requirements", "standing")
    op.drop_column("goals", "standing_file")
    op.drop_column("goals", "brief")
