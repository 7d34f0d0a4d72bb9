"""Each operation declared once. Importing the package itself loads no third-party library."""
