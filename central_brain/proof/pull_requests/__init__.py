"""The pull request that a CI job runs for: its base, and whether a reviewer accepted its changes to tests."""
