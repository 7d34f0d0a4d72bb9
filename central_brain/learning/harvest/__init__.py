"""Turning past conversations into proposals."""
