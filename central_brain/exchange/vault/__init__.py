"""An Obsidian vault: notes written from the ledger, and a person's edits read back."""

from central_brain.exchange.vault.edits import Edits
from central_brain.exchange.vault.folder import FORMAT, is_vault
from central_brain.exchange.vault.writing import export

__all__ = ["FORMAT", "Edits", "export", "is_vault"]
