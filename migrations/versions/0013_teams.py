"""Shared projects: where each replicates, what is unsent, and what arrived but is not merged."""

import sqlalchemy as sa
from alembic import op

from central_brain.ledger import outbox

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "team_shares",
        sa.Column("project_id", sa.Integer, sa.ForeignKey("projects.id"), primary_key=True),
        sa.Column("via", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("machine", sa.Text, nullable=False),
        sa.Column("trust_checks", sa.Boolean, nullable=False),
        sa.Column("position", sa.Text),
        sa.Column("receiving", sa.Boolean, nullable=False),
        sa.Column("members", sa.JSON, nullable=False),
        sa.Column("release", sa.Integer),
        sa.Column("synced_at", sa.Text),
        sa.Column("tried_at", sa.Text),
        sa.Column("problem", sa.Text),
    )
    op.create_table(
        "team_unsent",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("project_id", sa.Integer, nullable=False, index=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("row_id", sa.Integer, nullable=False),
        sa.Column("goal_id", sa.Integer, index=True),
        sa.Index("ix_team_unsent_kind_row_id", "kind", "row_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "team_blobs",
        sa.Column("project_id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
    )
    op.create_table(
        "team_held",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("project_id", sa.Integer, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("uuid", sa.Text, index=True),
        sa.Column("goal", sa.Text),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("message", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("proposal_id", sa.Integer),
        sa.Column("dismissed", sa.Boolean, nullable=False),
        sa.UniqueConstraint("project_id", "digest"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "team_conflicts",
        sa.Column("project_id", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("uuid", sa.Text, primary_key=True),
    )
    for _, definition in outbox.triggers():
        op.execute(definition)


def downgrade() -> None:
    for name, _ in outbox.triggers():
        op.execute(f"DROP TRIGGER {name}")
    for table in ("team_conflicts", "team_held", "team_blobs", "team_unsent", "team_shares"):
        op.drop_table(table)
