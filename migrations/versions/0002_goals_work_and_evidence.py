"""Goals, contracts, work, evidence and failures."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def record() -> list[sa.Column]:
    return [
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("uuid", sa.Text, nullable=False, unique=True),
        sa.Column("human", sa.Text, nullable=False),
        sa.Column("agent", sa.Text),
        sa.Column("created_at", sa.Text, nullable=False),
        sa.Column("updated_at", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
    ]


def upgrade() -> None:
    op.create_table(
        "goals",
        *record(),
        sa.Column("project_id", sa.Integer, sa.ForeignKey("projects.id")),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("objective", sa.Text),
        sa.Column("paths", sa.JSON, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("reason", sa.Text),
        sa.Column("rules_version", sa.Integer),
        sa.Column("completion", sa.Text),
        sa.Column("locked_at", sa.Text),
        sa.Column("started_at", sa.Text),
        sa.Column("ended_at", sa.Text),
        sa.Column("active_at", sa.Text, nullable=False),
        sa.Column("active_seq", sa.Integer, nullable=False),
        sa.Index("ix_goals_status_active_seq", "status", "active_seq"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "goal_projects",
        sa.Column("goal_id", sa.Integer, sa.ForeignKey("goals.id"), primary_key=True),
        sa.Column("project_id", sa.Integer, sa.ForeignKey("projects.id"), primary_key=True, index=True),
    )
    op.create_table(
        "goal_worktrees",
        sa.Column("goal_id", sa.Integer, sa.ForeignKey("goals.id"), primary_key=True),
        sa.Column("worktree", sa.Text, primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Index("ix_goal_worktrees_worktree_seq", "worktree", "seq"),
    )
    op.create_table(
        "requirements",
        *record(),
        sa.Column("goal_id", sa.Integer, sa.ForeignKey("goals.id"), nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("optional", sa.Boolean, nullable=False),
        sa.Column("verify", sa.Text),
        sa.Column("command", sa.Text),
        sa.Column("expect", sa.Text),
        sa.Column("cwd", sa.Text),
        sa.Column("timeout", sa.Double),
        sa.Column("watch", sa.JSON, nullable=False),
        sa.Column("guard", sa.JSON, nullable=False),
        sa.Column("project_id", sa.Integer, sa.ForeignKey("projects.id")),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.Column("changed_seq", sa.Integer, nullable=False),
        sa.UniqueConstraint("goal_id", "label"),
    )
    op.create_table(
        "questions",
        *record(),
        sa.Column("goal_id", sa.Integer, sa.ForeignKey("goals.id"), nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("recommended", sa.Text),
        sa.Column("answer", sa.Text),
        sa.UniqueConstraint("goal_id", "label"),
    )
    op.create_table(
        "acknowledgements",
        *record(),
        sa.Column("goal_id", sa.Integer, sa.ForeignKey("goals.id"), nullable=False),
        sa.Column("entry_id", sa.Integer, sa.ForeignKey("entries.id"), nullable=False),
        sa.Column("mode", sa.Text, nullable=False),
        sa.Column("reason", sa.Text),
        sa.UniqueConstraint("goal_id", "entry_id"),
    )
    op.create_table(
        "waivers",
        *record(),
        sa.Column("goal_id", sa.Integer, sa.ForeignKey("goals.id"), nullable=False, index=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("before", sa.JSON, nullable=False),
        sa.Column("after", sa.JSON, nullable=False),
        sa.Column("decision_id", sa.Integer, sa.ForeignKey("entries.id")),
    )
    op.create_table(
        "work",
        *record(),
        sa.Column("goal_id", sa.Integer, sa.ForeignKey("goals.id"), index=True),
        sa.Column("project_id", sa.Integer, sa.ForeignKey("projects.id")),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("details", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("assignee", sa.Text),
        sa.Column("claimed_by", sa.Text),
        sa.Column("claimed_in", sa.JSON, nullable=False),
        sa.Column("claimed_at", sa.Text),
        sa.Column("result", sa.Text),
        sa.Column("reason", sa.Text),
        sa.Column("done_seq", sa.Integer),
        sa.Index("ix_work_status_project_id", "status", "project_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "work_serves",
        sa.Column("work_id", sa.Integer, sa.ForeignKey("work.id"), primary_key=True),
        sa.Column("requirement_id", sa.Integer, sa.ForeignKey("requirements.id"), primary_key=True),
    )
    op.create_table(
        "work_dependencies",
        sa.Column("work_id", sa.Integer, sa.ForeignKey("work.id"), primary_key=True),
        sa.Column("depends_on_id", sa.Integer, sa.ForeignKey("work.id"), primary_key=True),
    )
    op.create_table(
        "evidence",
        *record(),
        sa.Column("requirement_id", sa.Integer, sa.ForeignKey("requirements.id"), nullable=False, index=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("verdict", sa.Text, nullable=False),
        sa.Column("type", sa.Text),
        sa.Column("actual", sa.Text),
    )
    op.create_table(
        "failures",
        *record(),
        sa.Column("goal_id", sa.Integer, sa.ForeignKey("goals.id"), index=True),
        sa.Column("project_id", sa.Integer, sa.ForeignKey("projects.id"), index=True),
        sa.Column("resolved", sa.Boolean, nullable=False),
        sa.Column("message", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "solutions",
        *record(),
        sa.Column("failure_id", sa.Integer, sa.ForeignKey("failures.id"), nullable=False, index=True),
        sa.Column("verdict", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("reproduction", sa.Text),
    )


def downgrade() -> None:
    for table in (
        "solutions",
        "failures",
        "evidence",
        "work_dependencies",
        "work_serves",
        "work",
        "waivers",
        "acknowledgements",
        "questions",
        "requirements",
        "goal_worktrees",
        "goal_projects",
        "goals",
    ):
        op.drop_table(table)
