"""Operations that take a goal's proof outside the ledger: to a reviewer, or to CI."""

from typing import Literal, cast

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option, positional
from central_brain.core.fields import OfGoal
from central_brain.core.inputs import Text, validate
from central_brain.goals.operations.goals import Create


@operation("goal report", "read", "brain goal report G1 --out receipt.md")
class Report(OfGoal):
    """Give a goal's receipt for a pull request, its results as JUnit XML, or its contract as YAML."""

    as_: Literal["markdown", "junit", "contract"] = option("The kind of document.", "markdown")
    out: Text | None = option("Write it to this file too.", path=True, over_mcp=False)

    def perform(self, call: Call) -> Result:
        from central_brain.goals.reports import report

        return report.report(call, goal=self.goal, as_=self.as_, out=self.out)


@operation("check", "read", "brain check --base main", passes="passed", runs=True)
class Check(Request):
    """Run the checks in .brain.toml, or a contract's, with no ledger.

    Exits 1 if a required check fails, a test was weakened or nothing ran. Criteria that cannot be run here
    are listed.
    """

    contract: Text | None = positional(
        "A contract's file, or - for standard input.", None, path=True, over_mcp=False
    )
    base: Text | None = option("Compare with this commit. With no contract: where the work began.")
    accept: Text | None = option("Accept the present changes to tests, for this reason.")
    strict: bool = option("Fail on weak evidence.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.core import documents
        from central_brain.goals.standing import checking
        from central_brain.proof import ci

        if self.contract is None:
            call.require_leave_to_run(
                shell.brain("check", base=self.base, accept=self.accept, strict=self.strict)
            )
            return checking.check(call, base=self.base, accept=self.accept, strict=self.strict)
        contract = cast(ci.Contract, validate(Create, documents.load(call.env, self.contract)).model_dump())
        return ci.check(call, contract=contract, base=self.base, accept=self.accept, strict=self.strict)
