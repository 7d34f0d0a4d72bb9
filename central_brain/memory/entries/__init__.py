"""Knowledge entries. None is ever overwritten: a correction supersedes."""
