"""Installing Brain, and looking after its files."""
