"""A project's further clones, the branch that a goal was worked on, and work that search finds."""

import sqlalchemy as sa
from alembic import op

from central_brain.ledger import indexes

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "project_clones",
        sa.Column("root", sa.Text, primary_key=True),
        sa.Column("project_id", sa.Integer, sa.ForeignKey("projects.id"), nullable=False),
        sa.Column("inode", sa.Text),
    )
    op.add_column("goal_worktrees", sa.Column("branches", sa.Text))
    op.add_column("goal_worktrees", sa.Column("branch_since", sa.Integer))
    op.add_column("work", sa.Column("aliases", sa.JSON))
    op.add_column("work", sa.Column("tags", sa.JSON))
    indexes.rebuild(op.get_bind().connection.driver_connection)


def downgrade() -> None:
    op.drop_column("work", "tags")
    op.drop_column("work", "aliases")
    op.drop_column("goal_worktrees", "branch_since")
    op.drop_column("goal_worktrees", "branches")
    op.drop_table("project_clones")
