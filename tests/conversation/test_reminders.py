"""Entries that arrive with the step that needs them."""

import json
import os

import pytest

from central_brain.surfaces.caller import current_home
from central_brain.surfaces.hook import events
from central_brain.surfaces.hook.payloads import Event
from tests.support import git, write
from tests.surfaces.hook.support import CURSOR, hook, payload, told

PNPM = "Use pnpm, never `npm install`"
TAX = "Amounts in src/billing/tax.py are cents"

pytestmark = pytest.mark.usefixtures("repo")


def given(event="PostToolUse", **fields):
    """The ids in the hook's answer, with no process."""
    output = events.handle(Event(payload(event, **fields), current_home()))
    text = output["hookSpecificOutput"]["additionalContext"] if output else ""
    return [line.split()[1] for line in text.splitlines() if line.startswith("- ")]


def run(command, **fields):
    return given(tool_name="Bash", tool_input={"command": command}, **fields)


def read(path, **fields):
    return given(tool_name="Read", tool_input={"file_path": os.path.abspath(path)}, **fields)


def tracker(brain, tmp_path, *texts):
    rows = [
        {"id": f"bd-{n}", "title": text, "description": f"{text} ({n})", "status": "closed"}
        for n, text in enumerate(texts)
    ]
    write(tmp_path, {"issues.jsonl": "\n".join(map(json.dumps, rows))})
    brain("import", path=str(tmp_path / "issues.jsonl"))


@pytest.mark.parametrize(
    ("lesson", "line", "arrives"),
    [
        (PNPM, "cd web && npm install lodash", True),
        (PNPM, "sudo -u app npm install -g tsx", True),
        (PNPM, "CI=1 NODE_ENV='a b' npm --prefix web i lodash 2>&1 | tail", True),
        (PNPM, "(cd web; /usr/bin/npm install)", True),
        (PNPM, "docker compose exec -T web npm install", True),
        (PNPM, "# Let's add lodash\nnpm install lodash\n# that's it", True),
        (PNPM, "ls # then; npm install", False),
        *(
            ("`pytest` needs a database", f"{before} pytest", True)
            for before in (
                *("uv run -p 3.12", "uv --directory . run", "~/.local/bin/uv run", "python -W error -m"),
                *("nice -n 10", "timeout -k 5 60"),
            )
        ),
        ("Never `pip install` here", "uv pip install x", True),
        ("Never `pip install` here", "pip3.12 install x", True),
        ("Mind app/[id]/page.tsx", "cat 'app/[id]/page.tsx'", True),
        ("Mind Docs/guide.md", 'cd "My Docs" && cat ../Docs/guide.md', True),
        (PNPM, "npm test", False),
        (PNPM, "npm help install", False),
        (PNPM, "pnpm install", False),
        (PNPM, "git commit -m 'Stop; npm install is gone'", False),
        (PNPM, "grep -r 'npm install' docs", False),
        (PNPM, "cat > notes.txt <<'EOF'\nnpm install\nEOF", False),
        (PNPM, "cat > notes.txt <<'EOF'\nwords\nEOF\nnpm install", True),
        ("Never run npm install here", "npm install", True),
        ("Never use `npm` here", "npm ci", True),
        ("`npm` is version 11 here", "npm ci", False),
        ("`alembic upgrade head` locks the table", "uv run --frozen alembic upgrade head", True),
        ("`alembic upgrade head` locks the table", "python3.12 -m alembic upgrade head", True),
        ("`alembic upgrade head` locks the table", "uv run alembic current", False),
        ("`npx prisma migrate dev` drops the data", "pnpm prisma migrate dev --name a", True),
        ("`prisma migrate dev` drops the data", "npx -y prisma@6 migrate dev", True),
        ("`prisma migrate dev` drops the data", "npx prisma migrate status", False),
        ("Never `git push --force` to main", "git -C web push origin main -f", True),
        ("Never `git push --force` to main", "git push origin main", False),
        ("Never `git push` on Fridays", "git stash push", False),
        ("Always run `go test -race`", "go test ./...", True),
        ("`go test -race` takes an hour", "go test ./...", False),
        ("`rm -rf build` breaks the cache", "rm -f -r ./build/", True),
        ("`make deploy` needs the VPN", "make -j4 build deploy", True),
        ("`./gradlew publish` needs a key", "gradle clean publish", True),
        ("`npm run e2e` needs Docker", "npm run-script lint", False),
        ("`docker-compose down -v` loses the index", "docker compose -f dev.yml down --volumes", True),
        ("`kubectl scale <name>` is reverted", "kubectl --context a -n edge scale deploy/x", True),
        ("To reset:\n```sh\n$ dropdb shop\n```", "dropdb shop", True),
        ("I saw it in `git status` and `ls`", "git status && ls", False),
        ("`reserve_stock` takes locks", "rg -n 'def reserve_stock|reserve\\(' src", True),
        (TAX, "sed -n 1,80p src/billing/tax.py", True),
        (TAX, "cd src/billing && cat tax.py", True),
        (TAX, "git add src/billing/tax.py", False),
    ],
)
def test_a_command_brings_the_lesson_that_names_it(brain, lesson, line, arrives):
    brain("knowledge add", text=lesson)
    assert run(line) == ["K1"] * arrives


