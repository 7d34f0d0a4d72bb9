"""Standing checks: those that a project's owner commits in `.brain.toml`."""
