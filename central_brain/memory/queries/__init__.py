"""Reads of memory, in SQL."""
