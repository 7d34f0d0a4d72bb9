"""Telling whether an edit weakens the tests that a check relies on."""
