"""`action.yml`, linted and run as a script."""

import json
import os
import shutil
import subprocess

import pytest
import yaml
from markdown_it import MarkdownIt

from tests.proof import shop
from tests.proof.pull_requests.forge import ACTION, LABEL, WORKFLOW, Forge, bend_a_test, run_step
from tests.runners import require
from tests.support import contract, git, write
from tests.test_docs import ROOT, blocks

WEAKENED = [("Weakened test", shop.TESTS, "10")]


@pytest.fixture
def forge(repo):
    return Forge(repo)


@pytest.fixture
def bent(forge):
    bend_a_test()
    forge.push()
    return forge


def test_the_action_and_the_workflows_lint(repo, monkeypatch):
    require("actionlint", monkeypatch)
    require("shellcheck", monkeypatch)
    # actionlint reads an action's inputs and keys, but its scripts only as the steps of a workflow.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    steps = yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"steps": job}})
    documented = blocks("docs/ci.md", "yaml")[0].replace("OWNER/central-brain@REF", "./")
    shutil.copytree(ROOT / ".github", repo / ".github")
    shutil.copy(ROOT / "action.yml", repo)

    def lint(steps):
        write(repo / ".github/workflows", {"steps.yml": steps, "documented.yml": documented})
        return subprocess.run(["actionlint"], capture_output=True, text=True)

    done = lint(steps)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")
    assert "SC2034" in lint(steps.replace("token=", "other=")).stdout
    assert [step["name"] for step in ACTION["runs"]["steps"] if "${{" in step["run"]] == []
    assert {"labeled", "unlabeled"} < set(WORKFLOW[True]["pull_request"]["types"])


def test_the_manual_lists_each_input_with_its_default():
    page = (ROOT / "docs/ci.md").read_text()
    for name, each in ACTION["inputs"].items():
        assert f"| `{name}` | " + (f"`{each['default']}` |" if "default" in each else "|") in page


@pytest.mark.parametrize(
    ("ref", "depth"), [("refs/pull/1/merge", 1), ("refs/pull/1/merge", 0), ("topic", 1), ("topic", 0)]
)
def test_a_fix_is_compared_with_the_merge_base_and_not_blamed_for_other_work(forge, ref, depth):
    write(".", {"NOTES.md": "Notes\n"})
    forge.push()
    shop.fix()
    forge.push()
    forge.advance({shop.TESTS: shop.FILES[shop.TESTS].replace("def test_sum", "def test_other")})
    base = forge.base if ref == "topic" else git(".", "rev-parse", "main")
    run = forge.run(folder=forge.checkout(ref, depth))
    assert (run.status, run.commands) == (0, []), run.log
    assert run.summary.startswith("**Passed.** 1 passed. **Demonstrated.**")
    assert f"Before: commit `{base[:12]}`" in run.summary
    assert f"- Red to green:\n  - `{shop.TESTS}::test_discount`" in run.summary


def test_a_bent_test_fails_the_job_and_is_annotated(bent):
    run = bent.run()
    assert (run.status, run.places("error")) == (1, WEAKENED)
    assert "assert 18 == 12" in run.commands[0].message
    assert "+    assert total([10, 5], 3) == 18" in run.summary
    assert f'by adding the label "{LABEL}"' in run.summary


def test_an_edit_that_another_branch_has_too_is_still_the_pull_requests(bent):
    git(".", "checkout", "-qb", "develop", "main")
    bend_a_test()
    git(".", "commit", "-qam", "The same edit, unreviewed")
    assert bent.run(folder=bent.checkout(depth=0)).places("error") == WEAKENED


def test_a_broken_test_is_annotated_whatever_the_label(forge):
    shop.edit(shop.CODE, shop.BUG, "sum(prices) - (discount or -1)")
    forge.push()
    run = forge.run(forge.event("labeled", [LABEL]))
    assert (run.status, run.places("error")) == (1, [("Failed test", shop.TESTS, "6")])
    assert "assert 16 == 15" in run.commands[0].message


def test_a_reviewers_label_accepts_that_commit_and_no_later_push(bent):
    labelled = bent.event("labeled", [LABEL])
    run = bent.run(labelled)
    assert (run.status, run.places("notice")) == (
        0,
        [("Changed test", shop.TESTS, "10"), ("Doubt", None, None)],
    )
    assert f'Accepted. Reason: reviewer added the label "{LABEL}" at commit {bent.head[:12]}.' in run.summary
    shop.edit(shop.TESTS, "== 15", "> 0")
    shop.edit(shop.CODE, "sum(prices)", "sum(prices) + (not discount)")
    bent.push()
    run = bent.run(bent.event("synchronize", [LABEL]))
    assert (run.status, len(run.places("error"))) == (1, 2)
    assert "remove it and add it again" in run.summary
    # A job that checks out the branch by name, and is run again after the push.
    run = bent.run(labelled, bent.checkout("topic"), base=bent.base)
    assert (run.status, run.places("error")) == (2, [("Not checked", None, None)])


