"""Pure functions over frozen values. Standard library only; no clock, file or database."""
