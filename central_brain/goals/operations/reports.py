"""Operations that take a goal's proof outside the ledger: to a reviewer, or to CI."""

import os
from functools import partial
from typing import TYPE_CHECKING, Literal, cast

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option, positional
from central_brain.core.fields import OfGoal
from central_brain.core.inputs import Text, validate
from central_brain.goals.operations.goals import Create

if TYPE_CHECKING:
    from central_brain.proof.ci import Contract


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
    receipt: Text | None = option("Write a receipt in Markdown to this file.", path=True, over_mcp=False)
    ci: Literal["github", "gitlab"] | None = option("Take the base and label from this job.", over_mcp=False)
    label: Text = option("With --ci: it accepts changes to tests.", "accept-test-changes", over_mcp=False)
    allow_author: bool = option("With --ci github: the author may add the label.", False, over_mcp=False)
    annotations: Text | None = option("With --ci: write annotations to this file.", path=True, over_mcp=False)

    def perform(self, call: Call) -> Result:
        from central_brain.goals.reports import check_job, check_steps
        from central_brain.goals.standing import checking
        from central_brain.proof import ci

        asked = check_steps.Asked(_as_typed(call, self.contract), self.base, self.accept, self.strict)
        if self.contract is None:
            call.require_leave_to_run(asked.command)

        def check(base: str | None, accept: str | None, is_pull_request: bool) -> ci.Checked:
            run = partial(ci.check, contract=_load(call, self.contract)) if self.contract else checking.check
            found = run(call, base=base, accept=accept, strict=self.strict, is_pull_request=is_pull_request)
            return check_steps.with_fixes(found, asked._replace(base=base))

        job = check_job.Job(self.ci, self.label, self.allow_author, self.receipt, self.annotations)
        checked = check_job.run(call, job, check, base=self.base, accept=self.accept)
        # A job is run again by a push, and accepts by its label.
        return {**checked, "next": None if self.ci else check_steps.following(call, checked, asked)}


def _as_typed(call: Call, path: str | None) -> str | None:
    return path and path.removeprefix(os.path.join(call.cwd, ""))


def _load(call: Call, path: str) -> "Contract":
    from central_brain.core import documents
    from central_brain.goals.contract import brief

    given = validate(Create, documents.load(call.env, path))
    given.criteria = [*given.criteria, *brief.criteria(call, given.title, given.check)]
    return cast("Contract", given.model_dump(exclude={"principles", "work"}))
