"""Pure rules about prompts and messages."""
