"""Supersede chains, links, credit and proposals."""

import sqlalchemy as sa
from alembic import op

from central_brain.memory.rules import links

revision = "0004"
down_revision = "0003"

ENTRY_COLUMNS = {
    "title_key": sa.Text,
    "superseded_by_id": sa.Integer,
    "reason": sa.Text,
    "expires_at": sa.Text,
    "cited_path": sa.Text,
    "cited_digest": sa.Text,
}
INDEXED = ("title_key", "superseded_by_id")


def record() -> list[sa.Column]:
    return [
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("uuid", sa.Text, nullable=False, unique=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("human", "created_at", "updated_at")),
        sa.Column("agent", sa.Text),
        sa.Column("revision", sa.Integer, nullable=False),
    ]


def upgrade() -> None:
    for name, kind in ENTRY_COLUMNS.items():
        op.add_column("entries", sa.Column(name, kind))
    for name in INDEXED:
        op.create_index(f"ix_entries_{name}", "entries", [name])
    op.add_column("goals", sa.Column("used", sa.JSON))
    link_table = op.create_table(
        "links",
        sa.Column("entry_id", sa.Integer, sa.ForeignKey("entries.id"), primary_key=True),
        sa.Column("target", sa.Text, primary_key=True, index=True),
    )
    op.create_table(
        "credits",
        *record(),
        sa.Column("entry_id", sa.Integer, sa.ForeignKey("entries.id"), nullable=False),
        sa.Column("occasion", sa.Text, nullable=False),
        sa.UniqueConstraint("entry_id", "occasion"),
    )
    op.create_table(
        "proposals",
        *record(),
        sa.Column("project_id", sa.Integer, sa.ForeignKey("projects.id")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("kind", "origin", "title", "reason")),
        sa.Column("status", sa.Text, nullable=False, index=True),
        sa.Column("key", sa.Text, nullable=False, index=True),
        sa.Column("change", sa.JSON, nullable=False),
        sa.Column("created", sa.Text),
        sqlite_autoincrement=True,
    )
    ledger = op.get_bind()
    for number, title, text in ledger.execute(sa.text("SELECT id, title, text FROM entries")).all():
        keyed = sa.text("UPDATE entries SET title_key = :key WHERE id = :id")
        ledger.execute(keyed, {"key": links.key(title), "id": number})
        op.bulk_insert(link_table, [{"entry_id": number, "target": key} for key in dict(links.targets(text))])


def downgrade() -> None:
    for table in ("proposals", "credits", "links"):
        op.drop_table(table)
    op.drop_column("goals", "used")
    for name in INDEXED:
        op.drop_index(f"ix_entries_{name}")
    for name in ENTRY_COLUMNS:
        op.drop_column("entries", name)
