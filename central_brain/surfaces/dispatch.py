"""The one way from raw arguments to a handler and back, shared by every surface."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

from central_brain.core import check_secrets, config, logs, shell
from central_brain.core.call import Call
from central_brain.core.declare import Operation, placement_of
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.core.inputs import Input, validate
from central_brain.core.masking import holds_vendor_secret, mask
from central_brain.core.text import encodable
from central_brain.ledger import driver
from central_brain.surfaces import ref_arguments

_MESSAGE_CHARACTERS = 4000
_NEVER_SYNCING = (
    "team",
    "check",
    "setup",
    "install",
    "uninstall",
    "doctor",
    "backup",
    "restore",
    "migrate",
    "demo",
)


def run(operation: Operation, arguments: dict[str, Any], call: Call) -> dict[str, Any]:
    """The operation's result, or the error object. Only an interrupt is raised."""
    try:
        with _in_a_container(operation, call) if config.team(call.env) else nullcontext():
            result = _perform(operation, arguments, call)
    except (Exception, SystemExit) as error:
        result = error_result(call.home, error, operation.name)
    if call.notices:
        result["notices"] = list(call.notices)
    return result


def error_result(home: Home, error: BaseException, name: str) -> dict[str, Any]:
    """Any failure of the named operation as the error object, with nothing secret or huge in it."""
    known = _explain(home, error, name)
    findings = [finding._replace(message=_safe(finding.message)) for finding in known.findings]
    # A command that was masked or cut would not run as printed.
    is_fit = known.fix and len(known.fix) <= _MESSAGE_CHARACTERS and not holds_vendor_secret(known.fix)
    fix = encodable(known.fix) if is_fit else shell.brain(name, help=True)
    return BrainError(known.code, _safe(known.message), fix, findings).as_result()


@contextmanager
def _in_a_container(operation: Operation, call: Call) -> Iterator[None]:
    """It may have no hooks, and may end after any command. So a command joins first, and sends its writes."""
    from central_brain.surfaces import background_sync

    if operation.name.split()[0] in _NEVER_SYNCING:
        yield
        return
    with suppress(BrainError, driver.Error, OSError):  # The command itself names what is wrong.
        call.notices.extend([] if background_sync.join(call) else [background_sync.NOT_JOINED])
    try:
        yield
    finally:
        is_sent = operation.effect == "read"
        with suppress(BrainError, driver.Error, OSError):
            is_sent = is_sent or background_sync.send_before_the_end(call)
        call.notices.extend([] if is_sent else [background_sync.NOT_SENT])


def _perform(operation: Operation, arguments: dict[str, Any], call: Call) -> dict[str, Any]:
    given = validate(operation.input, arguments)
    if call.server:
        _refuse_command_line_fields(given)
    if getattr(given, "project", None) and getattr(given, "all_projects", False):
        raise BrainError("invalid_input", "Give one project or all of them, not both.")
    ref_arguments.resolve(given, call, may_sync=operation.effect != "read")
    if operation.effect == "read":
        return dict(given.perform(call))
    masks: list[int] = []
    _mask_fields(given, masks)
    result: dict[str, Any] = dict(given.perform(call))
    return result | {"masked": result.get("masked", 0) + sum(masks)}


def _refuse_command_line_fields(given: Input) -> None:
    refused = [
        f"`{name}`"
        for name, field in type(given).model_fields.items()
        if name in given.model_fields_set and not placement_of(field).over_mcp
    ]
    if refused:
        raise BrainError("invalid_input", f"{', '.join(refused)} can be given only on the command line.")


def _mask_fields(given: Input, masks: list[int]) -> None:
    """Mask every text that a write could store, and add each one's count to `masks`."""
    for name, field in type(given).model_fields.items():
        value, placement = getattr(given, name), placement_of(field)
        if placement.verbatim and value:
            check_secrets.require_storable(name, value)
        elif not placement.path:
            setattr(given, name, _masked(value, masks))


def _masked(value: object, masks: list[int]) -> object:
    if isinstance(value, Input):
        _mask_fields(value, masks)
    elif isinstance(value, list):
        return [_masked(item, masks) for item in value]
    elif isinstance(value, str):
        value, count = mask(value)
        masks.append(count)
    return value


def _explain(home: Home, error: BaseException, name: str) -> BrainError:
    # The ORM wraps the driver's error and keeps it as `orig`.
    cause = getattr(error, "orig", None) or error
    if isinstance(cause, BrainError):
        return cause
    if isinstance(cause, driver.Error):
        return driver.explain(cause, home.ledger)
    if isinstance(cause, OSError):
        subject = cause.filename or "A file"
        return BrainError("storage", f"{subject} cannot be used: {cause.strerror or cause}.", "brain doctor")
    message = f"`brain {name}` failed unexpectedly ({type(cause).__name__})."
    with suppress(OSError):
        message += f" The details are in {_log(home, error, name)}."
    return BrainError("unavailable", message, "brain doctor")


def _log(home: Home, error: BaseException, name: str) -> str:
    import traceback

    return logs.append(home, "errors.log", f"{name}\n{''.join(traceback.format_exception(error))}")


def _safe(text: str) -> str:
    text = encodable(mask(text)[0])
    if len(text) <= _MESSAGE_CHARACTERS:
        return text
    half = _MESSAGE_CHARACTERS // 2
    return f"{text[:half]} ... {text[-half:]}"
