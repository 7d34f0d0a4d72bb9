"""One queue for every change that needs the owner."""
