"""The examples in the manual are run as written, page by page."""

import importlib.util
import json
import os
import re
import shlex
import socket
import subprocess
from pathlib import Path

import pytest

from central_brain.core import clock
from central_brain.surfaces.cli.run import run
from tests.compatibility.team_scenario import team_of
from tests.history import keepsakes
from tests.learning.scripted import Scripted
from tests.proof import shop
from tests.support import BRAIN, commit, contract, write
from tests.surfaces.viewer.serving import fetch, viewer
from tests.team.postgres_server import ADMIN, postgresql_server, postgresql_template  # noqa: F401
from tests.test_docs import MANUAL, ROOT, blocks, fences

REFERENCE = "docs/reference.md"
TEAMS = "docs/teams.md"
TUTORIAL = "docs/tutorial.md"
EXAMPLE_DATABASE = re.compile(r"postgresql://(\w+)@db\.example\.com/brain")
# The blocks that are not shell, and the test that loads each.
LOADED = [
    ("README.md", "console", "tests/test_examples.py", "the_readmes_false_done_is_caught_as_shown"),
    ("docs/ci.md", "yaml", "tests/proof/pull_requests/test_action.py", "the_action_and_the_workflows_lint"),
    ("docs/ci.md", "yaml", "tests/proof/pull_requests/test_gitlab.py", "the_documented_job"),
    ("docs/conventions.md", "json", "tests/test_examples.py", "the_manuals_brief_answer_is_a_real_one"),
    ("docs/goals.md", "yaml", "tests/test_examples.py", "the_manuals_contract_starts"),
    ("docs/ledger.md", "toml", "tests/test_docs.py", "the_example_settings_load"),
    ("docs/standing-checks.md", "toml", "tests/test_examples.py", "the_manuals_standing_checks_load"),
    *[(TUTORIAL, "text", "tests/test_examples.py", "the_tutorial_prints_what_it_shows")] * 8,
]


class Reader:
    """Someone who types a page's commands in order. `results` holds what each `brain` line printed."""

    def __init__(self, page, capsys):
        self.page, self.capsys, self.results = page, capsys, []

    def follow(self, chosen=None):
        for block in chosen or blocks(self.page, "sh"):
            assert not EXAMPLE_DATABASE.search(block), "Swap its URL with `at_the_scratch_database`."
            for line in block.replace("\\\n", " ").splitlines():
                if words := [os.path.expanduser(word) for word in shlex.split(line, comments=True)]:
                    self.type(line, words)
        return self.results

    def type(self, line, words):
        match words:
            case ["brain", "ui", *options]:
                open_viewer(options)
            case ["brain", *rest] if not {"|", ">", ">>", "<", "&&"} & set(rest):
                self.capsys.readouterr()
                status, printed = run(rest), self.capsys.readouterr().out
                assert status == 0, f"{line}\n{printed}"
                self.results.append(json.loads(printed) if printed.startswith("{") else printed)
            case ["brain" | "echo" | "git", *_]:
                in_a_shell(line).check_returncode()
            case _:
                assert is_real(words), f"{self.page}: nothing runs or checks `{line}`"


