"""Writing a goal's contract, and amending it."""
