"""Looking after the ledger file: creating, checking, backing up, restoring and migrating it."""
