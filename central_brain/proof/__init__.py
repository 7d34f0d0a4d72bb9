"""Judging a folder, with no ledger: guards, test results and `brain check`."""
