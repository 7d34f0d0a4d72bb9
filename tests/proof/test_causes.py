"""What is said of a failed check: its cause, the end of its output and the line that failed."""

import os

import pytest

from central_brain.proof import verdicts
from central_brain.proof.rules import causes, line_numbers
from tests.support import write
from tests.surfaces.brief_answers import checked


@pytest.mark.parametrize(
    ("output", "program"),
    [
        (' ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command "vitest" not found', "vitest"),
        ("> vitest run\n\nsh: 1: vitest: not found\n ELIFECYCLE  Test failed.", "vitest"),
        ("/bin/bash: line 1: .venv/bin/python: No such file or directory", ".venv/bin/python"),
        ('npm error npx canceled due to missing packages and no YES option: ["jest@30.0.0"]', "jest"),
        ("/usr/bin/python3: No module named pytest", "pytest"),
        ("bundler: command not found: rspec", "rspec"),
        ("cat: ok: No such file or directory", None),
        ("AssertionError: user: not found", None),
    ],
)
def test_a_missing_program_is_named(output, program):
    assert causes.missing_program(output) == program


def test_status_says_that_the_checks_program_is_missing(brain, repo):
    brain("goal create", title="Fix it", check="""echo 'Command "vitest" not found'; exit 254""", start=True)
    brain("verify run")
    messages = [each["message"] for each in checked(brain("status"), "status")["findings"]]
    assert "exited with 254: `vitest` was not found. Install it" in messages[0]


def test_a_check_that_fails_only_in_the_copy_is_quoted(brain, repo):
    write(repo.parent, {"beside.txt": "Not in the copy\n"})
    check = "cat ../beside.txt; status=$?; echo npm notice; exit $status"
    write(repo, {"fix.py": "FIXED = True\n"})
    (doubt,) = brain("prove", title="Fix it", check=check, rehearse=True)["doubts"]
    assert doubt["message"].endswith("Its output: `cat: ../beside.txt: No such file or directory`.")


@pytest.mark.parametrize("width", [30, 39])
def test_a_tail_starts_with_a_whole_line(tmp_path, width):
    tail = verdicts.run(os.environ, f"seq -f '%0{width}g' 200; exit 1", str(tmp_path)).tail
    assert [len(line) for line in tail.split("\n")] == [width] * (2001 // (width + 1))


@pytest.mark.parametrize(
    "report",
    [
        " FAIL  test/a.test.ts > base > {0}\nAssertionError\n > src/a.ts:3:1\n > test/a.test.ts:{1}:44\n",
        "  ● base > {0}\n\n      at Object.toBe (/work/test/a.test.ts:{1}:44)\n",
        "✖ {0} (1.2ms)\n  AssertionError\n      at TestContext (file:///work/test/a.test.ts:{1}:44)\n",
    ],
)
def test_the_line_that_a_runner_gives_is_found_under_the_tests_title(report):
    output = report.format("/x", 70) + report.format("/x/y", 90)
    found = [
        line_numbers.in_output(output, "test/a.test.ts", f"base::{each}") for each in ("/x", "/x/y", "z")
    ]
    assert found == [70, 90, None]
