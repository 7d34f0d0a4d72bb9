"""Use cases: load, decide, save. A handler takes the `Call` and its operation's fields by keyword."""
