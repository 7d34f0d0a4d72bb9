"""Reading what test runners print: how many tests ran, which failed, and whatever names they give."""