@pytest.mark.parametrize(
    "event",
    [
        {"action": "labeled", "labels": [LABEL], "sender": "author"},
        {"action": "labeled", "labels": [LABEL], "sender": "labeler[bot]", "kind": "Bot"},
        {"action": "labeled", "labels": [LABEL, "bug"]},
        {"action": "reopened", "labels": [LABEL]},
    ],
    ids=["author", "bot", "another label", "reopened"],
)
def test_a_label_that_no_reviewer_put_on_this_commit_accepts_nothing(bent, event):
    run = bent.run(bent.event(**event))
    assert (run.status, run.places("error")) == (1, WEAKENED)
    assert "A reviewer must remove it and add it again." in run.summary


def test_the_inputs_reach_brain(bent):
    event = bent.event("labeled", ["--Tests OK"], "author")
    run = bent.run(event, label="--tests ok", allow_author="true")
    assert (run.status, "author, the author, added" in run.summary) == (0, True)
    run = bent.run(event, label="--tests ok", allow_author="true", strict="true")
    assert (run.status, run.places("error")) == (1, [("Not passed", None, None)])
    assert bent.run(strict="yes").commands[0].message == "The input strict must be true or false."


def test_a_base_that_cannot_be_found_is_an_error_and_not_a_pass(bent):
    cut_off = bent.checkout()
    git(cut_off, "remote", "set-url", "origin", cut_off.parent / "gone")
    archive = bent.checkout()
    shutil.rmtree(archive / ".git")
    for run, status, advice in (
        (bent.run(folder=cut_off), 3, "fetch-depth: 0"),
        (bent.run(folder=archive), 2, "no git checkout"),
        (bent.run(folder=bent.checkout("main")), 2, "neither the pull request's commit"),
        (bent.run({"ref": "refs/heads/main"}), 2, "must be given its base"),
        (bent.run({"pull_request": {"head": {"sha": "--help"}}}), 2, "pull_request.head.sha"),
    ):
        assert (run.status, run.places("error")) == (status, [("Not checked", None, None)]), run.log
        assert advice in run.commands[0].message
        assert run.summary.startswith("**Not checked.**")
    run = bent.run({"ref": "refs/heads/topic"}, bent.checkout("topic", 0), base=bent.base)
    assert run.places("error") == WEAKENED


def test_the_projects_python_path_reaches_its_checks_and_not_brain(repo, monkeypatch):
    forge = Forge(
        repo,
        {
            "src/pydantic.py": "",
            "typer.py": "",
            "tests/test_path.py": "import pydantic\n\nassert 'src' in pydantic.__file__\n",
        },
    )
    shop.fix()
    forge.push()
    monkeypatch.setenv("PYTHONPATH", "src")
    run = forge.run()
    assert run.status == 0, run.log


def test_stored_text_stays_text_in_the_log_the_annotations_and_the_summary(forge):
    text = "a\n::add-mask::b\r::warning::c %0A::notice::d ##[group]e $(touch ran) `touch ran` <b>f</b> ```"
    path, name = "tests/test_a,line=7:b %0A.py", "a $(touch ran) goal.yaml"
    failing = f"def test_text():\n    print({text!r})\n    raise ValueError({text!r})\n"
    criteria = [shop.criterion(claim=text), {"claim": text, "verify": "command", "check": "true"}]
    write(".", {path: failing, name: json.dumps(contract(title=text, criteria=criteria))})
    bend_a_test()
    forge.push()
    folder = forge.checkout()
    run = forge.run(forge.event("labeled", [text]), folder, contract=name, label=text)
    assert [(each.name, each.properties) for each in run.commands] == [
        ("error", {"file": path, "line": "1", "title": "Failed test"}),
        ("notice", {"file": shop.TESTS, "line": "10", "title": "Changed test"}),
    ]
    assert "::add-mask::b" in run.log
    assert "%0A::notice::d" in run.commands[1].message
    page = MarkdownIt("commonmark").enable("table").render(run.summary)
    assert ("<b>" in page, page.count("<h3>"), page.count("<tr>")) == (False, 4, 3)
    write(folder, {name: json.dumps({text: 1})})
    run = forge.run(folder=folder, contract=name)
    assert (run.status, [each.name for each in run.commands]) == (2, ["error"])
    assert not list(folder.parent.rglob("ran"))


def test_more_failures_than_github_shows_are_counted(forge):
    many = "".join(f"def test_{number}():\n    assert {number} < 0\n" for number in range(14))
    write(".", {"tests/test_many.py": many})
    shop.fix()
    forge.push()
    run = forge.run()
    assert [line for _, _, line in run.places("error")] == [*map(str, range(1, 18, 2)), None]
    assert run.commands[-1].message == "Not shown: 5 more. See the job's summary."
    assert "test_13`, line 27" in run.summary


def test_with_no_python_to_install_with_it_says_so(tmp_path):
    env = os.environ | {"PATH": str(tmp_path), "RUNNER_TOOL_CACHE": str(tmp_path)}
    run = run_step(ACTION["runs"]["steps"][0], tmp_path, tmp_path, {}, {}, env)
    assert (run.status, "needs Python 3.11" in run.commands[0].message) == (1, True)
