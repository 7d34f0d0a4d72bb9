"""The SQLite file: its driver, schema and transactions, its projects and its log."""
