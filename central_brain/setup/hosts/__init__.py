"""The settings files of Claude Code, Codex and Cursor."""
