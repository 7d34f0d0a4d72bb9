"""Put Brain through faults, each in a scratch home. Prints one line of JSON for each scenario."""

import argparse
import json
import os
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests.conftest import HOST_VARIABLES
from tests.stress import damage, kills, machine, writers
from tests.stress.world import Size, Unavailable, World, brain
from tests.support import configure

SCENARIOS = {each.__name__: each for part in (writers, kills, machine, damage) for each in part.SCENARIOS}
SIZES = {
    "short": Size(writers=2, seconds=0, kills=2, records=2, rounds=1),
    "medium": Size(writers=8, seconds=5, kills=12, records=12, rounds=5),
    "full": Size(writers=32, seconds=60, kills=34, records=60, rounds=12),
}


def move_into(scratch):
    for name in [name for name in os.environ if name.startswith(HOST_VARIABLES)]:
        del os.environ[name]
    for name in ("home", "work"):
        Path(scratch, name).mkdir()
    os.environ.update(HOME=f"{scratch}/home", BRAIN_HOME=f"{scratch}/home/.central-brain")
    os.environ.update(BRAIN_HUMAN="owner", HF_HUB_OFFLINE="1")
    os.chdir(f"{scratch}/work")


def outcome(name, size, seed):
    try:
        return {"status": "passed", **SCENARIOS[name](World(size, seed))}
    except Unavailable as reason:
        return {"status": "skipped", "reason": str(reason)}
    except Exception:
        return {"status": "failed", "reason": traceback.format_exc()}


def isolated(name, size, seed):
    """A scenario may change its process's mounts, limits and clock, so it gets a fork."""
    with tempfile.TemporaryDirectory(prefix="brain-stress-") as scratch:
        reader, writer = os.pipe()
        if not (child := os.fork()):
            try:
                move_into(scratch)
                with open(writer, "w") as pipe:
                    json.dump(outcome(name, size, seed), pipe)
            finally:
                os._exit(0)
        os.close(writer)
        with open(reader) as pipe:
            answer = pipe.read()
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return json.loads(answer) if answer else {"status": "failed", "reason": f"It died with status {status}."}


def warm_up():
    """Pay for imports and compiled statements once, not once in each fork."""
    with tempfile.TemporaryDirectory(prefix="brain-stress-") as scratch:
        move_into(scratch)
        world = World(SIZES["short"], 0)
        world.fill()
        world.converse("talk", 1)
        brain("history record")
        world.assert_whole()
        if any(kills.MODEL.glob("onnx/*.onnx")):
            configure(f'embedding_model = "{kills.MODEL}"')
            brain("doctor")
        os.chdir(os.sep)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=SIZES, default="full")
    parser.add_argument("--seed", type=int, default=int.from_bytes(os.urandom(3)))
    parser.add_argument("--only", default="", help="part of a scenario's name")
    options = parser.parse_args()
    if not (names := [name for name in SCENARIOS if options.only in name]):
        parser.error(f"no scenario's name contains {options.only}")
    warm_up()
    failed = False
    for name in names:
        started = time.monotonic()
        result = isolated(name, SIZES[options.size], options.seed)
        seconds = round(time.monotonic() - started, 1)
        print(json.dumps({"scenario": name, **result, "seed": options.seed, "seconds": seconds}), flush=True)
        if result["status"] == "failed":
            failed = True
            print(result["reason"], file=sys.stderr)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
