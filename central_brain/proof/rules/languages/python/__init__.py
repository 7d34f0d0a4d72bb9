"""Python, which is read with `ast`."""
