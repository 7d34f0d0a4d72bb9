"""Evidence: reported or observed, and the guards on what defines a check."""
