"""Telling people apart by name."""

_COMMON_LOGINS = {
    *("root", "admin", "user", "ubuntu", "debian", "ec2-user", "vagrant", "docker"),
    *("vscode", "codespace", "gitpod", "coder", "node", "runner", "jenkins", "dev", "developer"),
}


def is_anyone(human: str) -> bool:
    """Whether it is a login that machines come with, and so names nobody in particular."""
    return human.lower() in _COMMON_LOGINS
