"""Operations on knowledge."""

from typing import Annotated, Literal

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option, positional
from central_brain.core.fields import NOT_EMPTY, Expiry, ScopedPage
from central_brain.core.inputs import EntryId, GoalId, Tag, Text

Category = Literal[
    "fact", "decision", "learning", "convention", "principle", "preference", "thread", "digest", "topic"
]


@operation(
    "knowledge add",
    "write",
    'brain knowledge add "Chose Postgres" --category decision',
    listing="always",
)
class Add(Request):
    """Remember one thing for later conversations.

    Every lock asks about a principle.
    """

    global_: bool = option("For every project.", False)
    text: Text = positional("One fact, in full sentences.")
    title: Text | None = option("Default: its first line.")
    category: Category | None = option("Default: fact.")
    tags: list[Tag] = option("Words to find it by.", [], flag="--tag")
    source: Text | None = option("A file, commit or URL.")
    expires: Expiry | None = option("A date, or a span: 30d.")
    project: Text | None = option("Default: this project.")
    supersedes: EntryId | None = option("The entry it corrects.")
    propose: bool = option("Ask the owner first.", False)
    when_paths: list[Text] = option("Globs to recall it at.", [], flag="--when-path")
    when_commands: list[Text] = option("Commands to recall it at.", [], flag="--when-command")

    def perform(self, call: Call) -> Result:
        from central_brain.memory.entries import writing

        return writing.add(
            call,
            global_=self.global_,
            text=self.text,
            title=self.title,
            category=self.category,
            tags=self.tags,
            source=self.source,
            expires=self.expires,
            project=self.project,
            supersedes=self.supersedes,
            propose=self.propose,
            when_paths=self.when_paths,
            when_commands=self.when_commands,
        )


@operation("knowledge show", "read", "brain knowledge show K1")
class Show(Request):
    """Show an entry with its links, backlinks and versions, and how often it was shown and credited."""

    id: EntryId = positional("The entry.")

    def perform(self, call: Call) -> Result:
        from central_brain.memory.entries import reading

        return reading.show(call, id=self.id)


@operation(
    "knowledge list",
    "read",
    "brain knowledge list --category principle",
)
class List(ScopedPage):
    """List this project's and global entries, newest first."""

    category: Category | None = option("Only this kind.")
    tags: list[Tag] = option("Only with all these tags.", [], flag="--tag")

    def perform(self, call: Call) -> Result:
        from central_brain.memory.entries import reading

        return reading.list_entries(
            call,
            limit=self.limit,
            offset=self.offset,
            project=self.project,
            all_projects=self.all_projects,
            category=self.category,
            tags=self.tags,
        )


@operation("knowledge credit", "write", "brain knowledge credit K1")
class Credit(Request):
    """Credit entries that helped. It counts once for a completed goal, and otherwise once a day."""

    ids: Annotated[list[EntryId], NOT_EMPTY] = positional("The entries.")
    goal: GoalId | None = option("The completed goal that they helped.", short="-g")

    def perform(self, call: Call) -> Result:
        from central_brain.memory.entries import credit

        return credit.credit(call, ids=self.ids, goal=self.goal)


@operation("knowledge forget", "write", "brain knowledge forget K1 --reason Wrong")
class Forget(Request):
    """Hide an entry everywhere. If another author wrote it, an agent gets a proposal instead."""

    id: EntryId = positional("The entry.")
    reason: Text | None = option("Why.")

    def perform(self, call: Call) -> Result:
        from central_brain.memory.entries import writing

        return writing.forget(call, id=self.id, reason=self.reason)


@operation("knowledge purge", "destructive", "brain knowledge purge K1", owner=True)
class Purge(Request):
    """Erase an entry's bytes from the ledger and its indexes, for good. An agent is refused."""

    id: EntryId = positional("The entry.")

    def perform(self, call: Call) -> Result:
        from central_brain.memory.entries import purging

        return purging.purge(call, id=self.id)
