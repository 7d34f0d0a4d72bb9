"""Signs that product code was written for the tests, language by language."""
