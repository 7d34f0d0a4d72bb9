"""Reads of goals, in SQL. Commands and hooks share them, so they cannot disagree."""
