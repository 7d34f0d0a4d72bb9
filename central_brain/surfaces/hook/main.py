"""The hook's entry: whatever happens, it ends soon, with exit status 0 and valid output or none."""

import json
import os
import sys
from contextlib import suppress
from typing import Literal

from central_brain.conversation import injections
from central_brain.core import config
from central_brain.surfaces import caller
from central_brain.surfaces.hook import events, faults
from central_brain.surfaces.hook.payloads import Event, Output

_PAYLOAD_BYTES = 16 * 1024 * 1024
_ENDINGS = ("Stop", "PreCompact", "SessionEnd")


def run(*, record: bool = False, harvest: bool = False) -> int:
    name, event, home = "unknown", None, None
    try:
        home = caller.current_home()
        faults.enforce_deadlines()
        with faults.deadline(faults.SECONDS):
            raw = sys.stdin.buffer.read(_PAYLOAD_BYTES)
            if config.switched_off(os.environ):
                return 0
            event = Event(raw, home)
            name = event.name or name
            if name == "SessionStart" and config.team(os.environ):
                _start(event, "Joining")
            output = _probe(event) if name == "BrainDoctor" else events.handle(event)
            output = output or event.context(event.warning)
        _answer(output)
    except BaseException as error:
        if home:
            faults.log(home, "error", name, faults.cause(error))
        if event and name == "Stop":
            _say_unchecked(event, error)
    if event and event.is_heard and name in events.BEGINNINGS:
        _start(event, "The capture")
    is_last = name in ("Stop", "SessionEnd") and config.team(os.environ)
    if event and (event.shared or (is_last and event.is_heard)):
        _start(event, "The sync")
    if event and name in _ENDINGS and record:
        _start(event, "Recording")
    if event and name == "SessionEnd" and harvest:
        _start(event, "Harvest")
    return 0


def _answer(output: Output) -> None:
    if output:
        os.write(1, json.dumps(output).encode() + b"\n")


def _say_unchecked(event: Event, error: BaseException) -> None:
    """A silent gate would read as a proved goal."""
    with suppress(BaseException), faults.deadline(faults.SECONDS):
        from central_brain.surfaces.hook import stop

        _answer(stop.failed(event, error))


def _start(event: Event, job: Literal["The capture", "Recording", "Harvest", "Joining", "The sync"]) -> None:
    """Apart from the answer, so that neither can cost the other."""
    try:
        with faults.deadline(faults.SECONDS):
            if job == "The capture":
                from central_brain.surfaces.hook import start

                start.note(event)
            elif job in ("Joining", "The sync"):
                from central_brain.surfaces.hook import syncing

                {"Joining": syncing.join, "The sync": syncing.start}[job](event)
            else:
                from central_brain.surfaces.hook import capture

                {"Recording": capture.record, "Harvest": capture.harvest}[job](event)
    except BaseException as error:
        faults.log(event.home, "error", event.name, f"{job} did not start: {faults.cause(error)}")


def _probe(event: Event) -> Output:

    with suppress(faults.OutOfTime):
        try:
            with injections.looking_from(event.call(), faults.LOCK_SECONDS) as seen:
                if seen:
                    injections.at_start(seen)
            return {"ok": True, "ledger": event.home.ledger}
        except Exception as error:
            return {"ok": False, "problem": faults.cause(error)}
    return {"ok": False, "problem": "It ran out of time."}
