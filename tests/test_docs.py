"""The manual's examples are run as written."""

import json
import os
import re
import subprocess
from pathlib import Path

from tests.support import BRAIN, cli

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


def shell(script):
    path = f"{Path(BRAIN).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-ec", script], env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_readmes_first_goal_completes(repo):
    (repo / "goal.yaml").write_text(blocks("README.md", "yaml")[0])
    shell(next(block for block in blocks("README.md", "sh") if "goal create" in block))
    assert cli("goal", "show", "G1")[1]["status"] == "completed"


def test_the_manuals_contract_starts(repo):
    (repo / "goal.yaml").write_text(blocks("docs/goals.md", "yaml")[0])
    goal = json.loads(shell("brain goal create --from goal.yaml --start"))
    assert goal["status"] == "active"
    assert goal["work"][1]["depends_on"] == ["W1"]


def test_every_link_between_pages_leads_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    links = [
        (page, link) for page in pages for link in re.findall(r"\]\(([\w./-]+)[)#]", page.read_text("utf-8"))
    ]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []
