"""The one call for work that is already done."""

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option, positional
from central_brain.core.inputs import ExactText, Text


@operation("prove", "write", 'brain prove "Fix the rounding"', runs=True)
class Prove(Request):
    """Prove work that is already done: make a goal, run its checks, complete it and give the receipt.

    A refusal leaves the goal active, and the same title takes it up again.
    """

    title: Text = positional("What was done, as one claim.")
    check: ExactText | None = option("A command that shows it, besides those in .brain.toml.", verbatim=True)
    rehearse: bool = option("Run a check that is no test on the old code too.", False)
    since: Text | None = option("Commit the work began from.")
    refactor: bool = option("Behaviour must not change.", False)
    accept: Text | None = option("Accept the present changes to tests, for this reason.")
    strict: bool = option("Refuse any doubt.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.goals import proving

        return proving.prove(
            call,
            proving.Asked(
                title=self.title,
                check=self.check,
                rehearse=self.rehearse,
                since=self.since,
                refactor=self.refactor,
                accept=self.accept,
                strict=self.strict,
            ),
        )
