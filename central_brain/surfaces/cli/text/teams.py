"""How a shared project's sync stands."""

from collections.abc import Iterator
from typing import cast

from central_brain.surfaces.cli.text import lines
from central_brain.surfaces.cli.text.lines import Block, Record
from central_brain.team import status

_HELD = {
    "rule": "Rules that wait for you in `brain proposal list`",
    "waiting": "Records that wait for another",
}


def one(result: Record) -> Iterator[Block]:
    if not result["shared"]:
        yield lines.prose((f"{result['project'] or 'This folder'} is not shared.", "bold"))
        return
    yield lines.prose((status.in_words(cast(status.Summary, result)), "bold"))
    if "sent" in result:
        yield lines.prose(
            f"Sent {lines.counted(result['sent'], 'record')}, and received {result['received']}."
        )
    if result["problem"]:
        yield lines.prose(("The last sync failed. ", "red"), result["problem"])
    if result["trust_checks"]:
        yield lines.prose("Teammates' checks run here without being accepted.")
    yield from (
        lines.prose(f"{words}: {result['held'][key]}.") for key, words in _HELD.items() if result["held"][key]
    )
    if result["local_goals"]:
        yield lines.prose(f"Not shared, since they span other projects: {', '.join(result['local_goals'])}.")
    yield from lines.section(
        "Last sent", lines.columns([e["human"], e["sent_at"]] for e in result["members"])
    )
    for title, key in (("Conflicts", "conflicts"), ("Not merged", "problems")):
        yield from lines.section(title, (lines.prose(each["message"], indent=2) for each in result[key]))


def shared(result: Record) -> Iterator[Block]:
    if not result["dry_run"]:
        return one(result)
    verb = "be shared for the first time" if result["first"] else "join its team"
    heading = lines.prose((f"{result['project']} would {verb}, through {result['via']}.", "bold"))
    counts = lines.columns([str(count), table] for table, count in result["records"].items())
    return iter([heading, *lines.section("Records that would leave this machine", counts)])
