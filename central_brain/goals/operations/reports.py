"""Operations that take a goal's proof outside the ledger: to a reviewer, or to CI."""

from functools import partial
from typing import Annotated, Any, Literal

from pydantic import AfterValidator

from central_brain.core.declare import operation, option, positional, with_keyword
from central_brain.core.fields import OfGoal
from central_brain.core.inputs import Input, Text, validate
from central_brain.goals.operations.goals import Create

# `as` is a keyword, so a class body cannot declare it.
_As: Any = with_keyword(
    "as", Literal["markdown", "junit", "contract"], option("The kind of document.", "markdown"), OfGoal
)


def _read_contract(path: str) -> dict[str, Any]:
    from central_brain.core import documents

    return validate(Create, documents.load(path)).model_dump()


# The handler gets a function that reads the file, since a service cannot import the contract's model.
ContractFile = Annotated[Text, AfterValidator(lambda path: partial(_read_contract, path))]


@operation("goal report", "read", "goals.reports.report:report", "brain goal report G1 --out receipt.md")
class Report(_As):  # type: ignore[misc]
    """Give a goal's receipt for a pull request, its results as JUnit XML, or its contract as YAML."""

    out: Text | None = option("Write it to this file too.", path=True, over_mcp=False)


@operation(
    "check", "read", "proof.ci:check", "brain check goal.yaml --base main", owner=True, passes="passed"
)
class Check(Input):
    """Run a contract's checks with no ledger, as CI does.

    Exits 1 if a required check fails, a test was weakened or nothing ran. Criteria that cannot be run here
    are listed.
    """

    contract: ContractFile = positional("The contract's file, or - for standard input.", path=True)
    base: Text | None = option("Also report tests weakened since this commit.")
