"""A project's further clones, the branch that a goal was worked on, and work that search finds."""

import sqlalchemy as sa
from alembic import op

from central_brain.ledger import alias_index, indexes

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
    ledger = op.get_bind().connection.driver_connection
    alias_index.create(ledger)
    indexes.rebuild(ledger)


def downgrade() -> None:
    op.execute("DELETE FROM search_text WHERE rowid IN (SELECT id FROM search_documents WHERE kind = 'work')")
    op.execute("DELETE FROM search_documents WHERE kind = 'work'")
    op.execute("UPDATE search_state SET documents = (SELECT count(*) FROM search_documents)")
    op.drop_table(alias_index.TABLE)
    op.drop_column("work", "tags")
    op.drop_column("work", "aliases")
    op.drop_column("goal_worktrees", "branch_since")
    op.drop_column("goal_worktrees", "branches")
    op.drop_table("project_clones")
