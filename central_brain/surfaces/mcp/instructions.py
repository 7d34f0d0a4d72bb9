"""What the server tells a model about its tools: the shortest way that fits the project."""

import os
import re
from contextlib import suppress

from central_brain.goals.standing import glance
from central_brain.workspace import places

# Some hosts show only the first 250 characters, and repeat the whole for every tool.
_WITHOUT_CHECKS = (
    "Questions and small edits need no goal. Else: brain_goal_create (title, check, start=true), work, "
    "{finish}. Long work: give criteria and work, then brain_work_done. With no check: brain_verify_add. "
    "For work already done: {prove}. "
)
_WITH_CHECKS = (
    "After you change files, and before you say done: {check}. For a receipt: {prove}. "
    "Only long work needs a goal: brain_goal_create (criteria, work, start=true), brain_work_done, {finish}. "
    "With no check: brain_verify_add. "
)
_FOR_BOTH = (
    "To continue a goal: brain_goal_resume. "
    "A `next` or `fix` such as `brain goal lock` means the tool brain_goal_lock{exception}. "
    "If a result's `folder` is not where you work, give every tool your absolute path as `folder`."
)
_IN_A_SHELL = {
    "check": "`brain check` in your shell",
    "prove": "`brain prove TITLE`",
    "finish": "`brain goal complete --run` in your shell",
    "exception": ", but one that runs checks (`verify run`, `--run`, `recheck`, `prove`) is for your shell",
}
_BRIEF = " Answers are brief: brief=false on any tool gives all. In a shell, add --brief to each command."
_FULL = " For short answers, give any tool brief=true, and any command --brief."
_MINIMAL = " For a tool that is not listed, give brain_call the operation, such as `verify add`."
_AS_TOOLS = {"check": "brain_check", "prove": "brain_prove", "finish": "brain_goal_complete (run=true)"}


def instructions(
    folder: str, *, allow_run: bool, all_tools: bool, is_minimal: bool = False, is_brief: bool = False
) -> str:
    has_checks = False
    with suppress(OSError):  # The server may have been started in a folder that is gone.
        root = places.checkout_of(os.path.realpath(folder)) or folder
        has_checks = os.path.isfile(os.path.join(root, glance.NAME))
    ways = dict(_IN_A_SHELL)
    if allow_run:
        ways |= (_AS_TOOLS if all_tools else {"finish": _AS_TOOLS["finish"]}) | {"exception": ""}
    if not has_checks:
        ways["prove"] = ways["prove"].replace("TITLE", "TITLE --check CMD")
    if is_brief:
        ways = {key: re.sub(r"^(`brain [^`]*)`", r"\1 --brief`", way) for key, way in ways.items()}
    text = ((_WITH_CHECKS if has_checks else _WITHOUT_CHECKS) + _FOR_BOTH).format(**ways)
    return text + (_MINIMAL if is_minimal else "") + (_BRIEF if is_brief else _FULL)
