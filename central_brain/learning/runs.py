"""The end of a harvest or a dream: review, file, apply and report."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar, cast

from central_brain.core import clock, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.text import title_of
from central_brain.history.rules import privacy
from central_brain.learning import models, reports
from central_brain.learning.review import Candidate, Review, Skipped, review
from central_brain.ledger.reading import reading
from central_brain.ledger.rules.proposal_change import EntryFields, FailureFields
from central_brain.ledger.schema import Entry
from central_brain.ledger.transactions import Transaction, transaction
from central_brain.memory.proposals import deciding, queue, run_reports

_Fields = TypeVar("_Fields", EntryFields, FailureFields)
_SKIPPED_FOR_STATUS: dict[str, Skipped] = {"pending": "held", "applied": "held", "purged": "forgotten"}


def refuse_agents_applying(call: Call, apply: bool) -> None:
    if apply and not call.is_owner:
        raise BrainError("refused", "Only the owner uses --apply. Without it, proposals wait in the queue.")


def conclude(
    call: Call,
    origin: reports.Origin,
    engine: models.Engine | None,
    candidates: Sequence[Candidate],
    *,
    apply: bool,
    input: reports.HarvestInput | reports.DreamInput,
    cost: models.Cost,
    problems: list[str],
) -> reports.SavedReport:
    candidates = _without_repeats(call, [_cleaned(candidate) for candidate in candidates])
    due = {at: each for at, each in enumerate(candidates) if not (each.refused or each.skipped)}
    if engine and due:
        call.progress(f"Reviewing proposals: {len(due)}")
        reviewed = review(engine, due)
    else:
        reviewed = Review(dict.fromkeys(due, (True, "It needed no model.")), models.Cost())
    if reviewed.failure or reviewed.unreadable:
        problems = [*problems, f"The reviewer failed: {reviewed.failure or 'a verdict was unreadable.'}"]
    rows = [_row(candidate, reviewed, at) for at, candidate in enumerate(candidates)]
    if kept := [(each, row) for each, row in zip(candidates, rows, strict=True) if row["verdict"] == "kept"]:
        with transaction(call) as tx:
            for candidate, row in kept:
                _file(tx, origin, candidate, row, apply)
    filed = [row["id"] for row in rows if row["id"]]
    applied = filed if apply else []
    report: reports.Report = {
        "kind": origin,
        "created_at": clock.now(),
        "ok": not problems,
        "engine": engine.name if engine else None,
        "refuter": "absent" if reviewed.failure else "present" if engine and due else "not_needed",
        "input": input,
        "proposals": rows,
        "counts": dict(Counter(row["verdict"] for row in rows)),
        "applied": applied,
        "cost": cost.plus(reviewed.cost).reported(),
        "undo": [shell.brain("proposal undo", label) for label in reversed(applied)],
        "problems": problems,
    }
    return {
        **report,
        "report": run_reports.save(call.home, origin, report),
        "next": "brain proposal list" if filed and not apply else None,
    }


def _cleaned(candidate: Candidate) -> Candidate:
    """A model's words are masked like anyone's."""
    return candidate._replace(
        entry=_safe_fields(candidate.entry) if candidate.entry else None,
        failure=_safe_fields(candidate.failure) if candidate.failure else None,
        reason=_safe(candidate.reason),
    )


def _safe_fields(fields: _Fields) -> _Fields:
    return cast(
        _Fields, {key: _safe(value) if isinstance(value, str) else value for key, value in fields.items()}
    )


def _safe(text: str) -> str:
    return privacy.clean(text.replace("\0", ""))


def _without_repeats(call: Call, candidates: list[Candidate]) -> list[Candidate]:
    """What was proposed before is not paid for again."""
    with reading(call) as reader:
        before = [queue.status_of(reader, each.key) if each.key else None for each in candidates]
    return [
        each._replace(skipped=each.skipped or _SKIPPED_FOR_STATUS.get(status, "rejected")) if status else each
        for each, status in zip(candidates, before, strict=True)
    ]


def _row(candidate: Candidate, reviewed: Review, position: int) -> reports.Proposed:
    verdict: reports.Verdict
    if candidate.refused or candidate.skipped:
        verdict, reason = (
            "rejected" if candidate.refused else "skipped",
            candidate.refused or candidate.skipped,
        )
    elif reviewed.failure:
        verdict, reason = "unreviewed", "The reviewer was absent."
    else:
        keep, reason = reviewed.verdicts[position]
        verdict = "kept" if keep else "rejected"
    title = (candidate.entry and candidate.entry.get("title")) or title_of(candidate.text or candidate.reason)
    # What the owner forgot is not written down again.
    shown = "" if candidate.skipped == "forgotten" else title
    return {
        "id": None,
        "kind": candidate.kind,
        "title": shown,
        "verdict": verdict,
        "reason": _safe(reason or ""),
    }


def _file(
    tx: Transaction, origin: reports.Origin, candidate: Candidate, row: reports.Proposed, apply: bool
) -> None:
    """Queue it, and give `row` the proposal's id or the reason why it has none."""
    replaces = [tx.get(Entry, number) for number in candidate.replaces]
    if gone := [entry for entry in replaces if entry.status != "active"]:
        row["verdict"], row["reason"] = "rejected", f"K{gone[0].id} is now {gone[0].status}."
        return
    proposal = queue.file(
        tx,
        candidate.kind,
        candidate.reason,
        origin=origin,
        project_id=candidate.project_id,
        replaces=replaces,
        entry=candidate.entry,
        failure=candidate.failure,
        key=candidate.key,
    )
    if proposal is None:
        row["verdict"], row["reason"] = "skipped", "held"
        return
    row["id"] = f"P{proposal.id}"
    if apply:
        deciding.carry_out(tx, proposal)
