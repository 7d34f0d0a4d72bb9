import json
import os
import subprocess
import tomllib
from pathlib import Path

import pytest

from central_brain.setup.hosts import files
from central_brain.setup.install import installing
from tests.support import BRAIN, write

THEIRS = {"hooks": [{"type": "command", "command": "brain hook && say done"}]}
SETTINGS = {
    "claude": {
        ".claude/settings.json": '{\n\t"name": "Đường \\u00e9",\n\t"allow": ["a", "b"],\n\t"n": 1.50,\n'
        f'\t"hooks": {{\n\t\t"Stop": [{json.dumps(THEIRS)}],\n\t\t"PreCompact": []\n\t}}\n}}\n',
        ".claude.json": '{"mcpServers":{"other":{"command":"x","env":{"PIN":"opensesame"}}}}',
    },
    "codex": {
        ".codex/config.toml": '# mine\nmodel = "完了"\n\n[mcp_servers.other]\ncommand = "x" # why\n\n'
        '[sandbox_workspace_write]\nwritable_roots = [\n  "/data", # big\n]\n',
        ".codex/hooks.json": json.dumps({"hooks": {"Stop": [THEIRS]}}, indent=4),
        ".codex/AGENTS.md": "# Mine\nBe brief.",
    },
    "cursor": {
        ".cursor/hooks.json": '{"version": 1, "hooks": {"stop": [{"command": "say done"}]}}\n',
        ".cursor/mcp.json": '{"mcpServers": null}\n',
    },
}
FORMS = {
    "plain": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "empty": lambda text: "",
}
every_host = pytest.mark.parametrize("host", SETTINGS)


def tree(home, skip=".central-brain"):
    paths = [path for path in home.rglob("*") if skip not in path.parts]
    return {str(path.relative_to(home)): path.is_file() and path.read_bytes() for path in paths}


def load(path):
    return (tomllib if path.suffix == ".toml" else json).loads(path.read_text("utf-8-sig"))


@every_host
@pytest.mark.parametrize("form", FORMS)
def test_a_second_install_changes_nothing_and_uninstall_gives_back_the_bytes(brain, home, host, form):
    write(home, {name: FORMS[form](text) for name, text in SETTINGS[host].items()})
    original = tree(home)
    for row in brain("install", host=host)["files"]:
        assert Path(row["backup"]).read_bytes() == original[os.path.relpath(row["path"], home)]
    installed = tree(home, skip="")
    assert not brain("install", host=host)["changed"]
    assert tree(home, skip="") == installed
    for name in SETTINGS[host] if form == "windows" else ():
        assert installed[name].startswith(b"\xef\xbb\xbf")
        assert b"\r\n" not in original[name] or b"\n" not in installed[name].replace(b"\r\n", b"")
    brain("uninstall", host=host)
    assert tree(home) == original


@every_host
def test_uninstall_removes_what_install_created_except_the_ledger(brain, home, host):
    original = tree(home)
    brain("install", host=host)
    brain("install", host=host, allow_run=True)
    brain("uninstall", host=host)
    assert tree(home) == original
    assert (home / ".central-brain/brain.db").exists()
    assert not brain("uninstall", host=host)["changed"]


def test_foreign_text_mode_and_links_survive(brain, home):
    write(home, {"dotfiles/s.json": SETTINGS["claude"][".claude/settings.json"]})
    (home / "dotfiles/s.json").chmod(0o640)
    (home / ".claude").mkdir()
    (link := home / ".claude/settings.json").symlink_to("../dotfiles/s.json")
    brain("install", host="claude")
    assert link.is_symlink()
    assert link.stat().st_mode & 0o777 == 0o640
    assert '\t"name": "Đường \\u00e9",\n\t"allow": ["a", "b"],\n\t"n": 1.50,\n' in link.read_text("utf-8")
    assert '\n\t\t"SessionStart": [\n\t\t\t{\n' in link.read_text("utf-8")
    assert load(link)["hooks"]["Stop"][0] == THEIRS
    assert "permissions" not in load(link)


@pytest.mark.parametrize("again", [False, True])
def test_uninstall_keeps_later_edits(brain, home, again):
    write(home, SETTINGS["codex"])
    brain("install", host="codex")
    config, guide, hooks = (home / ".codex" / name for name in ("config.toml", "AGENTS.md", "hooks.json"))
    config.write_text("# later\n" + config.read_text("utf-8"), "utf-8")
    guide.write_text(guide.read_text() + "Later.\n")
    edited = load(hooks)
    edited["hooks"]["SessionStart"][0]["hooks"] += THEIRS["hooks"]
    hooks.write_text(json.dumps(edited))
    if again:
        brain("install", host="codex")
    brain("uninstall", host="codex")
    assert config.read_text("utf-8") == "# later\n" + SETTINGS["codex"][".codex/config.toml"]
    assert guide.read_text() == "# Mine\nBe brief.\nLater.\n"
    assert load(hooks) == {"hooks": {"Stop": [THEIRS], "SessionStart": [THEIRS]}}


