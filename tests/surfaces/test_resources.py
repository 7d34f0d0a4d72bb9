import subprocess
import sys
from pathlib import Path

import pytest
from mcp.shared.exceptions import MCPError

from central_brain.surfaces.mcp import documents, server
from tests.surfaces.test_mcp import converse


def read(name):
    return (
        converse(lambda client: client.read_resource(f"brain://{name}"), server.build("all")).contents[0].text
    )


def test_the_rules_are_the_shipped_file():
    assert read("rules") == (Path(__file__).parents[2] / "CLAUDE.md").read_text(encoding="utf-8")


def test_the_index_is_capped_and_the_profile_holds_only_standing_wishes(brain, monkeypatch):
    monkeypatch.setattr(documents, "INDEX_ENTRIES", 2)
    for text, category in [("Never push", "principle"), ("Use tabs", "preference"), ("Port 80", "fact")]:
        brain("knowledge add", text=text, category=category)
    index, profile = read("index"), read("profile")
    assert "Port 80" in index
    assert "Never push" not in index
    assert "1 more" in index
    assert "Never push" in profile
    assert "Use tabs" in profile
    assert "Port 80" not in profile


def test_an_unknown_resource_names_the_known_ones():
    async def talk(client):
        with pytest.raises(MCPError, match="brain://index"):
            await client.read_resource("brain://nothing")

    converse(talk, server.build("all"))


def test_listing_imports_neither_the_orm_nor_the_model():
    script = """
import sys, anyio, mcp
from central_brain.surfaces.mcp import server
async def main():
    async with mcp.Client(server.build("all")) as client:
        await client.list_tools()
        heavy = {"sqlalchemy", "onnxruntime", "tokenizers", "numpy", "huggingface_hub"} & set(sys.modules)
        print(*[each.name for each in (await client.list_resources()).resources], bool(heavy))
anyio.run(main)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "rules index profile False\n"
