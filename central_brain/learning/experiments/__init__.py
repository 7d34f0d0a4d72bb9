"""Measuring whether memory improves answers."""
