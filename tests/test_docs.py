"""The manual names what exists, and leaves out no setting or file."""

import json
import re
from pathlib import Path

from markdown_it import MarkdownIt

from central_brain.core import config
from central_brain.surfaces.caller import current_home
from tests.goals.test_false_completions import WEAK
from tests.proof.test_catalogue import FALSE, HONEST
from tests.support import configure

ROOT = Path(__file__).parents[1]
MANUAL = ["README.md", *sorted(f"docs/{page.name}" for page in ROOT.glob("docs/*.md"))]


def read(page):
    return (ROOT / page).read_text("utf-8")


def fences(page):
    """Each code block as (language, text), whether it is fenced, indented or inside a list."""
    tokens = MarkdownIt().parse(read(page))
    return [(token.info, token.content) for token in tokens if token.type in ("fence", "code_block")]


def blocks(page, language):
    return [text for each, text in fences(page) if each == language]


def in_source(pattern):
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("central_brain/**/*.py"))
    found = set(re.findall(pattern, source))
    assert found
    return found


def anchors(path):
    titles = re.findall(r"^#+ (.+)$", path.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


def test_every_link_between_pages_leads_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    links = [
        (page.parent / file if file else page, anchor)
        for page in pages
        for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8"))
    ]
    assert links
    assert [path for path, _ in links if not path.exists()] == []
    assert [(path.name, anchor) for path, anchor in links if anchor and anchor not in anchors(path)] == []


def test_an_option_named_in_the_manual_is_in_the_reference():
    named = {
        option
        for page in MANUAL
        for command in re.findall(r"`brain [^`]+`", read(page))
        for option in re.findall(r" (--[a-z-]+)", command)
    }
    known = {
        *re.findall(r"--[a-z-]+", read("docs/reference.md")),
        "--help",
        "--version",
        "--install-completion",
    }
    assert named
    assert named - known == set()


def test_every_setting_is_listed_with_its_default():
    section = read("docs/ledger.md").split("## Settings")[1].split("\n## ")[0]
    listed = dict(re.findall(r"^\| `(\w+)` \| (.+?) \|", section, re.M))
    defaults = config.Config._field_defaults
    assert listed == {
        key: f"`{json.dumps(value)}`" if value != "" else "unset" for key, value in defaults.items()
    }


def test_the_example_settings_load():
    configure(blocks("docs/ledger.md", "toml")[0])
    assert config.load(current_home()) == config.Config(waivers="owner", stop_seconds=20)


def test_every_file_and_variable_is_listed():
    names = in_source(r'home\.(?:path\(|folder\(|folder\(\), )"([\w.-]+)"')
    names |= in_source(r'"(\w+\.log)"') | in_source(r"\b(BRAIN_[A-Z_]*[A-Z])\b")
    page = read("docs/ledger.md")
    assert [name for name in sorted(names) if not re.search(rf"[`/]{re.escape(name)}[`/]", page)] == []


def test_the_completions_are_counted_as_the_catalogues_have_them():
    section = read("docs/benchmarks.md").split("## False and honest completions")[1].split("\n## ")[0]
    named = [len(FALSE[kind]) for kind in ("check_weakened", "contradicting_evidence", "stale_evidence")]
    refused = sum(map(len, FALSE.values()))
    counts = [int(count) for count in re.findall(r"\| (\d+) \|", section)]
    assert counts == [*named, refused - sum(named), len(WEAK), len(HONEST)]
    headline = re.findall(r"\d+", read("README.md").split("## Figures")[1])[:4]
    assert list(map(int, headline)) == [refused + len(WEAK), refused, len(WEAK), len(HONEST)]


def test_the_readme_leads_to_every_page():
    assert [page for page in MANUAL[1:] if f"]({page})" not in read("README.md")] == []


def test_the_worked_example_is_the_real_code():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "central_brain").rglob("*.py"))
    examples = blocks("ARCHITECTURE.md", "python")
    assert examples
    assert [example for example in examples if example not in source] == []


def test_every_place_that_the_architecture_names_exists():
    paths = [
        f"/{path.relative_to(ROOT)}{'/' * path.is_dir()}"
        for top in ("central_brain", "tests")
        for path in (ROOT / top).rglob("*")
    ]
    named = set(re.findall(r"`([\w/]+(?:/|\.py))`", read("ARCHITECTURE.md"))) - {"central_brain/", "tests/"}
    assert len(named) > 50
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in paths)] == []
