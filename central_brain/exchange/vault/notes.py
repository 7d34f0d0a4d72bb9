"""Reading one note as an entry, validated and masked as `knowledge add` would."""

from pathlib import PurePosixPath

from central_brain.core.masking import mask
from central_brain.exchange import frontmatter
from central_brain.exchange.importers import values
from central_brain.exchange.vault.headers import ENTRY_KEYS
from central_brain.exchange.vault.linking import LINK_OR_CODE


class Note:
    """Raises `Malformed` for a file that cannot be an entry."""

    def __init__(self, name: str, data: bytes) -> None:
        fields, body = frontmatter.parse(data)
        self.fields = {
            key.lower() if key.lower() in ENTRY_KEYS else key: value for key, value in fields.items()
        }
        self.data, self.masked = data, 0
        self.text = self._masked(body.strip("\n").rstrip())
        self.title = self.word("title") or self._masked(PurePosixPath(name).stem)
        self.category, self.source = (self.word("type") or "").lower(), self.word("source")
        self.project, self.uuid = self.word("project"), self.word("uuid")
        self.tags = [self._masked(tag) for tag in values.tags(self.fields.get("tags"))]
        aliases = map(self._masked, values.items(self.fields.get("aliases")))
        self.aliases = [alias for alias in aliases if alias != self.title]
        self.when_paths = list(map(self._masked, values.globs(self.fields.get("when_paths"))))
        self.when_commands = list(map(self._masked, values.items(self.fields.get("when_commands"), "\n")))
        self.keys = {key: value for key, value in self.fields.items() if key not in ENTRY_KEYS}

    def word(self, key: str) -> str | None:
        value = self.fields.get(key)
        if isinstance(value, list | dict):
            raise self.problem(key, "must be one piece of text")
        return None if value is None else self._masked(str(value).strip()) or None

    def problem(self, key: str, message: str) -> frontmatter.Malformed:
        return frontmatter.fault(frontmatter.decode(self.data), key, message)

    def time(self, key: str, *, end_of_day: bool = False) -> str | None:
        try:
            return values.time(self.word(key), end_of_day=end_of_day)
        except ValueError as error:
            raise self.problem(key, str(error)) from None

    def restore_links(self, spellings: dict[str, str]) -> None:
        self.text = LINK_OR_CODE.sub(lambda found: spellings.get(found[0], found[0]), self.text)

    def _masked(self, text: str) -> str:
        text, count = mask(text)
        self.masked += count
        return text
