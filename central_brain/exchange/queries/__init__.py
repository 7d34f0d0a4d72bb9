"""What an import or an export reads from the ledger."""
