"""An Obsidian vault: notes written from the ledger, and a person's edits read back."""
