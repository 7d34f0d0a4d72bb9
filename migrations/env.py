"""Runs `alembic revision --autogenerate` and `alembic check` on an in-memory database, never on a ledger."""

from alembic import context

from central_brain.ledger import driver, migration, sessions
from central_brain.ledger.schema import Base

head = context.script.get_current_head()


def number_in_sequence(_context, _revision, directives):
    directives[0].rev_id = f"{int(head) + 1:04}"


with sessions.session_on(driver.dbapi.connect(":memory:", isolation_level=None)) as session:
    migration.run_scripts(session.connection(), head, context.script)
    context.configure(
        connection=session.connection(),
        target_metadata=Base.metadata,
        include_name=migration.is_ours,
        process_revision_directives=number_in_sequence,
    )
    context.run_migrations()
