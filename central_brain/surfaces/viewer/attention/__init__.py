"""What needs the owner, across projects."""
