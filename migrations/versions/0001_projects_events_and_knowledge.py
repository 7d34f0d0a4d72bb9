"""Projects, the event log and knowledge."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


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
        "projects",
        *record(),
        sa.Column("name", sa.Text, nullable=False, unique=True),
        sa.Column("root", sa.Text, unique=True),
        sa.Column("first_commit", sa.Text),
        sa.Column("inode", sa.Text, index=True),
        sa.Column("muted", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "events",
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("uuid", sa.Text, nullable=False, unique=True),
        sa.Column("at", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("goal_id", sa.Integer, index=True),
        sa.Column("project_id", sa.Integer, index=True),
        sa.Column("human", sa.Text, nullable=False),
        sa.Column("agent", sa.Text),
        sa.Column("conversation", sa.Text, index=True),
        sa.Column("data", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "entries",
        *record(),
        sa.Column("project_id", sa.Integer, sa.ForeignKey("projects.id"), index=True),
        sa.Column("category", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False, index=True),
        sa.Column("tags", sa.JSON, nullable=False),
        sa.Column("source", sa.Text),
        sa.Column("text", sa.Text, nullable=False),
        sa.Index("ix_entries_category_status_project_id", "category", "status", "project_id"),
        sqlite_autoincrement=True,
    )
    for verb in ("update", "delete"):
        op.execute(
            f"CREATE TRIGGER events_no_{verb} BEFORE {verb.upper()} ON events "
            "BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END"
        )
    op.execute(f"PRAGMA application_id = {0x4342524E}")


def downgrade() -> None:
    for table in ("entries", "events", "projects"):
        op.drop_table(table)
    op.execute("PRAGMA application_id = 0")
