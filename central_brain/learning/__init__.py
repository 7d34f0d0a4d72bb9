"""Filling and tidying memory with a model, and measuring whether it helps."""
