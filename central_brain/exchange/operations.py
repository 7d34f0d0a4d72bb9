"""Operations that take records out and bring them in."""

from typing import Any, Literal

from central_brain.core.declare import operation, option, positional, with_keyword
from central_brain.core.inputs import Text

_As: Any = with_keyword(
    "as", Literal["jsonl", "vault"], option("One file of every record, or Markdown notes.", "jsonl")
)
_Global: Any = with_keyword("global", bool, option("Make another tool's records global.", False))


@operation("export", "read", "exchange.exporting:export", "brain export brain.jsonl", owner=True)
class Export(_As):  # type: ignore[misc]
    """Write every record to a JSON Lines file, or memory and goals to an Obsidian vault."""

    path: Text = positional("The file, or the vault's folder.", path=True)
    commit: bool = option("Make one git commit of just the vault.", False)


@operation(
    "import", "write", "exchange.importing:import_path", "brain import brain.jsonl --dry-run", owner=True
)
class Import(_Global):  # type: ignore[misc]
    """Merge an export, a vault's edits or another tool's files. The format is recognised by itself.

    Running it twice changes nothing, and older state never replaces newer.
    """

    path: Text = positional("The file or folder.", path=True)
    dry_run: bool = option("Report what would change, and change nothing.", False)
    project: Text | None = option(
        "For another tool's records (default: this project) and a vault's new notes."
    )
    accept_checks: bool = option("Let every imported command run. An agent is refused.", False)
    all_conflicts: bool = option(
        "List every losing value that the ledger keeps, and not only new ones.", False
    )
