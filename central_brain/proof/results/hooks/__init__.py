"""Code that runs inside a check's own processes, from a copy of this folder made for each run.

It runs on the project's Python, 3.7 or newer, with only the standard library. It prints nothing, and where it
fails the runner goes on without it.
"""
