"""What rehearsals found. These documents are stored with evidence and exported, so they hold no code."""

from typing import Literal, NotRequired, TypedDict

BeforeVerdict = Literal["failed", "passed", "unknown"]


class FailedTest(TypedDict):
    name: str
    message: str


class OnOldCode(TypedDict):
    """Today's tests on the code from before."""

    before: BeforeVerdict
    reason: str | None
    """Why it is unknown."""
    fixed_tests: list[str]
    unbuilt_tests: list[str]
    """Those of `fixed_tests` that failed because they could not be imported or built."""
    assert_nothing: bool
    """There are fixed tests, and none of them asserts anything."""


class OnLockedTests(TypedDict):
    """The locked tests and runner settings on today's code."""

    all_pass: bool | None
    """None if that could not be told."""
    reason: str | None
    """Why it could not be told."""
    cleared: list[str]
    """The keys of the guards' changes that hide nothing."""
    failing: list[FailedTest]
    vanished: list[str]
    """Locked tests that today's run lacks."""
    skipped: list[str]
    """Locked tests that today's run skips."""
    emptied: list[str]
    """Locked tests that asserted something, and no longer do."""


class Suspect(TypedDict):
    """A line of new product code that may only be there to pass the tests."""

    key: str
    """The same for as long as that code is, wherever it moves in its file."""
    path: str
    line: int
    message: str


class Work(TypedDict):
    """How the files differ from before."""

    before_commit: str | None
    commit: str | None
    branch: str | None
    changed_files: list[str] | None
    """None if the state from before is gone. Long lists are cut."""
    changed_count: int
    product_changed: bool
    """Code other than tests and their settings changed, beyond comments and formatting."""
    suspects: list[Suspect]


class RedRun(TypedDict):
    """A real run that failed while the product's code was as before. It stands in for a rehearsal."""

    tests_digest: str
    """Of the files that differed from before: tests, their helpers and settings."""
    failed: list[str]
    unbuilt: list[str]


class Rehearsed(TypedDict):
    """All that was learned about one passing run."""

    work: Work
    old_code: OnOldCode
    locked_tests: OnLockedTests | None
    """None where no guarded file changed."""
    other_checkout: str | None
    """The other folder that the check loads the project from."""
    hidden_failures: NotRequired[list[str]]
    """There if a `command` passed although its test runner reported failures, with those that it named."""


def is_rehearsed(verify: str | None, rehearse: bool | None) -> bool:
    """A check that is no test may have side effects, so it must ask."""
    return verify == "test" if rehearse is None else rehearse
