"""Agents' waivers in the proposal queue: filing, showing and deciding them."""
