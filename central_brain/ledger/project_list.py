"""Listing projects. It is apart from `projects`, which loads the ORM."""

from central_brain.core.call import Call
from central_brain.ledger.queries import projects
from central_brain.ledger.reading import reading
from central_brain.ledger.rows import Listing


def list_projects(call: Call, *, limit: int, offset: int) -> Listing[projects.ListedProject]:
    with reading(call) as reader:
        return projects.by_name(reader.db, reader.project_id, limit, offset)
