"""The line of `brain doctor` about the transcript archive."""

import os
from collections.abc import Iterator

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.history import archive, archive_copies
from central_brain.setup.doctor.diagnosis import Diagnosis


def hashes(call: Call) -> Iterator[Diagnosis]:
    folder = archive.path(call.home)
    if not os.path.exists(folder):
        return
    try:
        files = archive.load(call.home).files
        damaged = archive_copies.damaged(call.home, files.values())
    except BrainError as error:
        yield Diagnosis("archive", "fail", error.message, error.fix)
        return
    except OSError as error:
        message = f"{folder} cannot be read: {error.strerror}."
        yield Diagnosis("archive", "fail", message, shell.join("ls", "-ld", folder))
        return
    if damaged:
        message = (
            f"{len(damaged)} of {len(files)} archived files are missing or changed, such as {damaged[0]}. "
            "Copy them back from the folder that you gave to `brain backup`."
        )
        fix = shell.join(
            "cp", os.path.join("BACKUP", "brain-archive", damaged[0]), archive.path(call.home, damaged[0])
        )
        yield Diagnosis("archive", "fail", message, fix)
    else:
        yield Diagnosis("archive", "ok", f"All {len(files)} archived files match their hashes.")
