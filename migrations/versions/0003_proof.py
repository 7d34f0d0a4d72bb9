"""Observed evidence, fingerprints and guards."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

COLUMNS = {
    "goals": {
        "lock_manifest": sa.Text,
        "uncommitted_tests": sa.JSON,
        "out_of_scope": sa.JSON,
        "regressed": sa.JSON,
        "rechecked_at": sa.Text,
    },
    "requirements": {"baseline": sa.Text, "accepted": sa.JSON},
    "evidence": {
        "worktree": sa.Text,
        "fingerprint": sa.Text,
        "manifest": sa.Text,
        "command": sa.Text,
        "exit_code": sa.Integer,
        "timed_out": sa.Boolean,
        "duration": sa.Double,
        "tests": sa.Integer,
        "problem": sa.Text,
        "output_bytes": sa.Integer,
        "output_sha256": sa.Text,
        "written": sa.JSON,
    },
    "failures": {"command": sa.Text, "cwd": sa.Text, "output": sa.Text},
}


def upgrade() -> None:
    op.create_table(
        "blobs", sa.Column("digest", sa.Text, primary_key=True), sa.Column("content", sa.Text, nullable=False)
    )
    for table, columns in COLUMNS.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind))


def downgrade() -> None:
    for table, columns in COLUMNS.items():
        for name in columns:
            op.drop_column(table, name)
    op.drop_table("blobs")
