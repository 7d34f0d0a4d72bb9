"""An Obsidian vault: notes written from the ledger, and a person's edits read back."""

from central_brain.services.exchange.vault.edits import import_edits
from central_brain.services.exchange.vault.folder import is_vault
from central_brain.services.exchange.vault.writing import export

__all__ = ["export", "import_edits", "is_vault"]
