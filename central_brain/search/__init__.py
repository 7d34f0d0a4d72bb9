"""Finding text in the ledger, by keyword and by meaning."""
