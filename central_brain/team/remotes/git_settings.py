"""Where a checkout's remote is, and the user's own settings for reaching it.

The mirror reads no configuration file of the user's. What it needs is copied into its environment, as git
resolves it in the checkout, so conditional includes apply and no credential is stored.
"""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from central_brain.core import shell
from central_brain.core.home import Env
from central_brain.core.masking import mask
from central_brain.core.text import MASK, encodable
from central_brain.team.remotes.interface import Unavailable
from central_brain.workspace import git, places

REMOTE = "brain"
"""What the mirror calls the checkout's remote."""
_FOR_CONNECTING = re.compile(
    r"(?:http|credential|url|protocol|ssh)\.|core\.(?:sshcommand|gitproxy|askpass)$|transfer\.credentialsinurl$"
)
_OF_A_REMOTE = ("proxy", "proxyauthmethod", "uploadpack", "receivepack", "vcs", "serveroption")
_USER_IN_URL = re.compile(r"(?<=://)([^/\s]*)@")

Setting = tuple[str, str]


class Settings(NamedTuple):
    folder: str
    """The top of the checkout, which relative paths in the settings start from."""
    name: str
    url: str
    object_format: str
    safe_directories: Sequence[str]
    connecting: Sequence[Setting]

    @property
    def address(self) -> str:
        return self.masked(re.sub(r"(://[^?]*)\?.*", r"\1", _USER_IN_URL.sub("", self.url)))

    @property
    def pushes_elsewhere(self) -> bool:
        return any(key.endswith((".pushurl", ".pushinsteadof")) for key, _ in self.connecting)

    def masked(self, text: str) -> str:
        """The text without the credentials of these settings, or anything else that looks like one."""
        text = _USER_IN_URL.sub("", text)
        for secret in sorted(self._secrets(), key=len, reverse=True):
            text = text.replace(secret, MASK)
        return mask(encodable(text))[0]

    def _secrets(self) -> set[str]:
        found: set[str] = set()
        for key, value in self.connecting:
            if key.endswith(".extraheader"):
                found.update(value.split()[-1:])
            found.update(re.findall(r"://[^/\s:]*:([^/\s]+)@", f"{key} {value}"))
            found.update(re.findall(r"https?://([^/\s:]{20,})@", f"{key} {value}"))
            found.update(re.findall(r"https?://\S*\?(\S+)", value))
        return {secret for secret in found if len(secret) > 3}


def read(env: Env, checkout: str) -> Settings:
    folder = places.checkout_of(os.path.realpath(checkout))
    if folder is None:
        raise Unavailable(
            f"{encodable(checkout)} is not in a git repository, so it cannot be shared through git.",
            "brain team share --help",
        )
    try:
        scoped = _listed(env, folder)
        listed = [setting for _, setting in scoped]
        name = _remote_name(env, folder, listed)
    except git.GitError as error:
        raise Unavailable(mask(error.message)[0], error.fix) from error
    url, push_urls = _values(listed, f"remote.{name}.url")[0], _values(listed, f"remote.{name}.pushurl")
    connecting = [setting for setting in listed if _FOR_CONNECTING.match(setting[0])]
    connecting.append((f"remote.{REMOTE}.url", url))
    if push_urls:
        # A push to several places could win a race at one and lose it at another.
        connecting.append((f"remote.{REMOTE}.pushurl", url if url in push_urls else push_urls[0]))
    for key in _OF_A_REMOTE:
        connecting += [(f"remote.{REMOTE}.{key}", value) for value in _values(listed, f"remote.{name}.{key}")]
    own = [setting for scope, setting in scoped if scope in ("local", "worktree")]
    trusted = [setting for scope, setting in scoped if scope in ("system", "global", "command")]
    object_format = "sha256" if "sha256" in _values(own, "extensions.objectformat") else "sha1"
    return Settings(folder, name, url, object_format, _values(trusted, "safe.directory"), connecting)


def _listed(env: Env, folder: str) -> list[tuple[str, Setting]]:
    """Every setting with its scope, in the order that git reads them."""
    env = {name: value for name, value in env.items() if name != "GIT_CONFIG"}
    fields = os.fsdecode(git.output(env, folder, "config", "--list", "--show-scope", "-z")).split("\0")[:-1]
    entries = (entry.partition("\n") for entry in fields[1::2])
    settings = ((key, value if has_value else "true") for key, has_value, value in entries)
    return list(zip(fields[::2], settings, strict=True))


def _values(settings: Sequence[Setting], wanted: str) -> list[str]:
    return [value for key, value in settings if key == wanted]


def _remote_name(env: Env, folder: str, settings: Sequence[Setting]) -> str:
    names = {found[1] for key, _ in settings if (found := re.fullmatch(r"remote\.(.+)\.url", key))}
    if "origin" in names:
        return "origin"
    # This also fails in a repository that git distrusts, whose settings it leaves out without a word.
    branch = (git.answer(env, folder, "symbolic-ref", "-q", "HEAD") or "").removeprefix("refs/heads/")
    for name in _values(settings, f"branch.{branch}.remote")[-1:]:
        if name in names:
            return name
    if len(names) == 1:
        return names.pop()
    if names:
        raise Unavailable(
            "This repository has several remotes. None is called origin, and this branch follows none.",
            shell.join("git", "-C", folder, "remote", "rename", min(names), "origin"),
        )
    raise Unavailable(
        "This repository has no remote to share through.",
        shell.join("git", "-C", folder, "remote", "add", "origin", "URL"),
    )
