"""What can be told of a project from its files alone."""
