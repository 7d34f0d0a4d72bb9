"""The outside world: git, processes and other tools' files."""
