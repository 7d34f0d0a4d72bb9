"""The real test runners that tests start. `make runners` installs jest and vitest."""

import os
import pwd
import shutil
import sys
from pathlib import Path

import pytest

NODE_MODULES = (Path(__file__).parent.parent / ".clients/runners/node_modules").resolve()


def require(name, monkeypatch):
    """Put jest, vitest, go, cargo or uv on the PATH, in a state that needs no network."""
    folders = [str(NODE_MODULES / ".bin"), os.environ["PATH"], str(Path(sys.executable).parent)]
    monkeypatch.setenv("PATH", os.pathsep.join(folders))
    if not shutil.which(name):
        (pytest.fail if os.environ.get("REQUIRE_RUNNERS") else pytest.skip)(f"This needs {name}.")
    # rustup looks for its toolchains under HOME, and go would compile its library again for each test.
    toolchains = os.environ.get("RUSTUP_HOME") or f"{pwd.getpwuid(os.getuid()).pw_dir}/.rustup"
    monkeypatch.setenv("RUSTUP_HOME", toolchains)
    monkeypatch.setenv("GOCACHE", str(NODE_MODULES.parent / "go-cache"))
    for variable, value in {
        "GOPROXY": "off",
        "CGO_ENABLED": "0",
        "CARGO_NET_OFFLINE": "true",
        "UV_OFFLINE": "1",
    }.items():
        monkeypatch.setenv(variable, value)
    monkeypatch.setenv("npm_config_update_notifier", "false")
