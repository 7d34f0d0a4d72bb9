"""A goal as a document for someone who has no ledger."""
