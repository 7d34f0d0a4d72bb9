"""`brain harvest`: read, condense, propose, screen, review, file."""

from collections.abc import Sequence
from functools import partial, reduce
from typing import NamedTuple, NotRequired, TypedDict

from central_brain.core import clock, config
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.learning import models, queries, reports, review, runs
from central_brain.learning.harvest import batches, candidates, conversations, watermarks
from central_brain.learning.harvest.batches import Batch
from central_brain.learning.harvest.conversations import Conversation
from central_brain.ledger import registering
from central_brain.ledger.queries import locating
from central_brain.ledger.reading import Reader, reading
from central_brain.ledger.rules.proposal_change import EntryFields
from central_brain.ledger.transactions import transaction
from central_brain.workspace import git, places

_DAYS = 7


class NotRun(TypedDict):
    ok: bool
    input: NotRequired[reports.HarvestInput]
    skip_reason: str


class _Request(NamedTuple):
    batch: Batch
    topic: queries.Topic | None

    @property
    def text(self) -> str:
        return candidates.request(self.batch, self.topic)


class _Reply(NamedTuple):
    answer: candidates.Answer | None
    cost: models.Cost
    problem: str | None = None


def harvest(
    call: Call,
    *,
    days: int | None,
    project: str | None,
    all_projects: bool,
    session: str | None,
    since_last: bool,
    apply: bool,
    dry_digest: bool,
    no_model: bool,
    engine: str | None,
    model: str | None,
    background: bool,
) -> reports.SavedReport | reports.DryRun | NotRun:
    runs.refuse_agents_applying(call, apply)
    if config.switched_off(call.env):
        raise BrainError("refused", "BRAIN_OFF is set, so nothing is harvested.", "unset BRAIN_OFF")
    settings, since_last = config.load(call.home), since_last or background
    with watermarks.locked(call.home, wait=not background) as free:
        if not free:
            return {"ok": True, "skip_reason": "Another harvest is running."}
        marks = watermarks.Watermarks(call.home)
        since = (
            None
            if session and days is None
            else clock.now(days_ago=min(_DAYS if days is None else days, 18000))
        )
        if since and since_last and days is None:
            since = marks.floor or since
        with reading(call) as reader:
            read = conversations.select(
                reader, _root(reader, project, all_projects or bool(session)), session, since
            )
            if session and not read:
                raise BrainError(
                    "not_found", f"No conversation `{session}` can be read.", "brain history sessions"
                )
            unread = [marks.unread(each) for each in read] if since_last else read
            fresh = [batches.condense(each) for each in unread]
            requests = [_Request(batch, _topic(reader, batch.root)) for batch in batches.split(fresh)]
        given = _describe(fresh, requests, since)
        if no_model:
            requests = []
        if dry_digest:
            sent = [models.outgoing(candidates.SYSTEM, each.text, candidates.Answer) for each in requests]
            return {"ok": True, "input": given, "requests": sent}
        if background and given["characters"] < settings.harvest_min_characters:
            return {"ok": True, "input": given, "skip_reason": "There is not enough new text."}
        chosen = None if no_model else models.choose(call, engine, model)
        report = _run(
            call, chosen, read, unread, requests, given, apply or (background and settings.auto_apply)
        )
        if chosen and report["ok"]:
            marks.advance(read, since)
        return report


