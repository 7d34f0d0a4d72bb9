"""Brief answers: the part of a result that the next step needs."""
