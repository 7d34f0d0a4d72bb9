"""`brain doctor`: what is wrong, and its cure."""
