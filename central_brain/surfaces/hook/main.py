"""The hook's entry: whatever happens, it ends soon, with exit status 0 and valid output or none."""

import json
import os
import signal
import sys
from contextlib import suppress
from typing import Any, Literal

from central_brain.conversation import injections
from central_brain.surfaces.hook import events
from central_brain.surfaces.hook.payloads import Event

_PAYLOAD_BYTES = 16 * 1024 * 1024
_ENDINGS = ("Stop", "PreCompact", "SessionEnd")


def run(*, record: bool = False, harvest: bool = False) -> int:
    name, event = "unknown", None
    try:
        signal.signal(signal.SIGALRM, events.out_of_time)
        with events.deadline(events.SECONDS):
            raw = sys.stdin.buffer.read(_PAYLOAD_BYTES)
            if injections.switched_off():
                return 0
            event = Event(raw)
            name = event.name or name
            output = _probe(event) if name == "BrainDoctor" else events.handle(event)
        _answer(output)
    except BaseException as error:
        events.log("error", name, events.cause(error))
        if event and name == "Stop":
            _say_unchecked(event, error)
    if event and name in _ENDINGS and record:
        _start(event, "Recording")
    if event and name == "SessionEnd" and harvest:
        _start(event, "Harvest")
    return 0


def _answer(output: events.Output) -> None:
    if output:
        os.write(1, json.dumps(output).encode() + b"\n")


def _say_unchecked(event: Event, error: BaseException) -> None:
    """A silent gate would read as a proved goal."""
    with suppress(BaseException), events.deadline(events.SECONDS):
        from central_brain.surfaces.hook import stop

        _answer(stop.failed(event, error))


def _start(event: Event, job: Literal["Recording", "Harvest"]) -> None:
    """Apart from the answer, so that neither can cost the other."""
    try:
        with events.deadline(events.SECONDS):
            from central_brain.surfaces.hook import capture

            {"Recording": capture.record, "Harvest": capture.harvest}[job](event)
    except BaseException as error:
        events.log("error", event.name, f"{job} did not start: {events.cause(error)}")


def _probe(event: Event) -> dict[str, Any]:
    from central_brain.core import home

    with suppress(events.OutOfTime):
        try:
            with injections.looking_from(event.cwd, events.LOCK_SECONDS) as seen:
                if seen:
                    injections.at_start(*seen, event.agent)
            return {"ok": True, "ledger": home.ledger_path()}
        except Exception as error:
            return {"ok": False, "problem": events.cause(error)}
    return {"ok": False, "problem": "It ran out of time."}
