"""`brain ui`: the ledger in a browser, read-only."""
