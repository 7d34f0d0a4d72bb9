"""The files as they were when a conversation began."""
