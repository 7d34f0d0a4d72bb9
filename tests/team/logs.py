"""Made-up batches, and reading a remote's log to its end."""

import json

from central_brain.team.remotes.interface import Batch, Line


def batch(name, records=1, padding=0):
    lines = [
        Line(f"entries/{name}-{number}", json.dumps({"of": name, "number": number, "text": "x" * padding}))
        for number in range(records)
    ]
    return Batch(json.dumps({"name": name}), lines)


def everything(remote, after=None):
    found = []
    while True:
        page = remote.read(found[-1].position if found else after)
        found += page.batches
        if not page.has_more:
            return found


def names(batches):
    return [None if each.problem else json.loads(each.about)["name"] for each in batches]
