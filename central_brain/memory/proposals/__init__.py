"""One queue for every change to memory that needs the owner."""
