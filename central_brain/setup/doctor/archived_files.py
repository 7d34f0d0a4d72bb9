"""The line of `brain doctor` about the transcript archive."""

import os
from collections.abc import Iterator

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.history import archive, archive_copies
from central_brain.setup.doctor.diagnosis import Check


def hashes(call: Call) -> Iterator[Check]:
    folder = archive.path()
    if not os.path.exists(folder):
        return
    try:
        files = archive.load().files
        damaged = archive_copies.damaged(files.values())
    except BrainError as error:
        yield Check("archive", "fail", error.message, error.fix)
        return
    except OSError as error:
        message = f"{folder} cannot be read: {error.strerror}."
        yield Check("archive", "fail", message, shell.join("ls", "-ld", folder))
        return
    if damaged:
        message = (
            f"{len(damaged)} of {len(files)} archived files are missing or changed, such as {damaged[0]}. "
            "Copy them back from the folder that you gave to `brain backup`."
        )
        fix = shell.join("cp", os.path.join("BACKUP", "brain-archive", damaged[0]), archive.path(damaged[0]))
        yield Check("archive", "fail", message, fix)
    else:
        yield Check("archive", "ok", f"All {len(files)} archived files match their hashes.")
