"""Reads in plain SQL, light enough for a hook. No ORM."""