@pytest.mark.parametrize(
    "toml",
    [
        'mcp_servers = { other = { command = "x" } }\n',
        'mcp_servers.other.command = "x"\nsandbox_workspace_write.network_access = true\nmodel = "m"',
        '[mcp_servers.a]\ncommand = "x"\n[tui]\nx = 1\n[mcp_servers.b]\ncommand = "y"\n# last\n',
        '[sandbox_workspace_write]\nwritable_roots = ["HOME/.central-brain"]\n',
        '[shell_environment_policy]\nset = { BRAIN_DB = "/theirs.db" }\n',
    ],
)
def test_any_toml_layout_is_edited_and_restored(brain, home, monkeypatch, toml):
    monkeypatch.setenv("BRAIN_DB", str(home / ".central-brain/other.db"))
    write(home, {".codex/config.toml": toml.replace("HOME", str(home))})
    original = tree(home)
    brain("install", host="codex")
    assert load(home / ".codex/config.toml")["mcp_servers"]["central-brain"]["required"] is True
    brain("uninstall", host="codex")
    assert tree(home) == original


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("config.toml", b"model = "),
        ("config.toml", b"mcp_servers = 3"),
        ("hooks.json", b'{"a": 1,}'),
        ("hooks.json", b"[]"),
        ("hooks.json", b'{"hooks": {"Stop": "x"}}'),
        ("AGENTS.md", b"caf\xe9"),
        ("AGENTS.md", b"<!-- central-brain:begin -->\nMine.\n"),
    ],
)
def test_one_bad_file_stops_every_write(brain, home, name, content):
    (home / ".codex").mkdir()
    (home / ".codex" / name).write_bytes(content)
    original = tree(home, skip="")
    error = brain.error("install", host="codex")
    assert error["code"] == "invalid_input"
    assert name in error["message"]
    assert tree(home, skip="") == original


def test_a_write_that_fails_undoes_the_others(brain, home, monkeypatch):
    write(home, SETTINGS["codex"])
    original, replace = tree(home), files.replace

    def full_disk(path, text):
        if path.endswith("AGENTS.md"):
            raise OSError(28, "No space left on device", path)
        replace(path, text)

    monkeypatch.setattr(files, "replace", full_disk)
    assert brain.error("install", host="codex")["code"] == "storage"
    assert tree(home) == original


def test_a_dry_run_writes_nothing_and_shows_no_secret(brain, home):
    write(home, SETTINGS["claude"])
    original = tree(home, skip="")
    diff = brain("install", host="claude", dry_run=True, embed=True)["diff"]
    assert f"{BRAIN} hook" in diff
    assert '"PIN":"[masked]"' in diff
    assert "opensesame" not in diff
    assert tree(home, skip="") == original


@every_host
def test_a_moved_installation_replaces_the_old_one(brain, home, host, monkeypatch):
    original = tree(home)
    with monkeypatch.context() as old:
        old.setattr(installing, "program", lambda: ["/old venv/bin/brain"])
        old.setenv("BRAIN_HOME", str(home.parent / "old home"))
        brain("install", host=host, allow_run=True)
    brain("install", host=host)
    text = b"".join(filter(None, tree(home).values())).decode()
    assert BRAIN in text
    assert not any(word in text for word in ("old venv", "old home", "--allow-run"))
    brain("uninstall", host=host)
    assert tree(home) == original


def test_chosen_folders_reach_the_hook_the_server_and_the_sandbox(brain, home, monkeypatch):
    tools = home / "My Tools (é)'s"
    write(tools, {"brain": '#!/bin/sh\necho "$1|$BRAIN_HOME|$BRAIN_DB"\n'})
    (tools / "brain").chmod(0o755)
    chosen = {"BRAIN_HOME": str(tools / "home"), "BRAIN_DB": str(tools / "data/b.db")}
    for name, value in {**chosen, "CODEX_HOME": home / "x", "CLAUDE_CONFIG_DIR": home / "c"}.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setattr(installing, "program", lambda: [str(tools / "brain")])
    assert "/hooks" in brain("install", host="codex")["notices"][0]
    brain("install", host="claude", allow_run=True)
    config, settings = load(home / "x/config.toml"), load(home / "c/settings.json")
    server = load(home / "c/.claude.json")["mcpServers"]["central-brain"]
    assert server["args"] == ["serve", "--allow-run", "--brief"]
    assert server["env"] == chosen
    assert settings["env"] == chosen
    assert (
        config["mcp_servers"]["central-brain"]["env"] == config["shell_environment_policy"]["set"] == chosen
    )
    assert config["sandbox_workspace_write"]["writable_roots"] == [str(tools / "home"), str(tools / "data")]
    command = settings["hooks"]["Stop"][0]["hooks"][0]["command"]
    said = subprocess.check_output(command, shell=True, env={}, encoding="utf-8")
    assert said.strip().split("|") == ["hook", *chosen.values()]


def test_embed_turns_on_search_by_meaning(brain, model):
    assert "Search by meaning is on." in brain("install", host="cursor", embed=True)["notices"]
