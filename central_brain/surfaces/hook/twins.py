"""A hook that is wired twice, as by an install and the plugin, gets each event twice."""

from central_brain.conversation.conversations import Conversation
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries.log_end import last_seq
from central_brain.surfaces.hook.payloads import Event


def is_twin(event: Event, conversation: Conversation, db: Connection, also: str = "") -> bool:
    return conversation.is_twin(f"{event.key}:{last_seq(db)}:{also}")
