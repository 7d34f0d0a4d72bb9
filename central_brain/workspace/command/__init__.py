"""Running one command, within its time and leaving no process behind."""
