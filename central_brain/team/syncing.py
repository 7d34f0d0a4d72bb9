"""One sync: take in what the remote has, then append what it lacks.

The ledger notes a batch as read in the transaction that merges it, and changes as sent only once it has read
up to them. So a sync can be killed at any point. No transaction is open while the remote is asked.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import cached_property, partial

from central_brain.core import shell, side_files
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.masking import mask
from central_brain.core.text import encodable, some
from central_brain.exchange import short_writes
from central_brain.ledger.reading import reading
from central_brain.ledger.schema import Share
from central_brain.ledger.transactions import Transaction, transaction
from central_brain.memory.entries import purging
from central_brain.team import arrivals, checks, connecting, holding, queries, receiving, sending, wire
from central_brain.team.remotes.interface import (
    BATCH_BYTES,
    Batch,
    ReadOnly,
    Remote,
    Rewritten,
    Stored,
    Unavailable,
)

_MOST_REWRITES = 3
_MOST_MEMBERS = 500


class Sync:
    def __init__(self, call: Call, share: queries.Share) -> None:
        self.call, self.share = call, share
        self.position = share.position
        self.receipts = receiving.Receipts()
        self.sent = 0
        self._has_news = False
        self._too_large: dict[int, str] = {}

    @cached_property
    def remote(self) -> Remote:
        return connecting.remote(self.call, self.share.via, self.share.name, self.share.root)

    def close(self) -> None:
        if "remote" in vars(self):
            self.remote.close()

    def run(self, *, announce: bool = False) -> None:
        """With `announce`, the remote hears of this person even if there is nothing to send."""
        try:
            self._exchange(announce)
        except BrainError as error:
            with suppress(BrainError):
                self._conclude(error)
            raise
        self._conclude(None)

    def _exchange(self, announce: bool) -> None:
        for _attempt in range(_MOST_REWRITES):
            try:
                if self.position is None:
                    with self._writing() as (tx, _):
                        sending.note_everything(tx.db, self.share.project_id)
                self._pull()
                self._settle()
                self._push(announce)
                return
            except Rewritten:
                self._begin_again()
        raise Unavailable("The remote's history keeps being replaced.")

    def _begin_again(self) -> None:
        with self._writing() as (_, share):
            share.position = None
        self.position = None
        notice = (
            "The remote was restored or rewritten, so every record was compared, and what it lacks is sent."
        )
        self.call.notices.extend({notice}.difference(self.call.notices))

    def _pull(self, own: Sequence[str] = (), shipment: sending.Shipment | None = None) -> None:
        """`own` has the positions of the shipment's batches, which need no merging."""
        has_more = True
        while has_more:
            self.call.checkpoint()
            page = self.remote.read(self.position)
            self.take(page.batches, own, shipment)
            has_more = page.has_more
            self.call.progress(f"Received {self.receipts.records} records")

    def take(
        self, batches: Sequence[Stored], own: Sequence[str] = (), shipment: sending.Shipment | None = None
    ) -> None:
        me = self.remote.writer() if batches else None
        steps = [
            partial(self._sent, each.position, shipment if each.position == own[-1] else None)
            if each.position in own
            else partial(
                self._received, each.position, arrivals.sender(each, me), list(arrivals.read(each, me))
            )
            for each in batches
        ]
        short_writes.run(self.call, iter(steps), rehearsal=False)

    def _received(
        self, position: str, sender: arrivals.Sender, arrived: list[arrivals.Arrival], tx: Transaction
    ) -> None:
        self._row(tx)
        receiving.take(tx, self.share, arrived, self.receipts)
        self._advance(tx, position, sender)
        self._has_news = True

    def _sent(self, position: str, shipment: sending.Shipment | None, tx: Transaction) -> None:
        self._advance(tx, position, arrivals.Sender(self.call.human, tx.now))
        if shipment:
            sending.note_as_sent(tx.db, self.share.project_id, shipment)
            self.sent += shipment.records

    def _advance(self, tx: Transaction, position: str, sender: arrivals.Sender) -> None:
        share = self._row(tx)
        share.position = self.position = position
        if sender.at and (sender.human in share.members or len(share.members) < _MOST_MEMBERS):
            share.members = share.members | {sender.human: sender.at}
        tx.session.flush()

    def _settle(self) -> None:
        """Try the held records again, if anything has changed for them."""
        project_id, is_upgraded = self.share.project_id, self.share.release != wire.RELEASE
        with reading(self.call) as reader:
            is_due = self._has_news or is_upgraded or queries.has_admitted_rule(reader.db, project_id)
        self._has_news = False
        if not is_due:
            return
        with self._writing() as (tx, share):
            share.release = wire.RELEASE
            reasons = ["rule", "waiting", *(["newer", "bad"] if is_upgraded else [])]
            if again := list(holding.retried(tx.db, project_id, reasons)):
                receiving.take(tx, self.share, again, self.receipts)
                holding.forget_merged(tx, project_id)
                holding.propose_rules(tx, project_id)
        self.share = self.share._replace(release=wire.RELEASE)

    def _push(self, announce: bool) -> None:
        while True:
            self.call.checkpoint()
            about = wire.about(
                self.call, None if self.position else connecting.marks(self.call, self.share.root)
            )
            with reading(self.call) as reader:
                is_due = announce or self.position is None
                if not (is_due or queries.has_unsent(reader.db, self.share.project_id)):
                    break
                shipment = sending.Shipment(reader, self.share.project_id, about, self._too_large)
            self._too_large |= shipment.too_large
            if batches := shipment.batches or ([Batch(about, [])] if is_due else []):
                self._append(batches, shipment)
                announce = False
            elif shipment.noted:
                with self._writing() as (tx, _):
                    sending.note_as_sent(tx.db, self.share.project_id, shipment)
            else:
                break
        if self._too_large:
            names = some(list(dict.fromkeys(self._too_large.values())))
            message = (
                f"The changes to {names} are past the limit of {BATCH_BYTES >> 20} MiB, and were not sent."
            )
            raise BrainError("too_large", f"{message} All else was.", "brain team status")

    def _append(self, batches: Sequence[Batch], shipment: sending.Shipment) -> None:
        appended = self.remote.append(batches, self.position)
        if appended.follows == self.position:
            with transaction(self.call) as tx:
                self._sent(appended.positions[-1], shipment, tx)
        else:
            self._pull(appended.positions, shipment)
            self._settle()
        self.call.progress(f"Sent {self.sent} records")

    def _conclude(self, problem: BrainError | None) -> None:
        trusted = checks.standing_among_unaccepted(self.call, self.share)
        with transaction(self.call) as tx:
            if share := tx.session.get(Share, self.share.project_id):
                has_fetched = problem is None or isinstance(problem, ReadOnly)
                share.tried_at, share.synced_at = tx.now, tx.now if has_fetched else share.synced_at
                share.problem = encodable(mask(problem.message)[0]) if problem else None
                checks.accept(tx.db, share.project_id, trusted)
        if self.receipts.has_purged:
            self.receipts.has_purged = False
            try:
                purging.remove_traces(self.call)
            except BrainError as error:
                self.call.notices.append(f"A teammate purged an entry. {error.message}")

    @contextmanager
    def _writing(self) -> Iterator[tuple[Transaction, Share]]:
        with transaction(self.call) as tx:
            yield tx, self._row(tx)

    def _row(self, tx: Transaction) -> Share:
        share = tx.session.get(Share, self.share.project_id)
        if not share or (share.machine, share.position) != (self.share.machine, self.position):
            message = "The project's share was changed while it was syncing. Nothing is lost."
            raise BrainError("conflict", message, "brain team sync")
        return share


def locked(call: Call, project_id: int) -> AbstractContextManager[None]:
    """One sync of a project at a time. This is not the ledger's lock."""
    return side_files.locked(call.home, f"team-{project_id}")


@contextmanager
def opened(call: Call, project_id: int) -> Iterator[Sync]:
    with locked(call, project_id):
        with reading(call) as reader:
            if not (share := queries.share_of(reader.db, project_id)):
                raise not_shared(reader.project_name(project_id))
        with closing(Sync(call, share)) as sync:
            yield sync


def not_shared(project: str | None) -> BrainError:
    subject = f"`{project}` is not shared." if project else "This folder is no shared project."
    return BrainError("not_found", subject, shell.brain("team share", dry_run=True))
