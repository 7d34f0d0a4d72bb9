"""Operations that take records out and bring them in."""

from typing import Literal

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option, positional
from central_brain.core.inputs import Text


@operation("export", "read", "brain export brain.jsonl", owner=True)
class Export(Request):
    """Write every record to a JSON Lines file, or memory and goals to an Obsidian vault."""

    as_: Literal["jsonl", "vault"] = option("One file of every record, or Markdown notes.", "jsonl")
    path: Text = positional("The file, or the vault's folder.", path=True)
    commit: bool = option("Make one git commit of just the vault.", False)
    project: Text | None = option("Only this project's records, as a team would get them.")

    def perform(self, call: Call) -> Result:
        from central_brain.exchange import exporting

        return exporting.export(call, as_=self.as_, path=self.path, commit=self.commit, project=self.project)


@operation("import", "write", "brain import brain.jsonl --dry-run", owner=True)
class Import(Request):
    """Merge an export, a vault's edits or another tool's files. The format is recognised by itself.

    Running it twice changes nothing, and older state never replaces newer.
    """

    global_: bool = option("Make another tool's records global.", False)
    path: Text = positional("The file or folder.", path=True)
    dry_run: bool = option("Report what would change, and change nothing.", False)
    project: Text | None = option(
        "For another tool's records (default: this project) and a vault's new notes."
    )
    accept_checks: bool = option("Let every imported command run. An agent is refused.", False)
    all_conflicts: bool = option(
        "List every losing value that the ledger keeps, and not only new ones.", False
    )

    def perform(self, call: Call) -> Result:
        from central_brain.exchange import importing

        return importing.import_path(
            call,
            global_=self.global_,
            path=self.path,
            dry_run=self.dry_run,
            project=self.project,
            accept_checks=self.accept_checks,
            all_conflicts=self.all_conflicts,
        )
