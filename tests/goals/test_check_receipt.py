"""`brain check --receipt`, and the lines that its findings point at."""

import json
from pathlib import Path

import pytest

from central_brain.proof.rules.line_numbers import of_edit, of_test
from tests.proof import shop
from tests.proof.real_projects import SHOPS
from tests.proof.test_ci import command, save
from tests.runners import require
from tests.support import commit, contract, write

CLASSES = """import pytest
from cart import total

LIMIT = 3

class TestA:
    def test_total_twice(self): ...
    def test_total(self): ...

class TestB(TestA):
    @pytest.mark.parametrize("name", ["test_total"])
    async def test_total(self, name): ...
"""


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("TestA::test_total", 8),
        ("TestB::test_total[a (b]", 12),
        ("TestB::test_total_twice", 10),
        ("LIMIT", 4),
        ("total", 2),
        ("test_absent", None),
        ("", None),
    ],
)
def test_a_test_is_found_within_its_group(name, line):
    assert of_test(CLASSES, name) == line


def test_a_removed_test_is_shown_where_it_was_and_another_edit_where_it_begins():
    without = "import os\nimport re\n" + CLASSES.replace("    def test_total_twice(self): ...\n", "")
    assert of_edit(CLASSES, without, "TestA::test_total_twice") == 9
    assert of_edit(CLASSES, CLASSES.replace("= 3", "= 4"), None) == 4
    assert of_edit(CLASSES, "", "TestB::test_total") == 1


@pytest.mark.parametrize("name", ["maven", "rspec", "minitest", "phpunit", "mocha", "ava"])
def test_a_real_runners_failure_and_a_skip_have_their_line(repo, brain, monkeypatch, name):
    project = SHOPS[name]
    project.stock(repo, monkeypatch)
    lines = Path(project.tests).read_text().splitlines()
    place = (project.tests, next(number for number, line in enumerate(lines, 1) if "discount" in line))
    path = save(shop.criterion(check=project.check, rehearse=False))
    assert [(each["path"], each["line"]) for each in brain("check", contract=path)["failures"]] == [place]
    shop.edit(project.tests, *project.disabling)
    assert [
        (each["path"], each["line"]) for each in brain("check", contract=path, base="HEAD")["weakened"]
    ] == [place]


GO = 'package shop\n\nimport "testing"\n\nfunc TestTax(t *testing.T) {\n\tt.Fatal("no")\n}\n'
RUST = "#[cfg(test)]\nmod tests {\n    #[test]\n    #[inline]\n    fn tax() { assert_eq!(1, 2); }\n}\n"


@pytest.mark.parametrize(
    ("check", "path", "files"),
    [
        ("go test ./...", "tax/tax_test.go", {"go.mod": "module shop\n", "tax/tax_test.go": GO}),
        (
            "cargo test",
            "src/lib.rs",
            {"Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\n', "src/lib.rs": RUST},
        ),
    ],
    ids=["go", "cargo"],
)
def test_a_failure_has_its_line_where_the_runner_names_no_file(repo, brain, monkeypatch, check, path, files):
    require(check.split()[0], monkeypatch)
    write(repo, files | {".gitignore": "target/\n"})
    commit(repo)
    failures = brain("check", contract=save(shop.criterion(check=check)))["failures"]
    assert [(each["path"], each["line"]) for each in failures] == [(path, 5)]


def test_a_receipt_too_large_for_a_summary_keeps_its_start_and_says_so(repo, brain):
    criteria = [
        command(f"printf '%04000d' {number} | sed s/0/€/g; false # {'€' * 500}") for number in range(200)
    ]
    write(repo, {"goal.yaml": json.dumps(contract(criteria=criteria))})
    brain("check", contract="goal.yaml", receipt="../receipt.md")
    receipt = Path("../receipt.md").read_bytes()
    assert 990_000 < len(receipt) < 2**20
    assert receipt.startswith(b"**Failed.** 0 passed, 200 failed.")
    assert receipt.endswith(
        b"```\n\n**The receipt is cut here for its size.** The result of `brain check` has the rest.\n"
    )


def test_an_error_replaces_an_earlier_receipt(repo, brain):
    brain("check", contract=save(command("true")), receipt="../receipt.md")
    assert "There is no base" in Path("../receipt.md").read_text()
    brain.error("check", contract="goal.yaml", base="nowhere", receipt="../receipt.md")
    assert Path("../receipt.md").read_text().startswith("**Not checked.** Git knows no commit")


@pytest.mark.parametrize(
    "options", [{"receipt": "goal.yaml"}, {"receipt": "."}, {"annotations": "notes.txt"}, {"ci": "github"}]
)
def test_a_wrong_option_is_named_before_anything_runs(repo, brain, monkeypatch, options):
    monkeypatch.delenv("GITHUB_EVENT_PATH", raising=False)
    text = Path(save(command("touch ran"))).read_text()
    assert brain.error("check", contract="goal.yaml", **options)["code"] == "invalid_input"
    assert ((repo / "ran").exists(), Path("goal.yaml").read_text()) == (False, text)
