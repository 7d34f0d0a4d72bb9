"""Setting a project up."""

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option
from central_brain.core.inputs import ExactText


@operation("setup", "write", "brain setup --dry-run", owner=True)
class Setup(Request):
    """Find this project's test command, and write it to .brain.toml for `brain check` to run.

    It runs nothing, and never overwrites the file.
    """

    check: ExactText | None = option("The command, where Brain cannot tell.", verbatim=True)
    dry_run: bool = option("Show what it found, and write nothing.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.setup import standing_checks

        return standing_checks.set_up(call, check=self.check, dry_run=self.dry_run)
