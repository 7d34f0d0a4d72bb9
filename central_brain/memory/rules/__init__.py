"""Pure rules of memory."""
