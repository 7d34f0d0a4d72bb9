"""Pure rules of proof."""
