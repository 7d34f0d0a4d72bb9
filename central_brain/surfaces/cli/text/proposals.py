"""Proposals as text."""

from collections.abc import Iterator

from central_brain.core import authors, shell
from central_brain.core.text import one_line
from central_brain.surfaces import caller
from central_brain.surfaces.cli.text import checks, lines
from central_brain.surfaces.cli.text.lines import BLANK, Block, Record


def listing(result: Record) -> Iterator[Block]:
    rows = (
        [
            (each["id"], "bold"),
            lines.state(each["status"]),
            each["kind"],
            lines.text(
                one_line(each["title"]), (f"\n{_asker(each)}: {one_line(each['reason'], 200)}", "dim")
            ),
        ]
        for each in result["items"]
    )
    yield from lines.columns(rows, indent=0)
    yield from lines.total(result)


def one(proposal: Record) -> Iterator[Block]:
    name, status = proposal["id"], proposal["status"]
    yield lines.prose(
        (f"{name}  {one_line(proposal['title'])}  ", "bold"),
        lines.state(status),
        (f"  {proposal['ref']}", "dim"),
    )
    where = proposal.get("goal") or proposal["project"] or "global memory"
    yield lines.prose((f"{proposal['kind'].capitalize()} for {where}, {proposal['created_at']}", "dim"))
    yield from lines.section(f"{_asker(proposal)} says", [lines.prose(proposal["reason"], indent=2)])
    yield from lines.section("Change", lines.diff("\n".join(proposal["diff"].split("\n")[2:]), 2))
    if words := proposal.get("locked_tests"):
        failing = checks.failing_tests(proposal["failing_tests"], 2)
        yield from lines.section("Locked tests", [lines.prose(words, indent=2), *failing])
    yield BLANK
    if proposal.get("outdated"):
        yield lines.prose(("Out of date: ", "bold yellow"), f"{proposal['outdated']}.")
    elif status == "pending":
        if proposal.get("in_force"):
            yield lines.prose(
                "This is in force already. Applying it records your approval, and clears its doubts."
            )
        yield lines.text("To decline: ", shell.brain("proposal reject", name))


def decided(result: Record) -> Iterator[Block]:
    rows = (
        [
            (each["id"], "bold"),
            lines.state(each["status"]),
            lines.text(one_line(each["title"]), (_effect(each), "dim")),
        ]
        for each in result["items"]
    )
    yield from lines.columns(rows, indent=0)


def _effect(applied: Record) -> str:
    if applied.get("assurance"):
        return f"\n{applied['goal']} is {applied['assurance']}."
    made = applied.get("entry") or applied.get("failure")
    return f" ({made})" if made else ""


def _asker(proposal: Record) -> str:
    human, agent = proposal["human"], proposal["agent"]
    return one_line(authors.other(caller.human(), human, agent) or agent or human, 130)
