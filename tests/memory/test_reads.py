import json
import subprocess
import sys

import pytest

from tests.memory.notes import add, expire, listed, show

COMMAND = (
    "import os, sys; from central_brain.__main__ import main;"
    "os._exit = lambda status: print(status, *sys.modules, file=sys.stderr); main()"
)


@pytest.mark.parametrize(
    "read",
    [
        "knowledge list",
        "knowledge list --tag billing",
        "knowledge show K1",
        "proposal list",
        "proposal show P1",
        "project list",
        "log",
        "search postgres --full",
    ],
)
def test_a_read_loads_no_orm(brain, repo, read):
    add(brain, "Billing uses Postgres. See [[K1]].", tags=["billing"])
    add(brain, "Billing uses SQLite.", supersedes="K1", propose=True)
    done = subprocess.run([sys.executable, "-c", COMMAND, *read.split()], capture_output=True, text=True)
    status, *modules = done.stderr.split()
    assert status == "0"
    assert json.loads(done.stdout).get("items") != []
    assert not {"sqlalchemy", "alembic"} & set(modules)


def test_reads_and_writes_agree_that_an_entry_has_expired(brain):
    target = add(brain, "Releases")
    old = add(brain, "The freeze is on, see [[Releases]]", expires="30d")
    assert [link["id"] for link in show(brain, target)["backlinks"]] == [old]
    expire(old)
    assert (listed(brain), show(brain, old)["flags"]) == ([target], ["expired"])
    assert show(brain, target)["backlinks"] == []
    assert not brain("knowledge add", text="The freeze is on, see [[Releases]]")["duplicate"]
    assert brain("knowledge add", text="The freeze is over", supersedes=old)["expires_at"] is None
