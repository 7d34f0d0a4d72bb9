"""The private bare repository that holds a copy of one log. It is a cache: when in doubt it is made anew."""

import glob
import hashlib
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from central_brain.core import atomic, side_files
from central_brain.core.home import Env, Home
from central_brain.team.remotes.git_settings import REMOTE, Settings
from central_brain.team.remotes.interface import Unavailable
from central_brain.workspace import git, places

TIP = "refs/tip"
"""Where the mirror keeps the remote's ref."""
_FOLDER = "mirrors"
_OLDEST_GIT = (2, 32)
_MOST_PACKS = 24
_FOR_CONNECTING = ("GIT_SSH", "GIT_SSL_", "GIT_PROXY_", "GIT_HTTP_", "GIT_ASKPASS", "GIT_TERMINAL_PROMPT")
_FOR_RUNNING = ("GIT_EXEC_PATH", "GIT_ALLOW_PROTOCOL", "GIT_PROTOCOL_FROM_USER")
_FOR_HELPERS = re.compile(r"GIT_\w*(?:TOKEN|USER|PASS|AUTH(?!OR)|CREDENTIAL)")
_LEFT_BY_A_KILL = (
    "*.lock",
    "refs/*.lock",
    ".brain-*",
    "fast_import_crash_*",
    "objects/pack/*.keep",
    "objects/pack/tmp_*",
    "objects/pack/.tmp-*",
)
# Every transfer stays one pack, so no object is loose. Batches have too little in common for deltas to pay.
_CONFIG = """\
[core]
repositoryFormatVersion = 1
bare = true
hooksPath = /dev/null
bigFileThreshold = 8m
packedGitLimit = 64m
packedGitWindowSize = 16m
[extensions]
objectFormat = {object_format}
[remote "{remote}"]
fetch = +{ref}:{tip}
[transfer]
unpackLimit = 1
[fastimport]
unpackLimit = 0
[pack]
window = 0
[repack]
writeBitmaps = false
[gc]
auto = 0
[maintenance]
auto = false
"""


class Damaged(Exception):
    """Git cannot work in the mirror, or it lacks an object that it should have."""


class Mirror:
    def __init__(self, home: Home, env: Env, settings: Settings, ref: str) -> None:
        self._home = home
        self._name = name_of(settings.folder, ref)
        self.path = home.path(self._name)
        config = _CONFIG.format(object_format=settings.object_format, remote=REMOTE, ref=ref, tip=TIP)
        self._files = {"HEAD": "ref: refs/heads/none\n", "config": config}
        self._trusted = "".join(
            f"[safe]\ndirectory = {_quoted(each)}\n" for each in settings.safe_directories
        )
        self.env = {name: value for name, value in env.items() if _is_inherited(name)} | {
            "GIT_DIR": self.path,
            "GIT_CONFIG_NOSYSTEM": "1",
            # A file, because a remote that is a folder does not inherit settings from the environment.
            "GIT_CONFIG_GLOBAL": os.path.join(self.path, "trusted"),
            "LANGUAGE": "C",
        }

    @contextmanager
    def held(self, seconds: float) -> Iterator[None]:
        """The mirror, for this process alone, with nothing left of one that was killed."""
        with locked(self._home, self._name, seconds):
            if any(self._text_of(name) != text for name, text in self._files.items()):
                self.make_anew()
            for pattern in _LEFT_BY_A_KILL:
                for name in glob.glob(pattern, root_dir=self.path):
                    with suppress(FileNotFoundError):
                        os.unlink(os.path.join(self.path, name))
            if self._text_of("trusted") != self._trusted:
                self._write("trusted", self._trusted)
            yield

    def make_anew(self) -> None:
        self._require_recent_git()
        remove(self.path)
        for folder in ("objects", "refs"):
            self._home.folder(self._name, folder)
        for name, text in {"trusted": self._trusted, **self._files}.items():
            self._write(name, text)

    def git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        try:
            command = git.Command(self.env, self.path, *arguments, variables={"GIT_DIR": self.path})
            printed = command.output(stdin)
        except git.GitError as error:
            raise Damaged(error.cause) from error
        if re.search("^error:|broken ref", command.warnings, re.M):
            raise Damaged(git.failure(self.path, command.warnings).cause)
        return printed

    def tip(self) -> tuple[str, str] | None:
        """The id and type of what the remote's ref named when it was last seen."""
        found = self.git("for-each-ref", "--format=%(objectname) %(objecttype)", TIP).decode().split()
        return (found[0], found[1]) if found else None

    def verify(self) -> None:
        self.git("fsck", "--no-dangling", "--no-progress")

    def tidy(self) -> None:
        """Joins the small packs and leaves the large ones, so the cost does not follow the log's length."""
        if len(glob.glob("objects/pack/*.pack", root_dir=self.path)) > _MOST_PACKS:
            self.git("repack", "-d", "-q", "-n", "--geometric=2")

    def _require_recent_git(self) -> None:
        try:
            version = git.output(self.env, self._home.root, "version").decode(errors="replace").strip()
        except git.GitError as error:
            raise Unavailable(error.cause, error.fix) from error
        if tuple(map(int, re.findall(r"\d+", version)[:2])) < _OLDEST_GIT:
            oldest = ".".join(map(str, _OLDEST_GIT))
            raise Unavailable(f"Sharing needs git {oldest} or later, and this is {version}.", "git --version")

    def _text_of(self, name: str) -> str | None:
        with suppress(OSError), open(os.path.join(self.path, name), "rb") as file:
            return os.fsdecode(file.read())
        return None

    def _write(self, name: str, text: str) -> None:
        with atomic.replacing(os.path.join(self.path, name), durable=False) as file:
            file.write(os.fsencode(text))


def name_of(checkout: str, ref: str) -> str:
    """The mirror's path within BRAIN_HOME. A repository's worktrees share one."""
    folder = os.path.realpath(checkout)
    folder = places.checkout_of(folder) or folder
    repository = places.shared_git_folder(folder) or os.path.join(folder, ".git")
    return os.path.join(_FOLDER, hashlib.sha256(os.fsencode(f"{repository}\0{ref}")).hexdigest()[:20])


@contextmanager
def locked(home: Home, name: str, seconds: float) -> Iterator[None]:
    home.folder(_FOLDER)
    deadline = time.monotonic() + seconds
    with ExitStack() as stack:
        while True:
            with suppress(BlockingIOError):
                stack.enter_context(side_files.locked(home, name, wait=False))
                break
            if time.monotonic() > deadline:
                raise Unavailable("Another process is still syncing this repository.", "brain team sync")
            time.sleep(0.02)
        yield


def remove(path: str) -> None:
    """`config` goes first and is written last, so a mirror that has it is whole."""
    with suppress(OSError):
        os.unlink(os.path.join(path, "config"))
    if os.path.isdir(path):
        shutil.rmtree(path)
    elif os.path.lexists(path):
        os.unlink(path)


def _is_inherited(name: str) -> bool:
    """Git's other variables describe the user's repository, or turn on traces that hold credentials."""
    is_needed = name.startswith(_FOR_CONNECTING + _FOR_RUNNING) or _FOR_HELPERS.match(name)
    return bool(is_needed) or not name.startswith("GIT_")


def _quoted(value: str) -> str:
    return '"{}"'.format(re.sub(r'["\\]', r"\\\g<0>", value).replace("\n", r"\n"))
