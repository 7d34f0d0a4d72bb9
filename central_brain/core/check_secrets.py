"""Secrets in a check or its `expect`. A mask would change what it does, so it runs as written or never."""

from central_brain.core.errors import BrainError
from central_brain.core.text import MASK

WAS_MASKED = (
    f"holds `{MASK}`, so it is not what was first written, and Brain never runs it. Put the real value back, "
    "or name it by a variable. To match that very word, write it with a backslash before each bracket"
)


def was_masked(*texts: str | None) -> bool:
    return any(text and MASK in text for text in texts)


def require_storable(field: str, text: str) -> None:
    from central_brain.core.masking import holds_vendor_secret  # Hooks ask only `was_masked`.

    if holds_vendor_secret(text):
        message = (
            f"`{field}` holds a vendor's token or a private key, which the ledger does not store. Put it in "
            "an environment variable or a file, and have the check name that, as in `$API_TOKEN`."
        )
        raise BrainError("invalid_input", message)
    if was_masked(text):
        raise BrainError("invalid_input", f"`{field}` {WAS_MASKED}.")
