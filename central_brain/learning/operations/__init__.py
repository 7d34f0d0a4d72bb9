"""The operations that ask a model."""
