"""Approving a waiver inside a conversation, where the client asks the person before every such call.

The client's prompt shows the call's arguments. So the call must carry Brain's own account of the waiver, and
what the person reads there is what is approved.
"""

import re
from collections.abc import Mapping
from typing import Any

from mcp import types

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.declare import Operation, Request, Result, option
from central_brain.core.errors import BrainError
from central_brain.core.inputs import ExactText, ProposalId
from central_brain.core.text import one_line
from central_brain.surfaces.mcp import tools
from central_brain.surfaces.terminal import printable

_ENFORCING = {"claude-code": (2, 1, 199)}
"""The first version of each client that lets no mode, rule or hook skip the prompt."""
_LONGEST = 4000


class Approve(Request):
    """Ask the user to approve a waiver that waits as a proposal. They are prompted, and may decline.

    Call brain_proposal_show first, for `approves`.
    """

    id: ProposalId = option("The proposal.", ...)
    # A path is the one kind of argument that is never masked. This one is compared, and not stored.
    approves: ExactText = option("`approves` from brain_proposal_show, word for word.", ..., path=True)

    def perform(self, call: Call) -> Result:
        from central_brain.goals.approval import deciding, showing

        name, shown = f"P{self.id}", showing.show(call, id=self.id)
        account, fix = account_of(shown), shell.brain("proposal show", name)
        if shown["status"] != "pending" or shown.get("outdated"):
            cause = f"out of date: {shown.get('outdated')}" if shown.get("outdated") else shown["status"]
            raise BrainError("conflict", f"{name} is {cause}. Nothing was applied.", fix)
        if account is None:
            message = f"{name} is no waiver, or is too long for a prompt. The owner applies it in a shell."
            raise BrainError("refused", message, fix)
        if _lines(self.approves) != _lines(account):
            message = f"Nothing was approved: `approves` is not what brain_proposal_show gives for {name}."
            raise BrainError("conflict", message, fix)
        return deciding.apply(call._replace(agent=None), ids=[self.id])


APPROVE = Operation("proposal apply", Approve, "destructive", '{"id": "P1", "approves": "..."}')


def is_enforced_by(client: types.Implementation | None) -> bool:
    """Any other client, or version, would run the tool unasked."""
    if client is None or client.name not in _ENFORCING:
        return False
    version = re.fullmatch(r"(\d{1,9})\.(\d{1,9})\.(\d{1,9})", client.version)
    return version is not None and tuple(map(int, version.groups())) >= _ENFORCING[client.name]


def definition() -> dict[str, Any]:
    return tools.definition(APPROVE) | {"_meta": {"anthropic/requiresUserInteraction": True}}


def with_account(shown: dict[str, Any]) -> dict[str, Any]:
    """The result of `proposal show`, with the text that the tool asks for."""
    account = account_of(shown)
    return shown | {"approves": account} if account else shown


def account_of(shown: Mapping[str, Any]) -> str | None:
    """None unless it is a waiver that can be approved in a prompt."""
    if "waiver" not in shown or shown["status"] != "pending" or shown["outdated"]:
        return None
    lines = [
        f"{shown['title']} ({shown['goal']})",
        *shown["diff"].split("\n")[2:],
        *filter(None, [shown["locked_tests"]]),
        *(test["name"] for test in shown["failing_tests"][:5]),
        f"The agent's reason: {one_line(shown['reason'], 300)}",
    ]
    account = printable("\n".join(lines))
    return account if len(account) <= _LONGEST else None


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.strip().split("\n")]
