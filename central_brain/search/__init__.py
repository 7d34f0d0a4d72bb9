"""Indexes over the ledger, and finding things in them."""
