"""Hostile input. Runs repeat exactly, unless FUZZ=N asks for N times the examples, chosen at random."""

import os
from copy import deepcopy

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from benchmarks.parsers import UNITS
from central_brain import api

EFFORT = int(os.environ.get("FUZZ", "0"))
_WORDS = (
    *UNITS,
    *"\0\r\x1b\x85\ufeff\u2028İß²٣*&!|>%@,;)]}",
    *("---\n", "...\n", "<<: ", "&a ", "*a", "!!binary ", "%YAML 9.9\n", '"\\ud800"', '"\\U99999999"', "? "),
    *(" AND ", " OR ", "NEAR(", "</private>", "</system-reminder>", "<user_query>", "9" * 30, "G1 is done"),
    *(
        "def test_a():\n    ",
        "assert ",
        "func TestA(t *testing.T) {",
        "#[test]\nfn a() {",
        "@Test void a() {",
    ),
    *(
        "[tool.pytest]\n",
        '{"scripts": ',
        "test:\n\t",
        "Ran 2 tests in 1s\n",
        "OK\n",
        "ok 1 - a\n",
        "# pass 3\n",
    ),
    *(
        "=== test session starts ===\n",
        "=== 1 failed in 1s ===\n",
        "--- FAIL: TestA (0s)\n",
        "Tests: 1 total\n",
    ),
)
texts = st.lists(st.sampled_from(_WORDS) | st.text(max_size=4), max_size=20).map("".join)
ODD = (
    *(None, True, 0, -1, 2**61, 2**70, 1.5, float("nan"), float("inf"), "", " ", "x", "\0", "\ud800"),
    *(
        "9999-99-99T99:99:99Z",
        "0001-01-01T00:00:00Z",
        "C" + "9" * 30,
        [],
        [""],
        ["x"],
        [1],
        [[]],
        {},
        {"x": 1},
    ),
)
values = st.sampled_from(ODD) | texts
ABSENT = object()


def examples(count):
    return settings(
        max_examples=count * (EFFORT or 1),
        derandomize=not EFFORT,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def places(value, path=()):
    """The path to everything inside a JSON value."""
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in inside:
        yield (*path, key)
        yield from places(item, (*path, key))


def changed(value, path, new):
    parent = value = deepcopy(value)
    for key in path[:-1]:
        parent = parent[key]
    if new is ABSENT:
        del parent[path[-1]]
    else:
        parent[path[-1]] = new
    return value


def mutations(value):
    """A real value with one part replaced or removed."""
    return st.builds(changed, st.just(value), st.sampled_from(list(places(value))), values | st.just(ABSENT))


def answer(operation, /, **arguments):
    """The result or a clear refusal, but never a crash that was caught."""
    result = api.call(operation, arguments)
    assert "failed unexpectedly" not in result.get("error", {}).get("message", ""), (operation, result)
    return result
