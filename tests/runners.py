"""The real test runners that tests start. `.ci/run` installs them all, and `make runners` those from npm."""

import os
import pwd
import shutil
import sys
from pathlib import Path

import pytest

CLIENTS = (Path(__file__).parent.parent / ".clients").resolve()
NODE_MODULES = CLIENTS / "runners/node_modules"
DEBIAN_MAVEN = Path("/usr/share/maven-repo")
_FOLDERS = (
    NODE_MODULES / ".bin",
    CLIENTS / "gradle/bin",
    CLIENTS / "dotnet/lib/dotnet",
    CLIENTS / "linters/bin",
)
_QUICK_JAVA = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
_OFFLINE = {
    "GOPROXY": "off",
    "CGO_ENABLED": "0",
    "CARGO_NET_OFFLINE": "true",
    "UV_OFFLINE": "1",
    "npm_config_update_notifier": "false",
    "TURBO_TELEMETRY_DISABLED": "1",
    "TURBO_NO_UPDATE_NOTIFIER": "1",
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "true",
    "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
    "DOTNET_NOLOGO": "1",
    # A compiler that served several tests would be ended with the check that started it.
    "UseSharedCompilation": "false",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
}


def require(name, monkeypatch):
    """Put a runner on the PATH, in a state that needs no network. A path names a library that it needs."""
    folders = [*map(str, _FOLDERS), os.environ["PATH"], str(Path(sys.executable).parent)]
    monkeypatch.setenv("PATH", os.pathsep.join(folders))
    if not (name.exists() if isinstance(name, Path) else shutil.which(name)):
        (pytest.fail if os.environ.get("REQUIRE_RUNNERS") else pytest.skip)(f"This needs {name}.")
    # rustup looks for its toolchains under HOME, and go and Gradle would prepare again for each test.
    toolchains = os.environ.get("RUSTUP_HOME") or f"{pwd.getpwuid(os.getuid()).pw_dir}/.rustup"
    monkeypatch.setenv("RUSTUP_HOME", toolchains)
    monkeypatch.setenv("GOCACHE", str(NODE_MODULES.parent / "go-cache"))
    monkeypatch.setenv("GRADLE_USER_HOME", str(NODE_MODULES.parent / "gradle-cache"))
    # Java takes no notice of HOME.
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", f"{_QUICK_JAVA} -Duser.home={os.environ['HOME']}")
    for variable, value in _OFFLINE.items():
        monkeypatch.setenv(variable, value)