def _run(
    call: Call,
    engine: models.Engine | None,
    read: Sequence[Conversation],
    unread: Sequence[Conversation],
    requests: Sequence[_Request],
    given: reports.HarvestInput,
    apply: bool,
) -> reports.SavedReport:
    replies = _ask_all(call, engine, requests) if engine else []
    problems: list[str] = []
    found: list[review.Candidate] = []
    answered = [
        (request, reply.answer) for request, reply in zip(requests, replies, strict=True) if reply.answer
    ]
    for root in dict.fromkeys(each.root for each in read):
        project_id = _registered(call, root)
        proposed = list(
            candidates.of_signals([each for each in read if each.root == root], unread, project_id)
        )
        notes = []
        for request, answer in (pair for pair in answered if pair[0].batch.root == root):
            own = list(candidates.of_answer(answer, request.batch, project_id))
            if answer.entries and all(each.refused for each in own[: len(answer.entries)]):
                problems.append(f"An answer was unusable: {own[0].refused}")
            proposed += own
            if answer.topic:
                notes.append(candidates.of_topic(answer.topic, request.batch, project_id, request.topic))
        if engine and len(notes) > 1:
            notes, reply = _one_note(engine, notes)
            replies.append(reply)
        with reading(call) as reader:
            found += [candidates.screened(reader, root, each) for each in (*proposed, *notes)]
    problems += [reply.problem for reply in replies if reply.problem]
    cost = reduce(models.Cost.plus, (reply.cost for reply in replies), models.Cost())
    return runs.conclude(
        call, "harvest", engine, found, apply=apply, input=given, cost=cost, problems=problems
    )


def _one_note(engine: models.Engine, notes: list[review.Candidate]) -> tuple[list[review.Candidate], _Reply]:
    """Batches run side by side, so each note knows only its own. One more call joins them."""
    entries = [note.entry for note in notes if note.entry]
    parts = "\n\n".join(entry["text"] for entry in entries)
    reply = _ask(
        engine,
        f"Join these running notes, oldest first, into one `topic`. Give nothing else.\n\n{parts}",
    )
    if not (reply.answer and reply.answer.topic):
        return [], reply
    joined: EntryFields = {
        **entries[0],
        "text": reply.answer.topic,
        "source": "; ".join(entry["source"] or "" for entry in entries),
    }
    return [notes[0]._replace(entry=joined, sources=parts)], reply


def _ask_all(call: Call, engine: models.Engine, requests: Sequence[_Request]) -> list[_Reply]:
    replies: list[_Reply] = []
    with models.side_by_side() as pool:
        call.progress(f"Asking {engine.name}: 0 of {len(requests)} batches")
        for reply in pool.map(partial(_ask, engine), [request.text for request in requests]):
            replies.append(reply)
            call.progress(f"Asking {engine.name}: {len(replies)} of {len(requests)} batches")
    return replies


def _ask(engine: models.Engine, text: str) -> _Reply:
    try:
        return _Reply(*models.ask(engine, candidates.SYSTEM, text, candidates.Answer))
    except BrainError as error:
        return _Reply(
            None, error.cost if isinstance(error, models.Unreadable) else models.Cost(), error.message
        )


def _root(reader: Reader, project: str | None, everywhere: bool) -> str | None:
    if project:
        return queries.project_root(reader.db, reader.project_named(project)) or project
    if everywhere or not (reader.project_id or reader.place.inode):
        return None
    return queries.project_root(reader.db, reader.project_id) if reader.project_id else reader.place.root


def _topic(reader: Reader, root: str) -> queries.Topic | None:
    known = locating.project_at(reader.call.env, reader.db, places.locate(root))[1]
    return queries.current_topic(reader.db, known.id) if known else None


def _registered(call: Call, root: str) -> int | None:
    """A folder's conversations belong to a project of its own, so that they are not recalled everywhere."""
    if places.is_too_wide(call.env, root):
        return None
    with reading(call) as reader:
        place, known = locating.project_at(call.env, reader.db, places.locate(root))
    if known:
        return known.id
    first_commit = git.first_commit(call.env, root) if place.inode else None
    with transaction(call) as tx:
        return registering.register(tx, place, first_commit)


def _describe(
    fresh: Sequence[Conversation], requests: Sequence[_Request], since: str | None
) -> reports.HarvestInput:
    return {
        "since": since,
        "conversations": [each.id for each in fresh if each.messages],
        "messages": sum(len(each.messages) for each in fresh),
        "characters": sum(len(message.text) for each in fresh for message in each.messages),
        "batches": len(requests),
    }
