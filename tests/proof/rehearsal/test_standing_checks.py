"""`brain check` with no contract."""

import os

import pytest

from central_brain.core.errors import BrainError
from central_brain.goals.standing import file, outline
from tests.proof.rehearsal.support import CART, CODE, DISCOUNT, PYTEST, TAX, append, edit, fix
from tests.support import cli, commit, git, write

STANDING = f'[[checks]]\nname = "tests"\nrun = "{PYTEST}"\n'


@pytest.fixture
def project(shop):
    write(shop, {".brain.toml": STANDING})
    commit(shop)
    return shop


def check(*words, **env):
    return cli("check", *words, env=env)[1]


def change_the_rate():
    edit(CODE, "RATE = 2", "RATE = 3")
    edit(TAX, "== 20", "== 30")


def test_before_is_head_for_uncommitted_work_and_the_merge_base_for_a_branch(project):
    git(project, "checkout", "-qb", "work")
    append(CART, DISCOUNT)
    fix()
    uncommitted = check()
    commit(project)
    for result in (uncommitted, check("--strict")):
        assert (result["passed"], result["assurance"]) == (True, "demonstrated")
    assert not os.path.exists(os.environ["BRAIN_HOME"])


def test_the_file_from_before_counts(project):
    edit(CODE, "RATE = 2", "RATE = 3")
    edit(".brain.toml", PYTEST, "true")
    result = check()
    assert (result["passed"], result["standing"]) == (False, {"source": "before", "changed": True})
    assert result["results"][0]["failed_tests"] == [f"{TAX}::test_tax"]


def test_with_no_file_before_todays_counts_and_weak_evidence_fails_only_if_asked(shop):
    assert check()["error"]["fix"] == "brain setup"
    write(shop, {".brain.toml": STANDING})
    assert [(each["passed"], each["standing"]["source"]) for each in (check(), check("--strict"))] == [
        (True, "today"),
        (False, "today"),
    ]


def test_a_test_that_was_failing_before_is_listed_and_a_new_failure_is_not_excused(project):
    append(CART, DISCOUNT)
    commit(project)
    append(CODE, "\n\ndef net(price):\n    return price - tax(price)\n")
    append(TAX, "\n\ndef test_net():\n    import shop\n\n    assert shop.net(10) == -10\n")
    result = check()
    assert (result["passed"], result["assurance"]) == (True, "demonstrated")
    assert result["results"][0]["already_failing"] == [f"{CART}::test_discount"]
    edit(CODE, "RATE = 2", "RATE = 3")
    result = check()
    assert (result["passed"], result["results"][0]["failed_tests"]) == (
        False,
        [f"{TAX}::test_tax", f"{TAX}::test_net"],
    )


@pytest.mark.parametrize("tail", [" -x", " && false"])
def test_nothing_is_excused_where_a_failure_hides_what_comes_after(project, tail):
    append(CART, DISCOUNT)
    edit(".brain.toml", " -q", f" -q{tail}")
    commit(project)
    assert not check()["passed"]


def test_an_accepted_change_is_listed_and_an_agents_is_a_doubt_or_refused(project):
    change_the_rate()
    assert not check()["passed"]
    result = check("--accept", "The rate rose")
    assert (result["assurance"], result["test_changes"][0]["reason"]) == ("demonstrated", "The rate rose")
    result = check("--accept", "The rate rose", BRAIN_AGENT="codex")
    assert (result["passed"], [doubt["kind"] for doubt in result["doubts"]]) == (True, ["own_waiver"])
    write(os.environ["BRAIN_HOME"], {"config.toml": 'waivers = "owner"\n'})
    assert check("--accept", "The rate rose", BRAIN_AGENT="codex")["error"]["code"] == "refused"


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ('\n[[checks]]\nname = "b"\nrun = "b"\ntimout = 3\n', ["line 8", "timout", "timeout"]),
        ('\n[[checks]]\nname = "b"\n', ["line 5", "run"]),
        ('cwd = "../up"\n', ["line 4", "cwd"]),
        ("\n[tools]\na = 1\n", ["line 5", "tools"]),
        ('\n[[checks]]\nname = "tests"\nrun = "b"\n', ["line 6", "two checks"]),
        ("cwd = up\n", ["line 4", "not TOML"]),
    ],
)
def test_a_fault_in_the_file_is_named_with_its_line(more, words):
    with pytest.raises(BrainError) as raised:
        file.parse((STANDING + more).encode())
    assert [word for word in words if word not in raised.value.message] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_may_be_saved_as_windows_saves_it(encoding):
    assert file.parse(STANDING.replace("\n", "\r\n").encode(encoding)) == file.parse(STANDING.encode())


@pytest.mark.parametrize(
    "text",
    [
        f'stop = "Off"\n{STANDING}watch = "src"\ncwd = " api "\n',
        f'{STANDING}watch = ["a, b", " c"]\ncwd = ""\n',
        STANDING.replace("[[checks]]", "[checks]"),
    ],
)
def test_the_hook_reads_the_file_as_commands_do(text):
    whole, seen = file.parse(text.encode()), outline.read(text.encode())
    assert seen == (
        whole.stop,
        tuple((each.name, each.run, each.cwd, tuple(each.watch)) for each in whole.checks),
    )
