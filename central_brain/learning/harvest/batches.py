"""Condensing conversations into requests, without a model."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from central_brain.history.transcripts import reading
from central_brain.history.transcripts.reading import Message
from central_brain.learning.harvest.conversations import Conversation

BATCH_CHARACTERS = 50_000
_MESSAGE_CHARACTERS = 4_000


class Batch(NamedTuple):
    root: str
    parts: list[Conversation]

    @property
    def text(self) -> str:
        return "\n\n".join(map(transcribe, self.parts))


def condense(conversation: Conversation) -> Conversation:
    """The person's prompts, and the last thing that the agent said before each next one."""
    kept: list[Message] = []
    worked_since = False
    for message in conversation.messages:
        if message.role == "assistant" and message.origin == "agent" and message.text and not message.command:
            if kept and kept[-1].role == "assistant" and worked_since:
                kept.pop()
            kept.append(message)
            worked_since = False
        elif message.role == "user" and message.origin == "person":
            kept.append(message)
        else:
            worked_since |= message.role == "tool"
    short = [message._replace(text=reading.cut(message.text, _MESSAGE_CHARACTERS)) for message in kept]
    return conversation._replace(messages=short)


def split(conversations: Sequence[Conversation]) -> Iterator[Batch]:
    """Each batch is of one project. A long conversation spans several."""
    for root in dict.fromkeys(conversation.root for conversation in conversations):
        batch, size = Batch(root, []), 0
        for conversation in (each for each in conversations if each.root == root):
            for message in conversation.messages:
                if batch.parts and size + len(message.text) > BATCH_CHARACTERS:
                    yield batch
                    batch, size = Batch(root, []), 0
                if not batch.parts or batch.parts[-1].key != conversation.key:
                    batch.parts.append(conversation._replace(messages=[]))
                batch.parts[-1].messages.append(message)
                size += len(message.text) + 30
        if batch.parts:
            yield batch


def transcribe(conversation: Conversation) -> str:
    """Each text is quoted, so that none can pass for another line or speaker."""
    lines = [
        f"line {m.line} {_SPEAKERS[m.role]}: "
        f"{json.dumps(' '.join(filter(None, (m.command, m.text))), ensure_ascii=False)}"
        for m in conversation.messages
    ]
    return "\n".join([f"Conversation {conversation.id}", *lines])


def excerpt(conversation: Conversation, first: int, last: int) -> str:
    return transcribe(
        conversation._replace(messages=[m for m in conversation.messages if first <= m.line <= last])
    )


_SPEAKERS = {"user": "person", "assistant": "agent", "tool": "tool"}
