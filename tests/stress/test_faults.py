"""The scenarios of `make stress`, short and seeded. One fresh process runs them, because they fork."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.stress.run import SCENARIOS


@pytest.fixture(scope="module")
def results(request):
    with suppress(pytest.skip.Exception):  # Only one scenario needs the model, and it says so itself.
        request.getfixturevalue("downloaded_models")
    command = [sys.executable, "-m", "tests.stress.run", "--size", "short", "--seed", "1"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    found = {result["scenario"]: result for result in map(json.loads, done.stdout.splitlines())}
    assert found.keys() == SCENARIOS.keys(), done.stderr
    return found


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_under_faults(results, scenario):
    result = results[scenario]
    if result["status"] == "skipped":
        pytest.skip(result["reason"])
    assert result["status"] == "passed", result["reason"]
