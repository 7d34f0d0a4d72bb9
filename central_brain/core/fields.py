"""Fields that several operations share."""

import re
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from central_brain.core.declare import Request, option, positional
from central_brain.core.inputs import Count, GoalId, Text

AMENDING = "Why; needed after lock."
NOT_EMPTY = Field(min_length=1)
Host = Literal["claude", "codex", "cursor"]
Method = Literal["test", "command", "api", "inspection", "manual"]
Verdict = Literal["verified", "partial", "failed"]


def _instant(direction: int, time_of_day: str, text: str) -> str:
    """In UTC. A span counts from now in `direction`, and a bare date is taken at `time_of_day`."""
    try:
        if span := re.fullmatch(r"(\d{1,4}) ?(h|d|w)(?:ours?|ays?|eeks?)?", text.lower()):
            hours = direction * int(span[1]) * {"h": 1, "d": 24, "w": 168}[span[2]]
            moment = datetime.now(UTC) + timedelta(hours=hours)
        else:
            moment = datetime.fromisoformat(
                f"{text}T{time_of_day}" if len(text) == len("2027-01-31") else text
            )
        in_utc = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, OverflowError) as error:
        raise ValueError(
            "must be a date such as 2027-01-31, an ISO 8601 time, or a span such as 30d"
        ) from error
    return in_utc.isoformat(timespec="seconds") + "Z"


Expiry = Annotated[Text, AfterValidator(partial(_instant, 1, "23:59:59"))]
Since = Annotated[Text, AfterValidator(partial(_instant, -1, "00:00:00"))]
Until = Annotated[Text, AfterValidator(partial(_instant, -1, "23:59:59"))]


class OfGoal(Request):
    goal: GoalId | None = positional("Default: current goal.", None)


class InGoal(Request):
    goal: GoalId | None = option("Default: current goal.", short="-g")


class Page(Request):
    limit: Count = option("Rows to return.", 50)
    offset: Count = option("Rows to skip.", 0)


class ScopedPage(Page):
    project: Text | None = option("Default: this project.")
    all_projects: bool = option("Every project.", False)


class AsksModel(Request):
    engine: Host | None = option("The CLI to ask. Default: the first installed.")
    model: Text | None = option("Default: that CLI's own.")
