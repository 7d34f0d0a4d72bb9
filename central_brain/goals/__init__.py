"""Goals: their contracts, gates, work, evidence, failures and receipts."""
