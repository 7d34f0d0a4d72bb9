"""Short ways to bring a goal to a given point."""

from tests.support import contract

OUTPUT = "1 passed in 0.02s"
TWO_CRITERIA = [
    {"claim": "The 101st request in a minute gets 429", "verify": "test"},
    {"claim": "The README states the limit", "verify": "inspection"},
]


def start(brain, **changes):
    return brain("goal create", **contract(**changes), start=True)["id"]


def verify(brain, criterion="C1", verdict="verified", **changes):
    return brain(
        "verify add", criterion=criterion, verdict=verdict, **{"type": "test", "actual": OUTPUT, **changes}
    )


def finish(brain, *ids):
    return brain("work done", ids=list(ids), result="Implemented.")


def ready_to_complete(brain, **changes):
    goal = start(brain, **changes)
    finish(brain, *[unit["id"] for unit in brain("goal show", goal=goal)["work"]])
    verify(brain)
    return goal


def found(result):
    """The findings of a converge result or an error, as (kind, severity, subject)."""
    return {(finding["kind"], finding["severity"], finding["subject"]) for finding in result["findings"]}


def blockers(result):
    return {kind for kind, severity, _ in found(result) if severity in ("CRITICAL", "HIGH")}


def ids(result):
    return [item["id"] for item in result["items"]]


def refused(brain, operation, /, **arguments):
    """The error of a call, having checked that it names a next command and left no trace in the log."""
    before = brain("log", all_projects=True)["total"]
    error = brain.error(operation, **arguments)
    assert error["fix"], error
    assert brain("log", all_projects=True)["total"] == before
    return error


def only_filed(brain, operation, /, **arguments):
    """The proposal that a refusal names, having checked that filing it was all that the call did."""
    goal, before = brain("goal show"), brain("log", all_projects=True)["total"]
    error, log = brain.error(operation, **arguments), brain("log", all_projects=True)
    (event,) = log["items"][: log["total"] - before]
    assert (error["code"], event["kind"], brain("goal show")) == ("refused", "proposal.filed", goal)
    assert event["subject"] in error["message"]
    assert error["fix"] == f"brain proposal show {event['subject']}"
    return event["subject"]
