"""What an agent's shell command can have done: written files, or run tests that failed."""

import re

from central_brain.core import shell_lines
from central_brain.proof.rules import command_lines

_READS = (
    r"(?:ls|cat|head|tail|wc|[ef]?grep|rg|ag|fd|tree|pwd|echo|printf|which|type|file|stat|d[uf]|uniq|cut|tr|nl"
    r"|jq|diff|cmp|cd|export|set|true|false|test|\[\[?|sleep|date|ps|env|basename|dirname|realpath|for|done|fi"
    r"|brain|gh|mypy|pyright)(?: |$)"
    r"|find(?!.* -(?:delete|exec|fprint))|(?:sed|awk|sort)(?!.* (?:-\w*[io]|--in-place|--output))"
    # What a checkout or a pull brings is nobody's edit.
    r"|git(?: -[Cc] \S+| -\S+)*+ "
    r"(?!apply|am\b|cherry-pick|revert|restore|stash(?! list| show)|mv|rm|clean"
    r"|checkout(?:.* -- |(?: -[qf])* \.|(?: -[qf])* [^- ]\S* [^- ]))"
)
_REDIRECT = r">(?!>|&| ?/dev/)"
_UPDATES = (
    r" (?:-u|--update\S*|--snapshot-update\S*|--force-regen|--write|--fix)(?= |$)"
    r"|^(?:make|just)(?: -\S+)*+ (?!tests?\S*(?: [-\d>]\S*)*$)"
)
_FAILED = (
    r"(?m)\b[1-9]\d* (?:failed|failing|failures?|errors? in)\b|^(?:--- )?FAIL(?:ED|URES)?\b|^[#ℹ] fail [1-9]"
    r"|\b(?:Failures|Failed): +[1-9]|BUILD FAIL"
)
_PASSED = r"(?m)\b[1-9]\d* pass(?:ed|ing)\b|^OK\b|^[#ℹ] fail 0|\b0 failures|^Passed!|BUILD SUCCESS"
_BUILDS = r"brain (?!serve|ui)|(?:\S+ )+build\b|tsc|mypy|make(?: -\S+)*$"
_STAYS = r"watch|\bstart\b|\bup\b|\bserve|\bdev\b| -w\b|--ui\b|--looponfail|--continuous"


def may_write(line: str) -> bool:
    """Tests, and the usual ways to look at a project, do not."""
    return any(
        re.search(_REDIRECT, each)
        or not (re.match(_READS, each) or (command_lines.runner(each) and not re.search(_UPDATES, each)))
        for each in shell_lines.commands(line)
    )


def test_runner(line: str) -> str | None:
    return next(filter(None, map(command_lines.runner, shell_lines.commands(line))), None)


def tests_failed(line: str, output: str, exited_badly: bool) -> bool:
    """A pipe hides the runner's exit status, and a later command may have failed. So its words come first."""
    output = re.sub(r"\x1b\[[\d;]*m", "", output[-4000:])
    if re.search(_FAILED, output):
        return True
    return exited_badly and not re.search(_PASSED, output) and not re.search(r"(?<!\|)\|(?!\|)", line)


def will_end(line: str) -> bool:
    """Whether it is a run of tests, a build or a check, whose result the agent may be waiting for."""
    found = shell_lines.commands(line)
    return not any(re.search(_STAYS, each) for each in found) and any(
        command_lines.runner(each) or re.match(_BUILDS, each) for each in found
    )
