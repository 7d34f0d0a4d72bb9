"""The SQLite driver, ORM schema, transactions, migration and backup."""
