"""Installing Brain in a host, and taking it out."""
