"""The archive of conversations: recording, searching, restoring and redacting."""