@pytest.mark.parametrize(
    ("lesson", "path", "arrives"),
    [
        ({"text": TAX}, "src/billing/tax.py", True),
        ({"text": TAX}, "src/shipping/tax.py", False),
        ({"text": TAX}, "src/billing/tax.pyi", False),
        ({"text": TAX}, "../other/src/billing/tax.py", False),
        ({"text": "See **tax.py**."}, "src/billing/tax.py", True),
        ({"text": "It fails at src/billing/tax.py:12."}, "src/billing/tax.py", True),
        ({"text": "Цены в src/оплата/налог.py"}, "src/оплата/налог.py", True),
        ({"text": "The Dockerfile is generated"}, "api/Dockerfile", True),
        ({"text": "index.ts re-exports all"}, "src/cart/index.ts", False),
        ({"text": "All in gen/proto/ is generated"}, "gen/proto/a/b.go", True),
        ({"text": "The migrations folder is append-only"}, "db/migrations/1.sql", True),
        ({"text": "Mind app/(auth)/layout.tsx (it caches)"}, "app/(auth)/layout.tsx", True),
        ({"text": "Never edit *.pb.go by hand"}, "api/x.pb.go", True),
        ({"text": "We have many *.go files"}, "api/x.go", False),
        ({"text": "Cents", "when_paths": ["{api,web}/**/*.{ts,tsx}"]}, "web/a/b.tsx", True),
        ({"text": "The code is in src/"}, "src/a.py", False),
        ({"text": "See https://example.com/docs/a.md"}, "docs/a.md", False),
        ({"text": "InvoiceMailer sends twice"}, "app/mailers/invoice_mailer.rb", True),
        ({"text": "Cents", "source": "src/billing/tax.py:12"}, "src/billing/tax.py", True),
        ({"text": "Cents", "when_paths": ["src/billing/**"]}, "src/billing/a/b.py", True),
        ({"text": "Cents", "when_paths": ["src/billing"]}, "src/billing/b.py", True),
        ({"text": "Cents", "when_paths": ["src/*.py"]}, "src/billing/b.py", False),
        ({"text": "Cents", "when_paths": ["*.sql"]}, "db/1.sql", True),
        ({"text": "Cents", "when_paths": ["web/**/*.{ts,tsx}"]}, "web/a/b.tsx", True),
        ({"text": "Cents", "when_paths": ["app/[id]/page.tsx"]}, "app/[id]/page.tsx", True),
        ({"text": "Cents", "when_paths": ["./a.py"]}, "src/a.py", False),
        ({"text": "Cents", "when_paths": ["~/.npmrc"]}, "../home/.npmrc", True),
        ({"text": TAX, "category": "digest"}, "src/billing/tax.py", False),
        ({"text": TAX, "expires": "2020-01-01"}, "src/billing/tax.py", False),
    ],
)
def test_a_file_brings_the_lesson_that_names_it(brain, lesson, path, arrives):
    brain("knowledge add", **lesson)
    assert read(path) == ["K1"] * arrives


def test_a_given_command_may_be_an_everyday_one_or_a_wrapper(brain):
    for command in ("git status", "sudo rm", "uv run pytest"):
        brain("knowledge add", text=f"Mind number {len(command)}", when_commands=[command])
    assert [run(line) for line in ("git status -s", "rm a", "sudo rm a", "pytest")] == [
        ["K1"],
        [],
        ["K2"],
        ["K3"],
    ]
    assert "names no program" in brain.error("knowledge add", text="Mind", when_commands=["&&"])["message"]


def test_a_glob_that_would_be_slow_is_refused_or_ties_nothing(brain):
    glob = "x/" + "*a" * 12 + "*.py"
    assert "at most 5" in brain.error("knowledge add", text="Mind", when_paths=[glob])["message"]
    brain("knowledge add", text=f"Mind {glob}")
    assert read("x/" + "a" * 12 + ".py") == []


def test_a_given_path_is_kept_from_the_root_and_holds_in_another_worktree(brain, repo, monkeypatch):
    write(repo, {"src/billing/tax.py": ""})
    monkeypatch.chdir(repo / "src")
    added = brain(
        "knowledge add", text="Cents", when_paths=["billing/*.py", str(repo / "a.py"), "/src/billing"]
    )
    assert added["when_paths"] == ["src/billing/*.py", "./a.py", "src/billing"]
    git(repo, "worktree", "add", "-q", "../second")
    monkeypatch.chdir(repo.parent / "second")
    assert read("src/billing/tax.py") == ["K1"]


def test_an_entry_comes_once_until_the_context_is_compacted(brain):
    brain("knowledge add", text=PNPM)
    assert given("SessionStart", source="startup") == ["K1"]
    assert (run("npm install a"), run("npm install b")) == (["K1"], [])
    assert run("npm install", session_id="s2") == run("npm install", agent_id="helper") == ["K1"]
    given("SessionStart", source="compact")
    assert run("npm install c") == ["K1"]


