"""Reads of projects and the log, in SQL."""