def in_a_shell(script):
    path = os.pathsep.join([str(Path(BRAIN).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path}
    return subprocess.run(["/bin/bash", "-ec", script], env=env, stdout=subprocess.PIPE, text=True)


def is_shown(printed, shown):
    """Whether a page shows this output to the letter, where a line of `...` stands for any lines."""
    lines = [r"(?:.*\n)*" if line == "..." else re.escape(f"{line}\n") for line in shown.splitlines()]
    return re.fullmatch("".join(lines), printed)


def is_real(words):
    """Whether a command that is too slow to run here, or needs another program, names things that exist."""
    match words:
        case ["make", *rest]:
            targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.M)
            return {word for word in rest if "=" not in word} <= set(targets)
        case ["python" | ".venv/bin/python", "-m", module, *_]:
            return importlib.util.find_spec(module)
        case ["uv", "tool", "install", folder] | ["pipx", "install", folder]:
            return (ROOT / folder / "pyproject.toml").exists()
        case ["claude", "plugin", "marketplace", "add", folder]:
            return (ROOT / folder / ".claude-plugin/marketplace.json").exists()
        case ["claude", "plugin", "install", name]:
            market = json.loads((ROOT / ".claude-plugin/marketplace.json").read_text())
            return name in [f"{plugin['name']}@{market['name']}" for plugin in market["plugins"]]
    return False


def at_the_scratch_database(text, server):
    """The commands, aimed at a new and empty database. Each role that they name exists."""
    admin = server.fresh()
    server.role("member")

    def swap(found):
        return shlex.quote(admin if found[1] == "admin" else admin.replace(f"{ADMIN}@", f"{found[1]}@"))

    return EXAMPLE_DATABASE.sub(swap, text)


def open_viewer(options):
    if "--port" in options:
        # The page's own port may belong to another program.
        with socket.create_server(("127.0.0.1", 0)) as spare:
            options[options.index("--port") + 1] = str(spare.getsockname()[1])
    with viewer(*options) as url:
        assert fetch(url).status == 200


@pytest.fixture
def scripted(repo, tmp_path, monkeypatch):
    """Stand-ins for the model's program and the service managers, first on PATH."""
    path = os.environ["PATH"]
    scripted = Scripted(tmp_path, monkeypatch)
    for name in ("systemctl", "launchctl"):
        write(scripted.folder, {name: "#!/bin/sh\n"})
        (scripted.folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{scripted.folder}{os.pathsep}{path}")
    return scripted


# Each story sets up what its page takes for granted, follows the page, and checks what the page promises.


def readme(brain, follow, fixture):
    fixture("monkeypatch").setenv(
        "PATH", os.environ["PATH"].replace(os.pathsep, f":{Path(BRAIN).parent}:", 1)
    )
    write(".", shop.FILES | {"conftest.py": ""})
    commit(".")
    shop.fix()
    _, proved, _ = follow()
    assert "Demonstrated" in proved
    assert "test_discount" in brain("goal report")["report"]
    assert brain("goal show", goal="G1")["status"] == "completed"
    assert Path(".brain.toml").exists()


def checked_goal():
    check = {"claim": "The README has a title", "verify": "command", "check": "grep -q Shop README.md"}
    return contract(criteria=[check])


def proof(brain, follow, fixture):
    Path("goal.yaml").write_text(json.dumps(checked_goal()))
    follow()
    assert brain("goal show", goal="G1")["completion"] == "proved"


def ci(brain, follow, fixture):
    check = {"claim": "There are notes", "verify": "command", "check": "test -e NOTES.md", "rehearse": True}
    brain("goal create", **contract(criteria=[check]), start=True)
    write(".", {"NOTES.md": "Notes\n"})
    follow()
    assert "Rate-limit" in Path("../receipt.md").read_text()
    assert "<testcase" in Path("../goal.xml").read_text()
    assert brain("check", contract="goal.yaml")["passed"]
    assert Path("../check.md").read_text().startswith("**Passed.**")


def remember(brain):
    brain("knowledge add", text="Chose Postgres for billing")


def exchange(brain, follow, fixture):
    remember(brain)
    follow()
    assert "Postgres" in Path("brain.jsonl").read_text()


def converse(home, text):
    row = json.loads(keepsakes.row(text)) | {"cwd": os.getcwd(), "timestamp": clock.now()}
    write(home / ".claude/projects/shop", {f"{keepsakes.ID}.jsonl": json.dumps(row) + "\n"})


def harvest(brain, follow, fixture):
    converse(fixture("home"), "Remember: staging listens on port 5057")
    assert "5057" in json.dumps(follow()[0]["requests"])
    assert (brain("proposal list")["total"], fixture("scripted").calls) == (1, [])


def history(brain, follow, fixture):
    remember(brain)
    converse(fixture("home"), "What is the rate limit?")
    rehearsed, _, found, health = follow()
    assert rehearsed["dry_run"]
    assert (found["total"], health["status"]) == (1, "fresh")


def install(brain, follow, fixture):
    assert "brain hook" in follow()[0]["diff"]
    assert not (fixture("home") / ".claude/settings.json").exists()


def ledger(brain, follow, fixture):
    remember(brain)
    follow()
    assert len(list(fixture("home").glob("backups/*.db"))) == 1
    assert brain("knowledge list")["total"] == 1


def memory(brain, follow, fixture):
    entries, experiments = blocks("docs/memory.md", "sh")
    assert [item["id"] for item in follow([entries])[-1]["items"]] == ["K2"]
    brain("knowledge add", text="We deploy with make ship", category="convention")
    Path("questions.txt").write_text("How do we deploy?\n")
    fixture("scripted").answer(
        *[{"answer": "Ship"}, {"answer": "Ship"}, {"better": "tie", "reason": "Alike"}] * 2
    )
    assert [result["ties"] for result in follow([experiments])[-2:]] == [1, 1]


def proposals(brain, follow, fixture):
    for text in ("Use pnpm", "Deploy on Mondays"):
        brain("knowledge add", text=text, propose=True)
    follow()
    assert brain("knowledge list")["total"] == 2


def recall(brain, follow, fixture):
    remember(brain)
    pnpm, migrations, preview = follow()
    assert (pnpm["when_commands"], migrations["when_paths"]) == ([], ["db/migrations/**"])
    assert "Postgres" in preview["context"]


def search(brain, follow, fixture):
    remember(brain)
    brain("failure add", message="ECONNRESET in checkout")
    queries, _ = blocks("docs/search.md", "sh")
    assert [result["items"][0]["id"] for result in follow([queries])] == ["K1", "F1", "K1"]


def standing(brain, follow, fixture):
    write(".", {"Makefile": "test:\n\ttest -f README.md\n"})
    made, checked = follow()
    assert [each["command"] for each in checked["results"]] == [made["checks"][0]["run"]] == ["make test"]


def teams(brain, follow, fixture):
    """The blocks that need PostgreSQL have a test of their own, so that only they are skipped without it."""
    first, teammate = (block for block in blocks(TEAMS, "sh") if not EXAMPLE_DATABASE.search(block))
    remember(brain)
    second = team_of(Path.cwd()).machine("second")
    planned, shared, unit, synced = follow([first])
    assert (planned["records"]["entries"], shared["first"], synced["unsent"]) == (1, True, 0)
    with second.at_work():
        joined, claimed, status = follow([teammate])[-3:]
    assert (joined["first"], claimed["ref"]) == (False, unit["ref"])
    assert {each["human"] for each in status["members"]} == {"owner", "second"}
    assert second.notes() == ["Chose Postgres for billing"]
    assert brain.error("work claim", id=unit["ref"])["code"] == "conflict"


def plain(brain, follow, fixture):
    remember(brain)
    follow()


STORIES = {
    story.__name__: story
    for story in (
        *(readme, proof, ci, exchange, harvest, history),
        *(install, ledger, memory, proposals, recall, search, standing, teams),
    )
}


@pytest.mark.usefixtures("scripted")
@pytest.mark.parametrize(
    "page", [page for page in MANUAL if page not in (REFERENCE, TUTORIAL) and blocks(page, "sh")]
)
def test_a_pages_commands_do_what_it_says(page, brain, capsys, request):
    story = STORIES.get(Path(page).stem.lower().partition("-")[0], plain)
    story(brain, Reader(page, capsys).follow, request.getfixturevalue)


def test_the_readmes_false_done_is_caught_as_shown(repo):
    shop.stock(repo, {"conftest.py": ""})
    in_a_shell("brain setup && git add .brain.toml && git commit -m Check").check_returncode()
    shop.edit(shop.TESTS, "== 12", "== 18")
    assert "2 passed" in in_a_shell(shop.PYTEST).stdout
    command, _, shown = blocks("README.md", "console")[0].removeprefix("$ ").partition("\n")
    done = in_a_shell(command)
    assert is_shown(done.stdout, shown), done.stdout
    assert done.returncode == 1


def test_the_tutorial_prints_what_it_shows(tmp_path, monkeypatch):
    """One shell takes every block in turn. Only the red test and the refusal exit with 1."""
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    script, shown = "set +e; trap 'echo @failed $?' ERR\n", []
    for language, text in fences(TUTORIAL):
        if language == "sh":
            script += f"{text}echo @step\n"
            shown.append("")
        else:
            shown[-1] = text
    steps = in_a_shell(script).stdout.split("@step\n")[:-1]
    assert [(n, status) for n, step in enumerate(steps) for status in re.findall(r"@failed (\d+)", step)] == [
        (4, "1"),
        (5, "1"),
    ]
    for printed, expected in zip(steps, shown, strict=True):
        assert is_shown(printed, expected), printed


def test_output_that_a_page_misquotes_is_caught():
    assert is_shown("a\nb\nc\n", "a\n...\n")
    assert not any(is_shown("a\nb\nc\n", shown) for shown in ("a\nc\n", "a\n", "...\nd\n...\n"))


def test_the_manual_turns_on_search_by_meaning(repo, model, brain, capsys):
    remember(brain)
    Reader("docs/search.md", capsys).follow(blocks("docs/search.md", "sh")[1:])
    assert brain("search", query="database for invoices")["mode"] == "hybrid"


def test_the_manual_shares_a_project_through_postgresql(repo, brain, capsys, request):
    server = request.getfixturevalue("postgresql_server")
    remember(brain)
    text = "".join(filter(EXAMPLE_DATABASE.search, blocks(TEAMS, "sh")))
    _, granted, shared = Reader(TEAMS, capsys).follow([at_the_scratch_database(text, server)])
    assert (granted["new_project"], shared["name"], shared["unsent"]) == (True, "shop", 0)
    request.getfixturevalue("monkeypatch").setenv("BRAIN_HOME", str(repo.with_name("laptop")))
    brain("team share", via=shared["via"])
    assert brain("knowledge list")["total"] == 1


def test_the_manuals_standing_checks_load(repo, brain):
    write(repo, {".brain.toml": blocks("docs/standing-checks.md", "toml")[0]})
    assert [each["name"] for each in brain("setup")["checks"]] == ["tests", "lint"]


def test_the_manuals_contract_starts(repo, brain):
    Path("goal.yaml").write_text(blocks("docs/goals.md", "yaml")[0])
    assert run(["goal", "create", "--from", "goal.yaml", "--start"]) == 0
    goal = brain("goal show")
    assert (goal["status"], goal["work"][1]["depends_on"]) == ("active", ["W1"])


def test_the_manuals_brief_answer_is_a_real_one(repo, brain, capsys):
    brain("goal create", **contract())
    brain("goal lock")
    assert run(["goal", "start", "--brief"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(blocks("docs/conventions.md", "json")[0])


def test_no_block_goes_unrun():
    others = [(page, language) for page in MANUAL for language, _ in fences(page) if language != "sh"]
    assert sorted(others) == [row[:2] for row in LOADED], (
        "Load the new block in a test, and list it in LOADED."
    )
    for _, _, file, name in LOADED:
        assert f"def test_{name}" in (ROOT / file).read_text("utf-8")


@pytest.mark.parametrize(
    "line", ["make nothing", "brain goal frobnicate", "brain goal show G9", "frobnicate"]
)
def test_a_wrong_example_is_caught(line, capsys):
    with pytest.raises(AssertionError, match=line):
        Reader("a page", capsys).type(line, line.split())
