"""The state from before a goal, what rehearsals found, and the assurance that a goal ended with."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

COLUMNS = (
    ("goals", "since", sa.Text),
    ("goals", "refactor", sa.Boolean),
    ("goals", "changes_tests", sa.JSON),
    ("goals", "agent_choices", sa.JSON),
    ("goals", "before", sa.JSON),
    ("goals", "old_since", sa.Boolean),
    ("goals", "assurance", sa.Text),
    ("goals", "ending", sa.JSON),
    ("requirements", "results", sa.Text),
    ("requirements", "rehearse", sa.Boolean),
    ("requirements", "before", sa.JSON),
    ("evidence", "skipped", sa.Integer),
    ("evidence", "names", sa.Text),
    ("evidence", "lost_tests", sa.JSON),
    ("evidence", "rehearsal", sa.JSON),
    ("evidence", "red_run", sa.JSON),
)


def upgrade() -> None:
    for table, name, kind in COLUMNS:
        op.add_column(table, sa.Column(name, kind))


def downgrade() -> None:
    for table, name, _ in COLUMNS:
        op.drop_column(table, name)
