"""Finding operations. Each module is imported only when one of its commands is used."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING

from central_brain.core.errors import BrainError

if TYPE_CHECKING:
    from central_brain.core.declare import Operation

# A command's first word: the modules that declare it, and its line in `brain --help`.
INDEX = {
    "status": ("team.operations.status", "Show the current goal, what blocks it and what waits for you."),
    "goal": (
        "goals.operations.goals goals.operations.requirements goals.operations.reports",
        "Fix what counts as finished, then finish on evidence.",
    ),
    "principle": ("goals.operations.requirements", "Acknowledge the principles that apply to a goal."),
    "work": ("goals.operations.work team.operations.work", "Plan, claim, finish and hand off units of work."),
    "verify": ("goals.operations.evidence", "Run checks, or report evidence."),
    "prove": ("goals.operations.proving", "Prove work that is already done, and get its receipt."),
    "check": ("goals.operations.reports", "Run the project's checks, or a contract's, with no ledger."),
    "failure": ("goals.operations.evidence", "Record what broke and what fixed it."),
    "knowledge": ("memory.operations.entries", "Store and read facts, decisions and rules."),
    "search": ("memory.operations.search", "Find entries, failures and goals, by words and by meaning."),
    "proposal": ("goals.operations.proposals", "Review the waivers and changes to memory that wait for you."),
    "lint": ("memory.operations.lint", "Find untidy memory, and propose fixes."),
    "embed": ("search.operations", "Turn on search by meaning."),
    "context": ("conversation.operations", "Show what an agent is told at the start, or for a prompt."),
    "history": ("history.operations", "Archive, search and restore past conversations."),
    "harvest": ("learning.operations.harvest", "Propose entries from past conversations."),
    "dream": ("learning.operations.harvest", "Have a model propose how to tidy memory."),
    "ab": ("learning.operations.experiments", "Answer a question with and without memory, and judge blind."),
    "eval": ("learning.operations.experiments", "Do the same for a file of questions."),
    "log": ("ledger.operations", "Show who did what, newest first."),
    "project": ("ledger.operations", "Register and list projects."),
    "team": ("team.operations.team", "Share a project through git or PostgreSQL."),
    "setup": ("setup.operations.projects", "Find a project's test command, and make it a standing check."),
    "install": ("setup.operations.hosts", "Connect Claude Code, Codex or Cursor."),
    "uninstall": ("setup.operations.hosts", "Disconnect a host, and keep your data."),
    "export": ("exchange.operations", "Write every record to a file, or memory to a vault."),
    "import": ("exchange.operations", "Merge an export, a vault or another tool's files."),
    "init": ("setup.operations.upkeep", "Create the ledger."),
    "doctor": ("setup.operations.upkeep", "Check the installation and name any cure."),
    "backup": ("setup.operations.upkeep", "Take a verified snapshot of the ledger."),
    "restore": ("setup.operations.upkeep", "Replace the ledger with a backup."),
    "migrate": ("setup.operations.upkeep", "Bring the ledger's schema up to date."),
    "demo": ("surfaces.operations", "Watch a goal go from contract to completion."),
}
# The headings of `brain --help` and of the reference. Each word of INDEX, and each program, is under one.
GROUPS = {
    "Every day": "status check prove search ui",
    "Getting started": "demo install setup doctor uninstall",
    "Goals, for longer work": "goal work verify failure principle proposal",
    "Memory": "knowledge context history embed lint harvest dream ab eval",
    "Projects and sharing": "project team export import",
    "The ledger": "log init backup restore migrate",
    "Started by an agent's host": "serve hook",
}


def under(word: str) -> Iterator["Operation"]:
    """The operations whose name starts with this word. A module is imported when its turn comes."""
    from central_brain.core.declare import DECLARED

    for module in INDEX[word][0].split():
        home = import_module(f"central_brain.{module}").__name__
        for name, operation in list(DECLARED.items()):
            if name.split()[0] == word and operation.input.__module__ == home:
                yield operation


def everything() -> list["Operation"]:
    return [operation for word in INDEX for operation in under(word)]


def find(name: str) -> "Operation":
    words = name.split()
    for operation in under(words[0]) if words and words[0] in INDEX else ():
        if operation.name.split() == words:
            return operation
    from difflib import get_close_matches

    nearest = get_close_matches(name, [operation.name for operation in everything()], 1)
    hint = f" Did you mean `{nearest[0]}`?" if nearest else ""
    raise BrainError("invalid_input", f"There is no operation `{name}`.{hint}", "brain --help")
