"""Results from the TRX files of `dotnet test`."""

from collections.abc import Iterator
from typing import NamedTuple

from defusedxml.ElementTree import iterparse

from central_brain.proof.rules.results import LONGEST_RAW_MESSAGE, Status

_STATUSES: dict[str, Status] = {
    **dict.fromkeys(("Passed", "PassedButRunAborted", "Warning"), "passed"),
    **dict.fromkeys(("Failed", "Error", "Timeout", "Aborted"), "failed"),
}


class Test(NamedTuple):
    owner: str
    name: str
    assembly: str
    status: Status
    message: str


def tests(path: str) -> Iterator[Test]:
    """A result has only a display name. Its class and method are in a definition, before or after it."""
    results, methods = [], {}
    for _, element in iterparse(path):
        tag = element.tag.rpartition("}")[2]
        if tag == "UnitTestResult":
            message = element.findtext("{*}Output/{*}ErrorInfo/{*}Message", "")[:LONGEST_RAW_MESSAGE]
            results.append(
                (element.get("testId"), element.get("testName", ""), element.get("outcome"), message)
            )
            element.clear()
        elif tag == "UnitTest" and (method := element.find("{*}TestMethod")) is not None:
            methods[element.get("id")] = dict(method.attrib)
            element.clear()
    for key, shown, outcome, message in results:
        known = methods.get(key, {})
        _, bracket, arguments = shown.partition("(")
        name = known.get("name", shown).partition("(")[0].strip().rpartition(".")[2] + bracket + arguments
        owner = known.get("className", "").partition(",")[0]
        yield Test(owner, name, known.get("codeBase", ""), _STATUSES.get(outcome, "skipped"), message)