def test_two_come_at_a_step_and_the_most_trusted_first(brain, monkeypatch):
    brain("knowledge add", text="A person wrote of tax.py")
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    brain("knowledge add", text="An agent guessed at tax.py")
    brain("knowledge add", text="An agent read tax.py", source="a1b2c3d")
    assert [read("tax.py") for _ in range(3)] == [["K1", "K3"], ["K2"], []]


def test_what_a_tracker_mentions_everywhere_brings_nothing(brain, tmp_path):
    common = ["`git status` and `npm run build` fail for cmd/sync.go"] * 200
    tracker(brain, tmp_path, *common, "Mend internal/lock.go")
    assert (run("git status"), run("npm run build"), read("cmd/sync.go")) == ([], [], [])
    assert read("internal/lock.go") == ["K201"]
    brain("knowledge add", text="`npm run build` needs 8 GB")
    assert run("npm run build") == ["K202"]


def test_what_many_notes_mention_brings_only_the_one_that_was_tied_to_it(brain):
    for number in range(13):
        brain("knowledge add", text=f"Note {number}, after `make check`")
    brain("knowledge add", text="Mind the cache", when_commands=["make check"])
    assert run("make check") == ["K14"]


def test_a_file_that_many_lessons_cite_still_brings_them(brain):
    for number in range(13):
        brain("knowledge add", text=f"Note {number}", source="src/core.py")
    assert read("src/core.py") == ["K13", "K12"]


def test_a_vault_keeps_ties_and_a_correction_keeps_those_that_it_does_not_give(brain, tmp_path, monkeypatch):
    brain("knowledge add", text="Cents", when_paths=["a.py"], when_commands=["make tax"])
    brain("knowledge add", text="Whole cents", when_paths=["*.{c,h}"], supersedes="K1")
    brain("export", path=str(tmp_path / "vault"), **{"as": "vault"})
    monkeypatch.setenv("BRAIN_HOME", str(tmp_path / "second"))
    brain("import", path=str(tmp_path / "vault"))
    shown = brain("knowledge show", id="K1")
    assert (shown["when_paths"], shown["when_commands"]) == (["*.{c,h}"], ["make tax"])


def test_a_projects_ties_stay_in_it_and_global_ones_do_not(brain, tmp_path, monkeypatch):
    brain("knowledge add", text=PNPM)
    brain("knowledge add", text="`npm install` needs the proxy", **{"global": True})
    monkeypatch.chdir(tmp_path / "elsewhere")
    assert run("npm install") == ["K2"]


def test_ties_follow_corrections_repeats_proposals_and_exports(brain, tmp_path, monkeypatch):
    brain("knowledge add", text="Cents", when_paths=["a.py"])
    assert brain("knowledge add", text="Cents", when_commands=["make tax"])["duplicate"]
    asked = brain("knowledge add", text="Whole cents", supersedes="K1", propose=True)
    assert "when_commands: make tax" in asked["diff"]
    brain("proposal apply", ids=[asked["id"]])
    assert (read("a.py"), run("make tax", session_id="s2")) == (["K2"], ["K2"])
    brain("export", path=str(tmp_path / "all.jsonl"))
    monkeypatch.setenv("BRAIN_HOME", str(tmp_path / "second"))
    brain("import", path=str(tmp_path / "all.jsonl"))
    assert read("a.py") == ["K2"]


def test_a_purge_leaves_no_tie_in_the_ledger(brain):
    brain("knowledge add", text="The vault is zanzibar9, see quokka.py", when_paths=["wombat/**"])
    brain("knowledge purge", id="K1")
    with open(current_home().ledger, "rb") as file:
        stored = file.read()
    assert [word for word in (b"zanzibar", b"quokka", b"wombat") if word in stored] == []


def test_each_host_is_answered_in_its_own_way(brain, repo):
    brain("knowledge add", text=f"{PNPM}. {TAX}")
    failed = told(
        "PostToolUseFailure", tool_name="Bash", tool_input={"command": "npm i"}, error="Exit code 1"
    )
    patch = {"command": "*** Begin Patch\n*** Update File: src/billing/tax.py\n*** End Patch"}
    codex = told("PostToolUse", session_id="s2", turn_id="t", tool_name="apply_patch", tool_input=patch)
    cursor = hook(
        "postToolUse",
        **CURSOR | {"conversation_id": "s3"},
        workspace_roots=[str(repo)],
        tool_name="Read",
        tool_input={"file_path": "src/billing/tax.py"},
    )
    assert all(PNPM in text for text in (failed, codex, cursor["additional_context"]))


def test_a_host_that_reports_the_folder_after_cd_is_understood(brain, repo):
    write(repo, {"web/a.ts": ""})
    brain("knowledge add", text="Cents", when_paths=["web/a.ts"])
    assert run("cd web && cat a.ts", cwd=str(repo / "web")) == ["K1"]
