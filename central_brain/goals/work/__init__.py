"""Units of work: planning them, claiming them and ending them."""
