"""Short ways to write, age and list entries."""

import os
from contextlib import contextmanager
from importlib.util import find_spec
from unittest.mock import patch

from central_brain.core import clock
from tests.support import sql


@contextmanager
def agent(name="codex"):
    with patch.dict(os.environ, BRAIN_AGENT=name):
        yield


def add(brain, text, **options):
    return brain("knowledge add", text=text, **options)["id"]


def show(brain, entry):
    return brain("knowledge show", id=entry)


def listed(brain, **options):
    return sorted(item["id"] for item in brain("knowledge list", **options)["items"])


def searched(brain, query):
    return [item["id"] for item in brain("search", query=query)["items"]]


def age(table, days):
    sql(f"UPDATE {table} SET created_at = ?", clock.now(days_ago=days))


def expire(entry):
    sql("UPDATE entries SET expires_at = ? WHERE id = ?", clock.now(days_ago=1), int(entry[1:]))


def earn(brain, entry, times=1):
    """Credit an entry through standalone units."""
    for _ in range(times):
        unit = brain("work create", title="A chore", standalone=True)["id"]
        brain("work done", ids=[unit], result="Done.", used=[entry])


# Where ONNX Runtime has no wheel, installing it comes before any model.
HAS_RUNTIME = find_spec("onnxruntime") is not None
CURE_FOR_NO_MODEL = "brain embed reindex" if HAS_RUNTIME else "pip install"
