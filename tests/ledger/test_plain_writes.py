"""A write in plain SQL leaves what the ORM would."""

from contextlib import suppress

import pytest

from central_brain.ledger.plain_writes import plain_write
from central_brain.ledger.schema import Project, Work
from central_brain.ledger.transactions import transaction
from central_brain.surfaces import caller


@pytest.mark.parametrize(("model", "column"), [(Work, "title"), (Project, "name")])
def test_a_plain_row_has_the_defaults_and_the_author_of_an_orm_row(repo, model, column):
    with transaction(caller.from_shell()) as tx:
        tx.add(model(**{column: "one"}))
        tx.insert_record(model.__tablename__, **{column: "two"})
        names = ", ".join(sorted(set(model.__table__.c.keys()) - {"id", "uuid", column}))
        by_orm, plain = tx.db.execute(f"SELECT {names} FROM {model.__tablename__}")
    assert plain == by_orm


def test_a_plain_write_that_fails_leaves_nothing(brain, repo):
    brain("work create", title="Kept", standalone=True)
    with suppress(ZeroDivisionError), plain_write(caller.from_shell()) as tx:
        tx.insert_record("work", title="Lost")
        raise ZeroDivisionError
    assert [unit["title"] for unit in brain("work list")["items"]] == ["Kept"]


def test_a_plain_write_is_found_by_search(brain, repo):
    for title in ("Tune the cache", "Rotate the keys"):
        brain("work create", title=title, standalone=True)
    assert [hit["id"] for hit in brain("search", query="rotate")["items"]] == ["W2"]


def test_a_plain_write_follows_a_repository_that_moved(brain, repo, monkeypatch):
    brain("work create", title="Before", standalone=True)
    moved = repo.rename(repo.with_name("moved"))
    monkeypatch.chdir(moved)
    brain("work create", title="After", standalone=True)
    assert [project["path"] for project in brain("project list")["items"]] == [str(moved)]
    assert brain("work list")["total"] == 2
