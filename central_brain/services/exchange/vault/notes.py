"""Reading one note as an entry, checked and masked as `knowledge add` would."""

import re
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Any

from central_brain.adapters import frontmatter
from central_brain.rules import limits
from central_brain.rules.masking import mask
from central_brain.services.exchange.vault.pages import ENTRY_KEYS, LINK_OR_CODE

CATEGORIES = "fact decision learning convention principle preference thread digest topic".split()  # noqa: SIM905


class Note:
    """Raises `Malformed` for a file that cannot be an entry."""

    def __init__(self, name: str, data: bytes) -> None:
        if len(data) > limits.INPUT_BYTES:
            raise frontmatter.Malformed(1, f"it is over the limit of {limits.INPUT_BYTES} bytes.")
        self.fields, body = frontmatter.parse(data)
        self.data, self.masked = data, 0
        self.text = self._masked(body.replace("\r\n", "\n").strip("\n").rstrip())
        self.title = self.word("title") or self._masked(PurePosixPath(name).stem)
        self.category, self.source = self.word("type"), self.word("source")
        self.project, self.uuid = self.word("project"), self.word("uuid")
        self.expires, self.created = self._time("expires", "23:59:59"), self._time("created", "00:00:00")
        self.tags = list(dict.fromkeys(tag.lstrip("#") for tag in self._list("tags", r"[,\s]+")))
        self.aliases = [alias for alias in self._list("aliases", ",") if alias != self.title]
        self.keys = {key: value for key, value in self.fields.items() if key not in ENTRY_KEYS}

    def word(self, key: str) -> str | None:
        value = self.fields.get(key)
        if isinstance(value, list | dict):
            raise self.problem(key, "must be one piece of text.")
        return None if value is None else self._masked(str(value).strip()) or None

    def problem(self, key: str, message: str) -> frontmatter.Malformed:
        line = self.data.partition(f"\n{key}:".encode())
        return frontmatter.Malformed(line[0].count(b"\n") + 2 if line[1] else 1, f"`{key}` {message}")

    def restore_links(self, spellings: dict[str, str]) -> None:
        self.text = LINK_OR_CODE.sub(lambda found: spellings.get(found[0], found[0]), self.text)

    def _masked(self, text: str) -> str:
        text, count = mask(text)
        self.masked += count
        return text

    def _list(self, key: str, separator: str) -> list[str]:
        value: Any = self.fields.get(key) or []
        items = value if isinstance(value, list) else re.split(separator, str(value))
        return [self._masked(text) for item in items if item and (text := str(item).strip())]

    def _time(self, key: str, time_of_day: str) -> str | None:
        if not (text := self.word(key)):
            return None
        try:
            moment = datetime.fromisoformat(f"{text}T{time_of_day}" if len(text) == 10 else text)
            moment = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
        except (ValueError, OverflowError):
            if key == "created":
                return None
            raise self.problem(key, "must be a date such as 2027-01-31.") from None
        return moment.isoformat(timespec="seconds") + "Z"
