"""Whose a claim on a work unit is."""

from typing import NamedTuple


class Holder(NamedTuple):
    """One running agent, or a person. What is not known of it is None, and agrees with anything."""

    name: str | None
    human: str | None
    worktree: str | None
    conversation: str | None = None
    server: str | None = None

    def is_same(self, other: "Holder") -> bool:
        if self.name == "claude-code" and self.server and self.server == other.server:
            other = other._replace(conversation=None)  # Its server is one window's, and outlasts `/clear`.
        return all(
            mine is None or theirs is None or mine == theirs for mine, theirs in zip(self, other, strict=True)
        )

    def may_succeed(self, other: "Holder") -> bool:
        """The same person's agent in the same worktree, as a later conversation is."""
        return self._replace(conversation=None, server=None).is_same(other)

    def in_words(self) -> str:
        owner = f"{self.human}'s " if self.human not in (None, self.name) else ""
        return f"{owner}{self.name}" + (f" in {self.worktree}" if self.worktree else "")

    def as_stored(self) -> dict[str, str]:
        return {key: value for key, value in self._asdict().items() if value and key != "name"}


def stored(name: str | None, place: dict[str, str]) -> Holder:
    return Holder(name, *map(place.get, Holder._fields[1:]))
