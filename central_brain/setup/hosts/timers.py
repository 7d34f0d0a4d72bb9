"""The systemd user timer or LaunchAgent that runs `brain history record`."""

import os
import re
import subprocess
import sys
from contextlib import suppress

from central_brain.core import shell
from central_brain.core.home import Env, expand_user

MINUTES = 15
_PATIENCE_SECONDS = 15


class Systemd:
    name = "central-brain-record"
    comment = "# {}"

    def __init__(self, env: Env) -> None:
        config = env.get("XDG_CONFIG_HOME", "")
        config = config if os.path.isabs(config) else expand_user(env, "~/.config")
        self.folder = os.path.join(config, "systemd", "user")
        self.paths = [os.path.join(self.folder, f"{self.name}.{kind}") for kind in ("service", "timer")]

    def texts(self, command: list[str], environment: dict[str, str], mark: str) -> list[str]:
        if re.search(r"""["'\\$\x00-\x1f\x7f]""", command[0]):
            # systemd refuses these in a program's path, but not in an argument.
            command = ["/bin/sh", "-c", 'exec "$0" "$@"', *command]
        head = [self.comment.format(mark), "[Unit]", "Description=Archive coding agents' transcripts", ""]
        service = [
            "[Service]",
            "Type=oneshot",
            "ExecStart=" + " ".join(_quoted(word.replace("$", "$$")) for word in command),
            *(f"Environment={_quoted(f'{name}={value}')}" for name, value in environment.items()),
            "Nice=10",
        ]
        timer = ["[Timer]", f"OnCalendar=*:0/{MINUTES}", "", "[Install]", "WantedBy=timers.target"]
        return ["\n".join([*head, *body, ""]) for body in (service, timer)]

    def start(self) -> str | None:
        """None if it worked, else the command for the user to run."""
        return _run(_systemctl("daemon-reload"), _systemctl("enable", "--now", f"{self.name}.timer"))

    def stop(self) -> str | None:
        # `disable` would do this, but needs the unit's file and a running manager.
        wants = os.path.join(self.folder, "timers.target.wants")
        with suppress(OSError):
            os.unlink(os.path.join(wants, f"{self.name}.timer"))
            os.rmdir(wants)
        return _run(_systemctl("stop", f"{self.name}.timer"), _systemctl("daemon-reload"))


class Launchd:
    name = "central-brain.record"
    comment = "<!-- {} -->"

    def __init__(self, env: Env) -> None:
        self.paths = [expand_user(env, f"~/Library/LaunchAgents/{self.name}.plist")]
        self.domain = f"gui/{os.getuid()}"

    def texts(self, command: list[str], environment: dict[str, str], mark: str) -> list[str]:
        import plistlib

        log = os.path.join(environment["BRAIN_HOME"], "logs", "history.log")
        job = {
            "Label": self.name,
            "ProgramArguments": command,
            "EnvironmentVariables": environment,
            "StartInterval": MINUTES * 60,
            "ProcessType": "Background",
            "StandardOutPath": log,
            "StandardErrorPath": log,
        }
        declaration, rest = plistlib.dumps(job).decode().split("\n", 1)
        return [f"{declaration}\n{self.comment.format(mark)}\n{rest}"]

    def start(self) -> str | None:
        self.stop()  # launchd does not read a loaded job's file again.
        return _run(["launchctl", "bootstrap", self.domain, self.paths[0]])

    def stop(self) -> str | None:
        return _run(["launchctl", "bootout", f"{self.domain}/{self.name}"])


def native(env: Env) -> Systemd | Launchd:
    return Launchd(env) if sys.platform == "darwin" else Systemd(env)


def _quoted(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    return '"' + re.sub(r"[\x00-\x1f\x7f]", lambda found: f"\\x{ord(found[0]):02x}", escaped) + '"'


def _systemctl(*words: str) -> list[str]:
    return ["systemctl", "--user", *words]


def _run(*commands: list[str]) -> str | None:
    try:
        for command in commands:
            subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE_SECONDS, check=True
            )
    except (OSError, subprocess.SubprocessError):
        return " && ".join(shell.join(*command) for command in commands)
    return None
