"""Each example of the reference, and so of `--help`, succeeds once what it names exists."""

import json
import os
import shlex
from pathlib import Path

import pytest

from central_brain.history import archive
from central_brain.surfaces.caller import current_home
from central_brain.surfaces.cli.parser import parse
from central_brain.surfaces.cli.run import run
from tests.compatibility.team_scenario import team_of
from tests.history import keepsakes
from tests.support import Brain, contract, make_repository, write
from tests.team.postgres_server import postgresql_server, postgresql_template  # noqa: F401
from tests.test_docs import blocks
from tests.test_examples import EXAMPLE_DATABASE, REFERENCE, at_the_scratch_database, scripted  # noqa: F401

brain = Brain()
EXAMPLES = [shlex.split(block) for block in blocks(REFERENCE, "sh")]
# These need the model or keep running, and have tests of their own.
RUN_ELSEWHERE = ("demo", "embed", "serve", "hook", "ui")
CHECKED = {"claim": "It has a title", "verify": "command", "check": "grep -q Shop README.md"}
READ = {"claim": "It reads well", "verify": "inspection", "optional": True}
WORK = [{"title": "Write it", "serves": ["C1"]}, {"title": "Read it"}]
CONTRACT = contract(criteria=[CHECKED | {"guard": ["limit.txt"]}, READ], work=WORK, exclusions=["Billing"])


def draft():
    write(".", {"goal.yaml": json.dumps(CONTRACT), "limit.txt": "100\n"})
    brain("goal create", **CONTRACT)


def locked():
    draft()
    brain("goal lock")


def active():
    locked()
    brain("goal start")


def done():
    active()
    brain("work done", ids=["W1", "W2"])


def completed():
    done()
    brain("goal complete", run=True)


def weakened():
    active()
    write(".", {"limit.txt": "50\n"})


def asked():
    draft()
    brain("goal question add", text="Per key or per address?", recommended="Per key")


def billing():
    draft()
    brain("project add", name="billing")


def unlinked():
    os.chdir(make_repository(Path.home() / "code/billing", {"README.md": "# Billing\n"}))
    brain("project add", name="billing")


def remembered():
    draft()
    for category in ("fact", "convention", "principle"):
        brain("knowledge add", text=f"We deploy with make ship, by {category}", category=category)
    brain("failure add", message="Redis times out")
    write(".", {"questions.txt": "How do we deploy?\n"})


def proposed():
    for text in ("Use pnpm", "Deploy on Mondays"):
        brain("knowledge add", text=text, propose=True)


def applied():
    proposed()
    brain("proposal apply", ids=["P1"])


def recorded():
    rows = "".join(keepsakes.row(f"The rate limit is {10**n}.") for n in range(5))
    write(Path.home() / ".claude/projects/shop", {f"{keepsakes.ID}.jsonl": rows})
    brain("history record")


def saved():
    remembered()
    brain("backup", dest="~/brain-backup.db")
    brain("export", path="brain.jsonl")


def with_tests():
    write(".", {"go.mod": "module shop\n"})


def standing():
    brain("setup", check="test -f README.md")


def with_origin():
    remembered()
    team_of(Path.cwd())


def shared():
    with_origin()
    brain("team share")


def in_a_database(words, server):
    """The example's words, aimed at a database in which the steps before it were taken."""
    words = shlex.split(at_the_scratch_database(" ".join(words), server))
    (admin,) = (word for word in words if word.startswith("postgresql:"))
    if words[1] != "init":
        brain("team init", url=admin)
    if words[1] == "revoke":
        brain("team grant", role="member", project="shop", via=admin)
    return words


# The first of these that starts a command's name prepares for it.
BEFORE = {
    ("check", "prove"): standing,
    "setup": with_tests,
    "goal start": locked,
    "goal complete": done,
    "goal recheck": completed,
    "goal link-project": billing,
    "goal question answer": asked,
    "verify accept": weakened,
    ("work", "verify"): active,
    ("goal", "log"): draft,
    "proposal undo": applied,
    "proposal": proposed,
    ("project relink", "project join", "project scan"): unlinked,
    ("history", "harvest"): recorded,
    ("restore", "import"): saved,
    "team share": with_origin,
    ("team sync", "team status", "team dismiss", "team leave"): shared,
    "": remembered,
}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda words: " ".join(words[1:4]))
def test_an_example_succeeds(example, request, capsys):
    program, *words = example
    name = parse(words).command.name
    assert (program, words[: len(name.split())]) == ("brain", name.split())
    if words[0] in RUN_ELSEWHERE:
        return
    if any(map(EXAMPLE_DATABASE.search, words)):
        words = in_a_database(words, request.getfixturevalue("postgresql_server"))
    answers = [{"answer": "Ship"}, {"answer": "Ship"}, {"better": "tie", "reason": "Alike"}]
    request.getfixturevalue("scripted").answer(*answers)
    next(prepare for start, prepare in BEFORE.items() if name.startswith(start))()
    words = [
        archive.path(current_home(), *archive.load(current_home()).files) if word == "FILE" else word
        for word in words
    ]
    assert run(words) == 0, capsys.readouterr().out
