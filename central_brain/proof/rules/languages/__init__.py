"""The languages whose tests Brain can read. Each has one module, which fills in a `Language`."""
