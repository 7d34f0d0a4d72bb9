"""Operations on knowledge."""

from typing import Annotated, Any, Literal

from central_brain.core.declare import operation, option, positional, with_keyword
from central_brain.core.fields import NOT_EMPTY, Expiry, ScopedPage
from central_brain.core.inputs import EntryId, Input, Tag, Text

Category = Literal[
    "fact", "decision", "learning", "convention", "principle", "preference", "thread", "digest", "topic"
]


_Global: Any = with_keyword("global", bool, option("For every project.", False))


@operation(
    "knowledge add",
    "write",
    "memory.entries.writing:add",
    'brain knowledge add "Chose Postgres for billing" --category decision',
    listing="always",
)
class Add(_Global):  # type: ignore[misc]
    """Remember one thing that a later conversation will need.

    A principle must be acknowledged at every lock.
    """

    text: Text = positional("One fact, in full sentences.")
    title: Text | None = option("Default: its first line.")
    category: Category | None = option("Default: fact.")
    tags: list[Tag] = option("Words to find it by.", [], flag="--tag")
    source: Text | None = option("A file, commit or URL that shows it.")
    expires: Expiry | None = option("A date, or a span such as 30d.")
    project: Text | None = option("Default: this project.")
    supersedes: EntryId | None = option("The entry that it corrects.")
    propose: bool = option("Ask the owner first.", False)


@operation("knowledge show", "read", "memory.entries.reading:show", "brain knowledge show K1")
class Show(Input):
    """Show an entry with its links, backlinks and versions."""

    id: EntryId = positional("The entry.")


@operation(
    "knowledge list",
    "read",
    "memory.entries.reading:list_entries",
    "brain knowledge list --category principle",
)
class List(ScopedPage):
    """List this project's and global entries, newest first."""

    category: Category | None = option("Only this kind.")
    tags: list[Tag] = option("Only with all these tags.", [], flag="--tag")


@operation("knowledge credit", "write", "memory.entries.credit:by_hand", "brain knowledge credit K1")
class Credit(Input):
    """Credit entries that helped outside a goal. It counts once a day."""

    ids: Annotated[list[EntryId], NOT_EMPTY] = positional("The entries.")


@operation(
    "knowledge forget", "write", "memory.entries.writing:forget", "brain knowledge forget K1 --reason Wrong"
)
class Forget(Input):
    """Hide an entry everywhere. If another author wrote it, an agent gets a proposal instead."""

    id: EntryId = positional("The entry.")
    reason: Text | None = option("Why.")


@operation(
    "knowledge purge", "destructive", "memory.entries.purging:purge", "brain knowledge purge K1", owner=True
)
class Purge(Input):
    """Erase an entry's bytes from the ledger and its indexes, for good. An agent is refused."""

    id: EntryId = positional("The entry.")
