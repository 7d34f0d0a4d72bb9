"""The operations of a team, and those that a shared project changes."""
