"""Several ledgers that begin alike, work apart and exchange exports."""

import json
from pathlib import Path

from central_brain.ledger import edits
from tests.support import Brain, sql

brain = Brain()


class Ledgers:
    def __init__(self, machine):
        self.on = machine

    def do(self, name, operation, time="09:00", /, **arguments):
        with self.on(name, time):
            return brain(operation, **arguments)

    def export(self, name, *, released=False):
        """With `released`, as a release that knows nothing of single edits would write it."""
        with self.on(name) as path:
            brain("export", path=path)
        if released:
            lines = [json.loads(line) for line in Path(path).read_text().splitlines()]
            lines = [{key: value for key, value in line.items() if key != "edits"} for line in lines]
            Path(path).write_text("".join(f"{json.dumps(line)}\n" for line in lines))
        return path

    def take(self, name, path, **options):
        result = self.do(name, "import", path=path, **options)
        assert (result["problems"], result["skipped"]) == ([], 0)
        return result

    def send(self, source, target, **options):
        return self.take(target, self.export(source), **options)

    def swap(self, *, released=False):
        """A and B both export, and then both import. Each one's conflicts."""
        from_a, from_b = (self.export(name, released=released) for name in "ab")
        return [self.take(name, path)["conflicts"] for name, path in (("a", from_b), ("b", from_a))]

    def forget_edits(self, *names):
        """Leave the ledgers as a migration leaves one whose edits were all made before it."""
        for name in names:
            for table in edits.FIELDS:
                self.sql(name, f"UPDATE {table} SET edits = NULL")

    def sql(self, name, query):
        with self.on(name):
            return sql(query)

    def agreed(self, query):
        ours, theirs = (self.sql(name, query) for name in "ab")
        assert ours == theirs
        return ours


def lost(conflicts):
    return [(each["field"], each["value"]) for conflict in conflicts for each in conflict["lost"]]
