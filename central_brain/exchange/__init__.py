"""Taking records out of a ledger, and bringing them in."""
