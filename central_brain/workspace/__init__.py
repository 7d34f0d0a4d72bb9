"""The user's folder: git, fingerprints and running a command."""
