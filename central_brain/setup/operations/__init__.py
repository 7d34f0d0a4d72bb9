"""The operations that install and look after Brain."""
