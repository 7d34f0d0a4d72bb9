"""Showing stored text to a person without letting it steer their terminal."""

# Control characters other than tab and newline, and those that reverse the direction of text.
_CODES = (
    *range(0x09),
    *range(0x0B, 0x20),
    *range(0x7F, 0xA0),
    *range(0x202A, 0x202F),
    *range(0x2066, 0x206A),
)
_VISIBLE = {code: f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}" for code in _CODES}


def printable(text: str) -> str:
    return text.replace("\r\n", "\n").translate(_VISIBLE)
