"""Where a repository was cloned from, read from `.git`."""

import os
import re

from central_brain.workspace import places


def origin(checkout: str) -> str | None:
    """As `spelled_once` gives it."""
    try:
        with open(os.path.join(places.shared_git_folder(checkout) or checkout, "config"), "rb") as file:
            settings = os.fsdecode(file.read(1 << 20))
    except OSError:
        return None
    found = re.search(r'(?m)^\[remote "origin"\][^\[]*?^\s*url\s*=\s*"?([^"\r\n]+)', settings)
    return spelled_once(found[1], checkout) if found else None


def spelled_once(url: str, checkout: str) -> str:
    """The same for each way to spell one address, and without its credentials. A local one is its folder."""
    url = url.strip().removeprefix("file://").rstrip("/")
    remote = re.fullmatch(r"(?:\w+://)?(?:[^/]*@)?([\w.-]+)(?::\d+(?=/))?(?::/?|/)(.+)", url)
    if remote and ":" in url:
        return f"{remote[1]}/{remote[2].removesuffix('.git')}".lower()
    return places.storable(os.path.realpath(os.path.join(checkout, url.removesuffix("/.git"))))
