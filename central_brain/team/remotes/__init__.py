"""The places that a shared project replicates through. Each is a `Remote` of `interface.py`."""
