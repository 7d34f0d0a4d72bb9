"""Operations that ask a model to fill or tidy memory."""

from central_brain.core.call import Call
from central_brain.core.declare import Result, operation, option
from central_brain.core.fields import AsksModel
from central_brain.core.inputs import Count, Text


class _Proposes(AsksModel):
    project: Text | None = option("Default: this project.")
    apply: bool = option("Apply what the reviewer keeps, rather than queue it.", False)
    dry_digest: bool = option("Show the outgoing requests in full, and stop.", False)


@operation(
    "harvest",
    "write",
    "brain harvest --days 7 --dry-digest",
    owner=True,
    passes="ok",
)
class Harvest(_Proposes):
    """Propose entries from past conversations, through your own logged-in CLI.

    Each is checked against git, the disk and the ledger, and then by a second model call.
    """

    days: Count | None = option("How far back to read. Default: 7.")
    all_projects: bool = option("Every project. This is the default outside one.", False)
    session: Text | None = option("One conversation, by its id.")
    since_last: bool = option("Only what no successful harvest has read.", False)
    no_model: bool = option("Only the signals that need no model, at no cost.", False)
    background: bool = option("As the hook runs it: since the last, and only with enough new text.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.learning.harvest import harvest

        return harvest.harvest(
            call,
            engine=self.engine,
            model=self.model,
            project=self.project,
            apply=self.apply,
            dry_digest=self.dry_digest,
            days=self.days,
            all_projects=self.all_projects,
            session=self.session,
            since_last=self.since_last,
            no_model=self.no_model,
            background=self.background,
        )


@operation("dream", "write", "brain dream --dry-digest", owner=True, passes="ok")
class Dream(_Proposes):
    """Have a model propose merges, promotions and new titles, and flag contradictions."""

    def perform(self, call: Call) -> Result:
        from central_brain.learning import dream

        return dream.dream(
            call,
            engine=self.engine,
            model=self.model,
            project=self.project,
            apply=self.apply,
            dry_digest=self.dry_digest,
        )
