"""Dates, lists and text as people and other tools write them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

_DAYS = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%Y-%m-%d")
_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_ZONES = ("", " %z", "%z")


def text(value: object) -> str | None:
    """A value as text, or None if it is unset."""
    if isinstance(value, list):
        value = ", ".join(filter(None, map(text, value)))
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    return None if value is None else str(value).strip() or None


def items(value: object, separator: str = ",") -> list[str]:
    """A list, also where it was written as one string."""
    parts = value if isinstance(value, list) else re.split(separator, text(value) or "")
    return list(dict.fromkeys(filter(None, map(text, parts))))


def globs(value: object) -> list[str]:
    """A comma between braces belongs to its glob."""
    return items(value, r",(?![^{}]{0,200}\})")


def tags(value: object) -> list[str]:
    separator = "[,;]" if re.search("[,;]", str(value)) else r"\s+"
    return items([tag.lstrip("#") for tag in items(value, separator)])


def sections(body: object, parts: Mapping[str, object]) -> str:
    """The body, followed by each part that is set, under its label."""
    labelled = [f"{label}: {text(value)}" for label, value in parts.items() if text(value)]
    return "\n\n".join(filter(None, [text(body), *labelled]))


def time(value: object, *, end_of_day: bool = False) -> str | None:
    """The ledger's form of a time, which is UTC unless it names a zone. Raises ValueError."""
    written = text(value)
    if written is None:
        return None
    try:
        moment = _moment(written.strip("[]"))
        if end_of_day and ":" not in written and moment == datetime(moment.year, moment.month, moment.day):
            moment = moment.replace(hour=23, minute=59, second=59)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment
    except (ValueError, OverflowError, OSError):
        raise ValueError("is not a clear date. Write it as YYYY-MM-DD") from None
    return moment.replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def day_in(text: str) -> str | None:
    """The date of a text that may say more, such as `Accepted (2026-03-14)` or `20260314-cache`."""
    inside = re.search(r"(?<!\d)((?:19|20)\d\d)(-?)(\d\d)\2(\d\d)(?!\d)", text)
    for written in filter(None, [re.sub(r"\(.*", "", text), inside and inside.expand(r"\1-\3-\4")]):
        with suppress(ValueError):
            # A bare number would be read as seconds.
            if re.search(r"(?<!\d)\d{4}(?!\d)", written):
                return time(written)
    return None


def _moment(written: str) -> datetime:
    if re.fullmatch(r"\d{9,13}(\.\d+)?", written):
        return datetime.fromtimestamp(float(written) / (1000 if float(written) > 1e11 else 1), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(written)
    plain = _plain(written)
    for pattern in (day + clock + zone for day in _DAYS for clock in _CLOCKS for zone in _ZONES):
        with suppress(ValueError):
            return datetime.strptime(plain, pattern)
    return parsedate_to_datetime(written)


def _plain(written: str) -> str:
    """Without weekday, ordinals and commas, and with a numeric date in year, month, day order."""
    written = re.sub(
        r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b|,|\bat\b", " ", written
    )
    written = re.sub(r"(?i)(?<=\d)t(?=\d)", " ", " ".join(written.split()))
    written = re.sub(r"(?i) ?(UTC|GMT|Z)$", " +0000", written)
    written = re.sub(r"^(\d\d?)-([A-Za-z]+)-", r"\1 \2 ", written)
    written = re.sub(r"^(\d{4})[/.年](\d\d?)[/.月](\d\d?)日?", r"\1-\2-\3", written)
    if found := re.match(r"(\d\d?)([/.-])(\d\d?)\2(\d{4})", written):
        day, month = int(found[1]), int(found[3])
        if month > 12:
            day, month = month, day
        elif day <= 12 and day != month and found[2] != ".":
            raise ValueError("The day and the month could be either way round.")
        return f"{found[4]}-{month}-{day}{written[found.end() :]}"
    return written
