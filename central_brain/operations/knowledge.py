"""Operations on knowledge."""

from typing import Any, Literal

from pydantic import create_model

from central_brain.operations.declare import operation, option, positional
from central_brain.operations.fields import ScopedPage
from central_brain.operations.inputs import EntryId, Input, Tag, Text

Category = Literal[
    "fact", "decision", "learning", "convention", "principle", "preference", "thread", "digest", "topic"
]

# `global` is a keyword, so a class body cannot declare it.
_GLOBAL_FIELD: dict[str, Any] = {"global": (bool, option("For every project.", False))}
_Global: Any = create_model("_Global", __base__=Input, **_GLOBAL_FIELD)


@operation(
    "knowledge add",
    "write",
    "knowledge:add",
    'brain knowledge add "Chose Postgres for billing" --category decision',
    listing="always",
)
class Add(_Global):  # type: ignore[misc]
    """Remember one thing that a later conversation will need.

    A principle must be acknowledged at every lock.
    """

    text: Text = positional("One fact, in full sentences.")
    title: Text | None = option("Default: its first line.")
    category: Category = option("Its kind.", "fact")
    tags: list[Tag] = option("Words to find it by.", [], flag="--tag")
    source: Text | None = option("A file, commit or URL that shows it.")
    project: Text | None = option("Default: this project.")


@operation("knowledge show", "read", "knowledge:show", "brain knowledge show K1")
class Show(Input):
    """Show an entry in full."""

    id: EntryId = positional("The entry.")


@operation("knowledge list", "read", "knowledge:list_entries", "brain knowledge list --category principle")
class List(ScopedPage):
    """List this project's and global entries, newest first."""

    category: Category | None = option("Only this kind.")
