"""Reads across every project, a module for each page that needs any. Lists come a page at a time."""
