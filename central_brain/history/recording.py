"""One incremental pass over every host's conversations."""

import errno
import os
import shutil
import tempfile
from contextlib import closing, suppress
from typing import TYPE_CHECKING, BinaryIO, TypedDict, cast

from central_brain.core import config
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.history import archive, copying, queries, redacting
from central_brain.history.index import index_file
from central_brain.history.transcripts import sources
from central_brain.history.transcripts.sources import Source
from central_brain.ledger import database
from central_brain.ledger.queries import locating

if TYPE_CHECKING:
    from central_brain.history.index.updating import Indexed

_PACKED = ".jsonl.zst"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)


class AgentRecorded(TypedDict):
    agent: str
    files: int
    errors: int


class Recorded(TypedDict):
    files: int
    bytes: int
    muted: int
    agents: list[AgentRecorded]
    indexed: int
    skipped: int
    dry_run: bool


def record(call: Call) -> Recorded:
    require_capture(call)
    muted = muted_roots(call.home)
    with archive.locked(call.home):
        current = Pass(call, archive.load(call.home), muted)
        redacting.finish_interrupted(current.manifest)
        agents = current.archive_all()
        archive.save_last_pass(call.home, agents)
        indexed = index_file.update(call.home, current.manifest, call.progress)
        return current.result(agents, indexed, dry_run=False)


def require_capture(call: Call) -> None:
    if config.switched_off(call.env):
        raise BrainError("refused", "BRAIN_OFF is set, so nothing is captured.", "unset BRAIN_OFF")


def muted_roots(home: Home) -> list[str]:
    """Read at any schema revision, so that a pending migration loses no conversation."""
    path = home.ledger
    if not os.path.exists(path):
        return []
    with closing(database.connect(path)) as db:
        if (revision := database.revision(db, path)) == database.REVISIONS[-1]:
            return sorted(locating.muted_roots(db))
        return [] if revision is None else queries.muted_roots(db)


class Pass:
    def __init__(self, call: Call, manifest: archive.Manifest, muted: list[str]) -> None:
        self.call, self.manifest, self.muted = call, manifest, muted
        self.new_files = self.new_bytes = self.muted_files = 0
        self.censors = redacting.Censors(manifest)
        self.folders = {(held.agent, held.session): held.cwd for held in manifest.files.values() if held.cwd}

    def archive_all(self) -> dict[str, archive.AgentCounts]:
        return {agent: self._archive_agent(agent) for agent in sources.AGENTS}

    def result(
        self, agents: dict[str, archive.AgentCounts], indexed: "Indexed", *, dry_run: bool
    ) -> Recorded:
        return {
            "files": self.new_files,
            "bytes": self.new_bytes,
            "muted": self.muted_files,
            "agents": [{"agent": agent, **counts} for agent, counts in agents.items()],
            **indexed,
            "dry_run": dry_run,
        }

    def scratch_folder(self) -> str | None:
        """Where a compressed rollout is unpacked, or None for the system's folder."""
        return self.call.home.folder()

    def store(
        self,
        source: Source,
        data: BinaryIO,
        cwd: str | None,
        unpacked: bool,
        censor: copying.LineFilter | None,
    ) -> int:
        """Archive what is new of one file, and count its bytes."""
        return copying.take(self.manifest, source, data, cwd, unpacked, censor)

    def _archive_agent(self, agent: str) -> archive.AgentCounts:
        errors: list[OSError] = []
        found = list(sources.discover(self.call.env, agent, errors))
        for number, source in enumerate(found, 1):
            if not self._is_held(source):
                self.call.progress(f"Archiving {agent}: {number} of {len(found)}")
                try:
                    self._take(source)
                except FileNotFoundError:
                    continue  # The host has just deleted it.
                except OSError as error:
                    if error.errno in _NO_ROOM:
                        raise
                    errors.append(error)
        self.call.notices.extend(f"Not archived: {error}" for error in errors[:5])
        return {"files": len(found), "errors": len(errors)}

    def _is_held(self, source: Source) -> bool:
        relative = (
            source.relative.removesuffix(".zst") if source.relative.endswith(_PACKED) else source.relative
        )
        held = self.manifest.latest.get((source.agent, relative))
        return bool(
            held and held.stat == copying.signature(source) and archive.looks_untouched(self.call.home, held)
        )

    def _take(self, source: Source) -> None:
        with open(os.open(source.path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as data:
            if source.relative.endswith(_PACKED):
                self._take_packed(source, data)
            elif self._is_wanted(source, source.path):
                self._copy(source, data)

    def _take_packed(self, source: Source, data: BinaryIO) -> None:
        """A compressed rollout is kept as it is, and also as plain lines that a citation can name."""
        import zstandard

        plain = source._replace(
            relative=source.relative.removesuffix(".zst"), path=source.path.removesuffix(".zst")
        )
        with tempfile.NamedTemporaryFile(dir=self.scratch_folder(), prefix="unpacking-") as file:
            unpacked = cast(BinaryIO, file)
            # What cannot be unpacked is still archived as it is.
            with suppress(zstandard.ZstdError):
                reader = zstandard.ZstdDecompressor().stream_reader(
                    data, read_across_frames=True, closefd=False
                )
                shutil.copyfileobj(reader, unpacked)
            file.flush()
            if self._is_wanted(plain, file.name):
                if not self.censors.has_redactions(source.agent, source.session):
                    self._copy(source, data, censored=False)
                if not os.path.exists(plain.path):
                    self._copy(plain, unpacked, unpacked=True)

    def _is_wanted(self, source: Source, path: str) -> bool:
        key = (source.agent, source.session)
        if key not in self.folders and source.agent != "cursor" and source.relative.endswith(".jsonl"):
            if cwd := sources.cwd_of(path):
                self.folders[key] = cwd
            elif self.muted and source.agent == "codex":
                return False  # Until it names its folder, it may be a muted one.
        muted = sources.is_muted(source.agent, source.relative, self.folders.get(key), self.muted)
        self.muted_files += muted
        return not muted

    def _copy(self, source: Source, data: BinaryIO, *, unpacked: bool = False, censored: bool = True) -> None:
        cwd = self.folders.get((source.agent, source.session))
        censor = self.censors.for_file(source.agent, source.session, cwd, data) if censored else None
        new = self.store(source, data, cwd, unpacked, censor)
        self.new_files += bool(new)
        self.new_bytes += new
