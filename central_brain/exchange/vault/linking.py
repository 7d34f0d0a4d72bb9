"""Links by id, such as `[[K12]]`, in notes that another ledger may have written."""

import re
from contextlib import suppress
from functools import partial
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePosixPath

from central_brain.exchange import labels
from central_brain.exchange.queries import stored
from central_brain.exchange.vault.folder import FileRecord
from central_brain.ledger.driver import Connection
from central_brain.ledger.portable import PREFIXES

LINK_OR_CODE = re.compile(r"(?s)```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|`[^`\n]+`|\[\[([^\[\]\n]{1,301})\]\]")


class Links:
    """Export turned each into a link to a file, and the file says which record was meant."""

    def __init__(self, files: dict[str, FileRecord]) -> None:
        self.files = files
        self._names = {PurePosixPath(name).stem: name for name in files}
        self._targets = {stem: files[name] for stem, name in self._names.items()}

    def targets_first(self, names: list[str]) -> list[str]:
        """An order that gives an entry its id before a link needs it, unless the links form a ring."""
        needs = {name: self._named_by_id(name) for name in names}
        sorter = TopologicalSorter({name: found - {name} for name, found in needs.items()})
        with suppress(CycleError):
            sorter.prepare()
        ordered: list[str] = []
        while ready := sorter.get_ready():
            ordered += ready
            sorter.done(*ready)
        return [name for name in dict.fromkeys([*ordered, *names]) if name in needs]

    def spellings(self, db: Connection, record: FileRecord, own_text: str) -> dict[str, str]:
        """How this ledger spells each rewritten link. `own_text` is the entry's text here, if it has one."""
        own = labels.in_row({"text": own_text})
        return {
            link: labels.relinked(spelled, partial(self._label, db, link, own))
            for link, spelled in record.get("links", {}).items()
        }

    def _label(self, db: Connection, link: str, own: list[str], label: str) -> str:
        target = self._targets.get(_stem(link))
        if not target or target["table"] not in PREFIXES:
            return label if label in own else labels.elsewhere(label)
        numbers = stored.ids_of(db, target["table"], [target["uuid"], *target.get("replaces", ())])
        versions = [f"{PREFIXES[target['table']]}{number}" for number in numbers]
        return label if label in versions else versions[-1] if versions else labels.elsewhere(label)

    def _named_by_id(self, name: str) -> set[str]:
        spellings = self.files[name].get("links", {}) if name in self.files else {}
        stems = (_stem(link) for link, spelled in spellings.items() if labels.in_row({"text": spelled}))
        return {self._names[stem] for stem in stems if stem in self._names}


def _stem(link: str) -> str:
    return re.split(r"[#|]", link.removeprefix("[["))[0]
